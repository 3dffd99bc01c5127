// What a BookSim config asks of Weft.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "input/booksim_config.hpp"
#include "weft/tb/traffic.hpp"
#include "weft/topology/routes.hpp"

namespace weft::cli {

// Each setting is translated only when asked for, so a flag can stand in for one that Weft lacks.
// All members throw InputError, naming the key and where it was set.
class BookSimRun {
 public:
  using Notify = std::function<void(const std::string&)>;

  // Refuses traffic models that no flag can replace, and lists the ignored keys.
  BookSimRun(BookSimConfig config, Notify notify);

  const BookSimConfig& config() const { return config_; }

  std::string topology() const;  // as --topology takes it
  std::string traffic() const;   // as --traffic takes it
  int packet_bytes(int smallest_bytes) const;
  double load() const;
  std::uint64_t seed() const;
  std::optional<std::uint64_t> permutation_seed(Traffic traffic) const;  // if given, and of use

  // The config's routing_function, if it has one and these routes are not what it names.
  std::optional<std::string> replaced_routing_function(RoutingAlgorithm algorithm,
                                                       Routing routing) const;

 private:
  std::int64_t whole(std::string_view key, std::int64_t least, std::int64_t most) const;
  void require(std::string_view key, std::int64_t supported, std::string_view reason) const;
  int four_ary_nodes(std::string_view network) const;
  std::string fly() const;
  std::string mesh() const;
  std::string network_file() const;
  int packet_flits(std::int64_t most) const;

  BookSimConfig config_;
  Notify notify_;
};

}  // namespace weft::cli

// The network that a BookSim config describes, as Weft's routers would build it.
#pragma once

#include <optional>
#include <string>

#include "input/booksim_config.hpp"
#include "weft/topology/routes.hpp"

namespace weft::cli {

// Each setting is translated only when asked for, so a flag can stand in for one that Weft lacks.
// All members throw InputError, naming the key and where it was set.
class BookSimRouters {
 public:
  // Without `own_topology`, a flag has replaced the config's topology and the keys that size it.
  BookSimRouters(BookSimConfig config, bool own_topology, Notify notify);

  std::string topology() const;  // as --topology takes it
  int concentration() const;
  int vcs() const;
  int depth() const;
  int packet_flits() const;
  Arbiter arbiter() const;
  Routing routing() const;  // fixed if the config names none

  // The config's routing_function, if it has one and `routing` is not its equal.
  std::optional<std::string> replaced_routing_function(Routing routing) const;

  // Says where the hardware that runs differs from the config, and which keys are ignored.
  void notice_differences(const Topology& topology) const;

 private:
  std::string family() const;  // BookSim's name for the topology; empty if a flag replaced it
  bool is_concentrated() const;
  std::optional<Routing> equal_routing() const;
  void notice_links() const;

  BookSimConfig config_;
  bool own_topology_;
  Notify notify_;
};

}  // namespace weft::cli

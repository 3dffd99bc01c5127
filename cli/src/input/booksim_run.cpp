#include "input/booksim_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include "input/loads.hpp"
#include "shared/text.hpp"
#include "weft/tb/packet.hpp"

namespace weft::cli {
namespace {

constexpr std::int64_t kLargestInt = std::numeric_limits<int>::max();

[[noreturn]] void refuse(const BookSimSetting& setting, std::string_view reason) {
  throw InputError{fmt::format("{}: {} = {} is not supported: {}", setting.origin, setting.key,
                               in_quotes(setting.value), reason)};
}

// BookSim takes a list in braces wherever traffic classes may differ.
std::string only_value(const BookSimSetting& setting) {
  std::string_view value = setting.value;
  if (value.starts_with('{') && value.find(',') != std::string_view::npos) {
    refuse(setting, "a sweep has one traffic class and one packet size; give a single value");
  }
  while (value.starts_with('{') && value.ends_with('}')) {
    value = trim(value.substr(1, value.size() - 2));
  }
  return lower_case(value);
}

std::string choose(const BookSimSetting& setting, const std::vector<std::string_view>& choices) {
  std::string value = only_value(setting);
  if (std::find(choices.begin(), choices.end(), value) == choices.end()) {
    refuse(setting, "Weft has " + join(choices));
  }
  return value;
}

std::uint64_t seed_of(const BookSimSetting& setting) {
  if (lower_case(setting.value) == "time") refuse(setting, "runs are repeatable; give a number");
  return parse_seed(setting.value, setting.origin + ": " + setting.key);
}

struct RoutingFunction {
  std::string_view name;
  RoutingAlgorithm algorithm;
  Routing routing;
};

// The routing functions of BookSim that Weft also has.
constexpr auto kRoutingFunctions = std::to_array<RoutingFunction>({
    {"dor", RoutingAlgorithm::kDimensionOrder, Routing::kFixed},
    {"dim_order", RoutingAlgorithm::kDimensionOrder, Routing::kFixed},
    {"dest_tag", RoutingAlgorithm::kDestinationTag, Routing::kFixed},
    {"dest_tag", RoutingAlgorithm::kDirect, Routing::kFixed},
    {"nca", RoutingAlgorithm::kShortestPath, Routing::kRandom},
    {"anca", RoutingAlgorithm::kShortestPath, Routing::kAdaptive},
    {"min", RoutingAlgorithm::kShortestPath, Routing::kFixed},
});

}  // namespace

BookSimRun::BookSimRun(BookSimConfig config, Notify notify)
    : config_{std::move(config)}, notify_{std::move(notify)} {
  require("classes", 1, "a sweep has one traffic class");
  require("use_read_write", 0, "Weft's sources send no requests and replies");
  require("subnets", 1, "a node has one link");
  require("link_failures", 0, "a sweep runs on a sound network");
  choose(config_.get("injection_process"), {"bernoulli"});
  choose(config_.get("sim_type"), {"latency", "throughput"});

  for (const std::string& notice : config_.notices_of_ignored_keys()) notify_(notice);
  // BookSim takes any value but 1 as "no".
  if (whole("include_queuing", 0, kLargestInt) != 1) {
    notify_(
        "include_queuing leaves out the wait at the source: read network_latency_mean, the table's "
        "Network, since latency_mean always includes it");
  }
}

std::string BookSimRun::topology() const {
  const std::string kind = choose(config_.get("topology"), {"fattree", "fly", "mesh", "anynet"});
  if (kind == "anynet") return network_file();
  require("c", 1, "concentration needs an anynet file");
  if (kind == "mesh") return mesh();
  if (kind == "fly") return fly();
  return fmt::format("fattree:{}", four_ary_nodes("fat tree"));
}

std::string BookSimRun::traffic() const {
  const BookSimSetting setting = config_.get("traffic");
  if (lower_case(setting.value).starts_with("hotspot")) {
    refuse(setting, "BookSim's hotspot takes all traffic; --traffic hotspot sends 10% to node 0");
  }
  return choose(setting, {"uniform", "bitcomp", "transpose", "bitrev", "shuffle", "randperm"});
}

int BookSimRun::packet_bytes(int smallest_bytes) const {
  const int flits = packet_flits(kMaxPacketBytes);
  if (flits >= smallest_bytes) return flits;
  notify_(fmt::format(
      "packet_size {} is raised to {} bytes, the smallest that every route fits; the load in "
      "bytes is kept",
      flits, smallest_bytes));
  return smallest_bytes;
}

double BookSimRun::load() const {
  const BookSimSetting setting = config_.get("injection_rate");
  const bool in_flits = whole("injection_rate_uses_flits", 0, 1) == 1;
  const auto rate = parse_real(only_value(setting));
  const double load = round_load(rate.value_or(0) * (in_flits ? 1 : packet_flits(kLargestInt)));
  if (!rate || *rate > 1 || load < kSmallestLoad) {
    throw InputError{fmt::format(
        "{}: injection_rate must be a number such as 0.1, at most 1, that gives a load of at least "
        "{:f}, not {}",
        setting.origin, kSmallestLoad, in_quotes(setting.value))};
  }
  if (load <= 1) return load;
  notify_(fmt::format(
      "injection_rate {} packets is {} bytes a cycle, more than a link carries; the load is 1",
      *rate, load));
  return 1;
}

std::uint64_t BookSimRun::seed() const { return seed_of(config_.get("seed")); }

std::optional<std::uint64_t> BookSimRun::permutation_seed(Traffic traffic) const {
  const BookSimSetting setting = config_.get("perm_seed");
  if (setting.value.empty()) return std::nullopt;
  if (traffic == Traffic::kRandomPermutation) return seed_of(setting);
  notify_("perm_seed is ignored, since the traffic is not randperm");
  return std::nullopt;
}

std::optional<std::string> BookSimRun::replaced_routing_function(RoutingAlgorithm algorithm,
                                                                 Routing routing) const {
  const std::string name = lower_case(config_.get("routing_function").value);
  const bool runs = std::ranges::any_of(kRoutingFunctions, [&](const RoutingFunction& each) {
    return each.name == name && each.algorithm == algorithm && each.routing == routing;
  });
  return runs || name.empty() ? std::nullopt : std::optional{name};
}

std::int64_t BookSimRun::whole(std::string_view key, std::int64_t least, std::int64_t most) const {
  const BookSimSetting setting = config_.get(key);
  return parse_whole(only_value(setting), least, most, fmt::format("{}: {}", setting.origin, key));
}

void BookSimRun::require(std::string_view key, std::int64_t supported,
                         std::string_view reason) const {
  if (whole(key, 0, kLargestInt) == supported) return;
  refuse(config_.get(key), fmt::format("{}, so {} must be {}", reason, key, supported));
}

int BookSimRun::four_ary_nodes(std::string_view network) const {
  require("k", 4, fmt::format("Weft builds a {} from 4x4 elements", network));
  const std::int64_t stages = whole("n", 1, kLargestInt);
  if (stages > 4) {
    refuse(config_.get("n"), fmt::format("Weft has at most {} nodes, so n is 1 to 4", kMaxNodes));
  }
  return 1 << (2 * stages);
}

std::string BookSimRun::fly() const {
  if (whole("n", 1, kLargestInt) == 1) {
    const std::int64_t ports = whole("k", 0, kLargestInt);
    if (ports < 2 || ports > kMaxCrossbarPorts) {
      refuse(config_.get("k"),
             fmt::format("a one-stage fly is a crossbar, so k is 2 to {}", kMaxCrossbarPorts));
    }
    return fmt::format("crossbar:{}", ports);
  }
  std::string omega = fmt::format("omega:{}", four_ary_nodes("fly of several stages"));
  notify_(fmt::format("BookSim's fly runs as {}; the wiring differs, which matters to permutations",
                      omega));
  return omega;
}

std::string BookSimRun::mesh() const {
  const std::int64_t dimensions = whole("n", 1, kLargestInt);
  if (dimensions > 2) refuse(config_.get("n"), "a mesh has 1 or 2 dimensions");
  const std::int64_t width = whole("k", 2, kLargestInt);
  const std::int64_t height = dimensions == 2 ? width : 1;
  if (width * height > kMaxNodes) {
    refuse(config_.get("k"), fmt::format("Weft has at most {} nodes", kMaxNodes));
  }
  return fmt::format("mesh:{}x{}", width, height);
}

// BookSim looks only in the working folder, so configs written for it may rely on that.
std::string BookSimRun::network_file() const {
  namespace fs = std::filesystem;
  const BookSimSetting setting = config_.get("network_file");
  if (setting.value.empty()) {
    throw InputError{config_.get("topology").origin + ": topology = anynet needs a network_file"};
  }
  const fs::path beside_config = fs::path{config_.path()}.parent_path() / setting.value;
  std::vector<fs::path> places{beside_config, setting.value};
  if (!setting.from_file) std::swap(places[0], places[1]);
  for (const fs::path& place : places) {
    std::error_code ignored;
    // With a folder in it, no file name is mistaken for a built-in topology.
    if (fs::exists(place, ignored)) return place.has_parent_path() ? place : "." / place;
  }
  throw InputError{
      fmt::format("{}: network_file '{}' is neither beside the config nor in the working folder",
                  setting.origin, setting.value)};
}

int BookSimRun::packet_flits(std::int64_t most) const {
  return static_cast<int>(whole("packet_size", 1, most));
}

}  // namespace weft::cli

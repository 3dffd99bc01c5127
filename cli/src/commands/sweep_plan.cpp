#include "commands/sweep_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "input/booksim_routers.hpp"
#include "input/booksim_run.hpp"
#include "input/loads.hpp"
#include "report/charts.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

constexpr int kDefaultPacketFlits = 4;

void check_overlay(const RoutedTopology& earlier, const RoutedTopology& later) {
  if (earlier.topology.name() == later.topology.name()) {
    throw InputError{fmt::format("--topology names {} more than once", later.topology.name())};
  }
  if (earlier.of_routers() == later.of_routers()) return;
  const auto [routers, other] =
      later.of_routers() ? std::tie(later, earlier) : std::tie(earlier, later);
  throw InputError{fmt::format(
      "--topology: {} is built from routers and {} is not, so their loads would be in flits and in "
      "bytes; add --switch router to build both from routers",
      routers.topology.name(), other.topology.name())};
}

// A setting comes from its flag; failing that from the BookSim config; failing that, its default.
class SettingSources {
 public:
  explicit SettingSources(const Arguments& arguments) : arguments_{arguments} {
    const bool lenient = arguments.has("--ignore-unknown-keys");
    if (arguments.operands.empty()) {
      if (lenient) notice("--ignore-unknown-keys has no meaning without a BookSim config");
      return;
    }
    booksim_.emplace(BookSimConfig::from_arguments(arguments.operands, lenient), notice);
    routers_.emplace(booksim_->config(), config_decides("--topology"), notice);
  }

  std::string config_path() const { return booksim_ ? booksim_->config().path() : ""; }

  // Every topology gets the same traffic, so that their curves can be compared.
  std::vector<SweepRun> runs() const {
    const std::vector<RoutedTopology> all = networks();
    const Topology& first = all.front().topology;
    const TrafficPattern pattern = traffic(all);
    if (booksim_) notice_differences(first, pattern.traffic);

    SweepSettings chosen;
    chosen.traffic = pattern.traffic;
    chosen.hotspot = pattern.hotspot;
    chosen.packet_bytes = first.routers() ? bytes_on_routers(all.front()) : packet_bytes(all);
    chosen.loads = config_decides("--loads")
                       ? std::vector{booksim_->load(first.routers() ? "flits" : "bytes")}
                       : parse_loads(arguments_.value("--loads").value_or("0.1:1.0:0.1"));
    const int flits = packet_flits(first, chosen.packet_bytes);
    chosen.warmup = phase("--warmup", 0, default_warmup(flits));
    chosen.extend_warmup = !arguments_.has("--warmup");
    chosen.extend_measured = !arguments_.has("--cycles");
    chosen.seed = config_decides("--seed") ? booksim_->seed() : chosen_seed(arguments_);
    if (booksim_) chosen.permutation_seed = booksim_->permutation_seed(chosen.traffic);
    std::vector<SweepRun> planned;
    for (const RoutedTopology& network : all) {
      if (booksim_) notice_routing_function(network);
      chosen.measured = phase("--cycles", 1, default_measured(flits, network.topology.nodes()));
      planned.push_back({network, chosen});
    }
    return planned;
  }

 private:
  bool config_decides(const std::string& flag) const { return booksim_ && !arguments_.has(flag); }

  // Release 0.2.0 ran some configs on elements, and they stay there. The rest run on routers.
  bool config_needs_routers() const {
    if (!booksim_) return false;
    if (flag_for_routers(arguments_)) return true;
    if (arguments_.has("--switch")) return false;
    return booksim_->config().has_unknown_keys() ||
           (config_decides("--traffic") && booksim_->has_traffic_by_dimension()) ||
           (config_decides("--topology") && !booksim_->suits_elements());
  }

  std::vector<RoutedTopology> networks() const {
    const bool on_routers = config_needs_routers();
    if (config_decides("--topology")) {
      const std::string spec = on_routers ? routers_->topology() : booksim_->topology();
      return {network({spec, booksim_->config().get("topology").origin}, on_routers)};
    }
    std::vector<std::string> specs = arguments_.values("--topology");
    if (specs.empty()) specs = {requested_network(arguments_).spec};
    if (specs.size() > kMaxSweepCurves) {
      throw InputError{fmt::format("--topology is given {} times; a sweep overlays at most {}",
                                   specs.size(), kMaxSweepCurves)};
    }
    std::vector<RoutedTopology> all;
    for (const std::string& spec : specs) {
      const RoutedTopology later = network({spec, "--topology"}, on_routers);
      for (const RoutedTopology& earlier : all) check_overlay(earlier, later);
      all.push_back(later);
    }
    return all;
  }

  RoutedTopology network(NetworkRequest request, bool on_configs_routers) const {
    if (!on_configs_routers) {
      const Topology topology = built_topology(arguments_, request);
      // Only now may it turn out that the topology needs routers, which the config then describes.
      if (!booksim_ || !topology.routers()) return with_routes(arguments_, topology, request);
    }
    RouterOptions& options = request.routers.emplace();
    if (config_decides("--vcs")) options.vcs = routers_->vcs();
    if (config_decides("--depth")) options.depth = routers_->depth();
    if (config_decides("--concentration")) options.concentration = routers_->concentration();
    if (config_decides("--arbiter")) options.arbiter = routers_->arbiter();
    if (config_decides("--routing")) request.routing = routers_->routing();
    return with_routes(arguments_, built_topology(arguments_, request), request);
  }

  TrafficPattern traffic(const std::vector<RoutedTopology>& all) const {
    const bool from_config = config_decides("--traffic");
    const std::string name =
        from_config ? booksim_->traffic() : arguments_.value("--traffic").value_or("uniform");
    return with_source(from_config ? booksim_->config().get("traffic").origin : "--traffic", [&] {
      const TrafficPattern pattern = parse_traffic_pattern(name);
      for (const RoutedTopology& network : all) {
        with_source(network.topology.name(),
                    [&] { check_traffic(pattern, network.topology.nodes()); });
      }
      return pattern;
    });
  }

  int packet_bytes(const std::vector<RoutedTopology>& all) const {
    const RoutedTopology& strictest = *std::ranges::max_element(
        all, {}, [](const RoutedTopology& network) { return network.routes.longest(); });
    const int smallest = smallest_packet_bytes(strictest.routes);
    if (config_decides("--packet-bytes")) return booksim_->packet_bytes(smallest);
    return parse_whole(arguments_.value("--packet-bytes").value_or("64"), smallest, kMaxPacketBytes,
                       "--packet-bytes on " + strictest.topology.name());
  }

  // Always a whole number of flits.
  int bytes_on_routers(const RoutedTopology& network) const {
    const int flit_bytes = network.topology.routers()->flit_bytes;
    const auto flits = whole_flag(arguments_, "--packet-flits", 1, kMaxPacketFlits);
    const auto bytes =
        whole_flag(arguments_, "--packet-bytes", 1, largest_packet_bytes(network.routes));
    if (flits && bytes) throw InputError{"give --packet-flits or --packet-bytes, not both"};
    if (flits) return static_cast<int>(*flits) * flit_bytes;
    if (!bytes) return (booksim_ ? routers_->packet_flits() : kDefaultPacketFlits) * flit_bytes;
    const int rounded = packet_flits(network.topology, static_cast<int>(*bytes)) * flit_bytes;
    if (rounded != *bytes) {
      notice(fmt::format("--packet-bytes {} is rounded up to {}, a whole number of {}-byte flits",
                         *bytes, rounded, flit_bytes));
    }
    return rounded;
  }

  void notice_differences(const Topology& topology, Traffic traffic) const {
    if (topology.routers()) {
      routers_->notice_differences(topology);
    } else {
      booksim_->notice_ignored_keys();
    }
    if (config_decides("--topology")) booksim_->notice_other_pattern(topology, to_string(traffic));
  }

  void notice_routing_function(const RoutedTopology& network) const {
    const RoutingAlgorithm algorithm = network.routes.algorithm();
    if (network.of_routers()) {
      const auto asked = routers_->replaced_routing_function(network.routing);
      if (!asked) return;
      return notice(fmt::format("routing_function {} is replaced on {} by --routing {}",
                                in_quotes(*asked), network.topology.name(),
                                network.routing_name()));
    }
    const Routing routing = network.routes.effective_routing();
    const auto asked = booksim_->replaced_routing_function(algorithm, routing);
    if (!asked) return;
    notice(fmt::format("routing_function {} is replaced on {} by {}, with {} routes",
                       in_quotes(*asked), network.topology.name(), describe(algorithm),
                       to_string(routing)));
  }

  Cycles phase(const std::string& flag, std::int64_t least, Cycles by_default) const {
    return {whole_flag(arguments_, flag, least, kMaxPhaseCycles.value).value_or(by_default.value)};
  }

  const Arguments& arguments_;
  std::optional<BookSimRun> booksim_;
  std::optional<BookSimRouters> routers_;  // the same config, as it reads on routers
};

}  // namespace

SweepPlan planned_sweep(const Arguments& arguments) {
  const SettingSources sources{arguments};
  return {sources.runs(), sources.config_path()};
}

}  // namespace weft::cli

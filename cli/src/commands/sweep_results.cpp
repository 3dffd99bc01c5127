#include "commands/sweep_results.hpp"

#include <fmt/core.h>

#include <utility>

#include "report/charts.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

constexpr const char* kLoadUnit = "B/node/cycle";

// Enough to tell the loads apart, however small or close they are.
int load_decimals(const std::vector<double>& loads) {
  int decimals = 3;
  for (const double load : loads) {
    while (decimals < 6 && parse_real(fmt::format("{:.{}f}", load, decimals)) != load) ++decimals;
  }
  return decimals;
}

std::vector<Field> point_fields(const SweepPoint& point, int decimals, bool is_lengthened) {
  return {{{"offered", "Offered", kLoadUnit, decimals}, point.offered},
          {{"accepted", "Accepted", kLoadUnit, decimals}, point.accepted},
          {{"payload_accepted", "Payload", kLoadUnit, decimals}, point.payload_accepted},
          {{"saturated", ""}, point.saturated},
          {{"verdict", "Verdict"}, std::string{to_string(point.verdict)}},
          {{"latency_mean", "Latency", "cycles", 1}, or_none(point.latency_mean)},
          {{"latency_ci95", "95% +/-", "cycles", 1}, or_none(point.latency_ci95)},
          {{"latency_p99", "p99", "cycles", 0}, or_none(point.latency_p99)},
          {{"network_latency_mean", "Network", "cycles", 1}, or_none(point.network_latency_mean)},
          {{"hops_mean", "Hops", "", 2}, or_none(point.hops_mean)},
          {{"packets", "Packets"}, point.packets},
          {{"link_load", ""}, or_none(point.link_load)},
          {{"warmup", ""}, point.warmup.value},
          {{"measured", is_lengthened ? "Measured" : "", "cycles"}, point.measured.value},
          {{"cycles", ""}, point.cycles.value},
          {{"cpu_seconds", ""}, point.cpu_seconds}};
}

Table points_table(const SweepRecord& sweep) {
  const int decimals = load_decimals(sweep.loads);
  std::vector<std::vector<Field>> rows;
  for (const NetworkRecord& network : sweep.networks) {
    for (const SweepPoint& point : network.points) {
      std::vector<Field>& row = rows.emplace_back();
      if (sweep.networks.size() > 1) row.push_back({{"topology", "Topology"}, network.topology});
      append(row, point_fields(point, decimals, point.measured != network.measured));
    }
  }
  return table_of("points", "Points", std::move(rows));
}

std::vector<Field> traffic_settings(const SweepRecord& sweep) {
  return {{{"traffic", "Traffic"}, sweep.traffic},
          {{"packet_bytes", "Packet", "bytes"}, sweep.packet_bytes},
          {{"loads", ""}, sweep.loads},
          {{"warmup", "Warm-up", "cycles"}, sweep.warmup.value}};
}

std::vector<Field> own_settings(const NetworkRecord& network) {
  return {{{"cycles", "Measured", "cycles"}, network.measured.value},
          queue_setting(network.queue_bytes)};
}

Table topologies_table(const SweepRecord& sweep) {
  std::vector<std::vector<Field>> rows;
  for (const NetworkRecord& network : sweep.networks) {
    std::vector<Field>& row =
        rows.emplace_back(network_settings(network.topology, network.routing, network.algorithm));
    append(row, own_settings(network));
    append(row, network_summary(network.nodes, network.elements));
  }
  return table_of("topologies", "Topologies", std::move(rows));
}

}  // namespace

SweepRecord sweep_record(const std::vector<SweepRun>& runs, const SimOptions& options) {
  const SweepSettings& shared = runs.front().settings;
  SweepRecord sweep{std::string{to_string(shared.traffic)}, shared.packet_bytes, shared.loads,
                    shared.warmup, shared.seed};
  for (const SweepRun& run : runs) {
    const Topology& topology = run.network.topology;
    sweep.networks.push_back({topology.name(), std::string{to_string(run.network.routing)},
                              run.settings.measured, queue_bytes_of(topology, options),
                              topology.nodes(), topology.elements(), run.points,
                              std::string{to_string(run.network.routes.algorithm())}});
  }
  sweep.perm_seed = shared.permutation_seed;
  return sweep;
}

std::optional<std::string> undecided_notice(const std::string& topology, const SweepPoint& point) {
  if (point.verdict != Stability::kUndecided) return std::nullopt;
  const std::string subject = fmt::format("load {} on {} is undecided", point.offered, topology);
  if (!point.link_load) return subject + ": it was measured by a release that gave no verdicts";
  if (!point.latency_mean)
    return subject + ": it gave too few packets for a latency; raise --cycles";
  if (point.packets < kFewestPackets) {
    return subject + ": it gave too few packets to trust its latency; raise --cycles";
  }
  return fmt::format(
      "{}: {} cycles do not show a steady latency, at a link load of {:.3f}; raise --cycles",
      subject, point.measured.value, *point.link_load);
}

Results sweep_results(const SweepRecord& sweep) {
  std::vector<std::string_view> names;
  std::vector<SweepCurve> curves;
  for (const NetworkRecord& network : sweep.networks) {
    names.emplace_back(network.topology);
    curves.push_back({network.topology, network.points});
  }

  Results results;
  results.command = "sweep";
  results.title = fmt::format("{}: {} traffic, {}-byte packets", join(names), sweep.traffic,
                              sweep.packet_bytes);
  results.explanation =
      "Latency runs from a packet's creation to the arrival of its last byte; network latency "
      "starts when its first byte leaves the source. A link moves one byte a cycle. At a saturated "
      "load the source queues grow without end, so it has no latency. At an undecided one "
      "the run was too short to tell, and its latency may be far too low.";
  if (sweep.networks.size() == 1) {
    const NetworkRecord& network = sweep.networks.front();
    results.settings = network_settings(network.topology, network.routing, network.algorithm);
    append(results.settings, traffic_settings(sweep));
    append(results.settings, own_settings(network));
    results.summary = network_summary(network.nodes, network.elements);
  } else {
    results.settings = traffic_settings(sweep);
    results.subjects = topologies_table(sweep);
  }
  results.settings.push_back(seed_setting(sweep.seed));
  if (sweep.perm_seed)
    results.settings.push_back({{"perm_seed", "Permutation seed"}, *sweep.perm_seed});
  results.table = points_table(sweep);
  results.charts = sweep_charts(curves);
  return results;
}

}  // namespace weft::cli

#include "commands/sweep_results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fabric/switch_kind.hpp"
#include "report/charts.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

// Enough to tell the loads apart, however small or close they are.
int load_decimals(const std::vector<double>& loads) {
  int decimals = 3;
  for (const double load : loads) {
    while (decimals < 6 && parse_real(fmt::format("{:.{}f}", load, decimals)) != load) ++decimals;
  }
  return decimals;
}

std::vector<Field> point_fields(const SweepPoint& point, int decimals, bool is_lengthened,
                                bool on_routers) {
  const std::string unit = load_unit(on_routers);
  // A router's flits are all payload, so the table has room for the least of the sources instead.
  return {
      {{"offered", "Offered", unit, decimals}, point.offered},
      {{"accepted", "Accepted", unit, decimals}, point.accepted},
      {{"payload_accepted", on_routers ? "" : "Payload", unit, decimals}, point.payload_accepted},
      {{"saturated", ""}, point.saturated},
      {{"verdict", "Verdict"}, std::string{to_string(point.verdict)}},
      {{"latency_mean", "Latency", "cycles", 1}, or_none(point.latency_mean)},
      {{"latency_ci95", "95% +/-", "cycles", 1}, or_none(point.latency_ci95)},
      {{"latency_p99", "p99", "cycles", 0}, or_none(point.latency_p99)},
      {{"network_latency_mean", "Network", "cycles", 1}, or_none(point.network_latency_mean)},
      {{"hops_mean", "Hops", "", 2}, or_none(point.hops_mean)},
      {{"packets", "Packets"}, point.packets},
      {{"link_load", ""}, or_none(point.link_load)},
      {{"accepted_min", on_routers ? "Least source" : "", "flits/cycle", decimals},
       or_none(point.accepted_min)},
      {{"accepted_max", ""}, or_none(point.accepted_max)},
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
      append(row, point_fields(point, decimals, point.measured != network.measured,
                               sweep.routers.has_value()));
    }
  }
  return table_of("points", "Points", std::move(rows));
}

std::vector<Field> traffic_settings(const SweepRecord& sweep) {
  return {{{"traffic", "Traffic"}, sweep.traffic},
          {{"packet_bytes", sweep.routers ? "" : "Packet", "bytes"}, sweep.packet_bytes},
          {{"loads", ""}, sweep.loads},
          {{"warmup", "Warm-up", "cycles"}, sweep.warmup.value}};
}

std::vector<Field> own_settings(const NetworkRecord& network) {
  return {{{"cycles", "Measured", "cycles"}, network.measured.value},
          queue_setting(network.queue_bytes)};
}

// Elements and a matrix switch may share a sweep, which then has no one kind of switch.
std::vector<Field> switch_settings(const SweepRecord& sweep) {
  const std::string& kind = sweep.networks.front().switch_kind;
  const bool is_shared = std::ranges::all_of(
      sweep.networks, [&](const NetworkRecord& network) { return network.switch_kind == kind; });
  std::vector<Field> fields{switch_setting(is_shared ? std::optional{kind} : std::nullopt)};
  append(fields, router_settings(sweep.routers, sweep.ordered, sweep.packet_flits()));
  return fields;
}

Table topologies_table(const SweepRecord& sweep) {
  std::vector<std::vector<Field>> rows;
  for (const NetworkRecord& network : sweep.networks) {
    std::vector<Field>& row =
        rows.emplace_back(network_settings(network.topology, network.routing, network.algorithm));
    append(row, own_settings(network));
    append(row, network_summary(network.nodes, network.elements, sweep.routers.has_value()));
    row.push_back({{"switch", ""}, network.switch_kind});
  }
  return table_of("topologies", "Topologies", std::move(rows));
}

}  // namespace

SweepRecord sweep_record(const std::vector<SweepRun>& runs, const SimOptions& options) {
  const SweepSettings& shared = runs.front().settings;
  SweepRecord sweep{to_string(shared.pattern()), shared.packet_bytes, shared.loads, shared.warmup,
                    shared.seed};
  for (const SweepRun& run : runs) {
    const Topology& topology = run.network.topology;
    sweep.networks.push_back({topology.name(), run.network.routing_name(), run.settings.measured,
                              queue_bytes_of(topology, options), topology.nodes(),
                              topology.elements(), run.points,
                              std::string{to_string(run.network.routes.algorithm())},
                              std::string{switch_kind(topology).name}});
  }
  sweep.perm_seed = shared.permutation_seed;
  sweep.routers = runs.front().network.topology.routers();
  sweep.ordered = runs.front().network.ordered();
  return sweep;
}

std::vector<std::pair<std::string, std::string>> router_flag_values(const SweepRecord& sweep) {
  if (!sweep.routers) return {};
  std::vector<std::pair<std::string, std::string>> values;
  for (const Field& field : router_settings(sweep.routers, sweep.ordered, sweep.packet_flits())) {
    std::string flag = "--" + field.column.key;
    std::ranges::replace(flag, '_', '-');
    values.emplace_back(flag, display(field.value, field.column));
  }
  return values;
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

  const std::string unit = sweep.routers ? "flit" : "byte";
  Results results;
  results.command = "sweep";
  results.title = fmt::format("{}: {} traffic, {}-{} packets", join(names), sweep.traffic,
                              sweep.packet_flits().value_or(sweep.packet_bytes), unit);
  results.explanation = fmt::format(
      "Latency runs from a packet's creation to the arrival of its last {0}; network latency "
      "starts when its first {0} leaves the source. A link moves one {0} a cycle. At a saturated "
      "load the source queues grow without end, so it has no latency. At an undecided one "
      "the run was too short to tell, and its latency may be far too low.",
      unit);
  if (sweep.networks.size() == 1) {
    const NetworkRecord& network = sweep.networks.front();
    results.settings = network_settings(network.topology, network.routing, network.algorithm);
    append(results.settings, switch_settings(sweep));
    append(results.settings, traffic_settings(sweep));
    append(results.settings, own_settings(network));
    results.summary = network_summary(network.nodes, network.elements, sweep.routers.has_value());
  } else {
    results.settings = switch_settings(sweep);
    append(results.settings, traffic_settings(sweep));
    results.subjects = topologies_table(sweep);
  }
  results.settings.push_back(seed_setting(sweep.seed));
  if (sweep.perm_seed)
    results.settings.push_back({{"perm_seed", "Permutation seed"}, *sweep.perm_seed});
  results.table = points_table(sweep);
  results.charts = sweep_charts(curves, unit + "s");
  return results;
}

}  // namespace weft::cli

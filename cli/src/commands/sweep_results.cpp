#include "commands/sweep_results.hpp"

#include <fmt/core.h>

#include <utility>

#include "input/text.hpp"
#include "output/charts.hpp"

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

std::vector<Field> point_fields(const SweepPoint& point, int decimals) {
  return {{{"offered", "Offered", kLoadUnit, decimals}, point.offered},
          {{"accepted", "Accepted", kLoadUnit, decimals}, point.accepted},
          {{"payload_accepted", "Payload", kLoadUnit, decimals}, point.payload_accepted},
          {{"saturated", "Saturated"}, point.saturated},
          {{"latency_mean", "Latency", "cycles", 1}, or_none(point.latency_mean)},
          {{"latency_ci95", "95% +/-", "cycles", 1}, or_none(point.latency_ci95)},
          {{"latency_p99", "p99", "cycles", 0}, or_none(point.latency_p99)},
          {{"network_latency_mean", "Network", "cycles", 1}, or_none(point.network_latency_mean)},
          {{"hops_mean", "Hops", "", 2}, or_none(point.hops_mean)},
          {{"packets", "Packets"}, point.packets},
          {{"warmup", ""}, point.warmup.value},
          {{"cycles", ""}, point.cycles.value},
          {{"cpu_seconds", ""}, point.cpu_seconds}};
}

Table points_table(const std::vector<SweepRun>& runs) {
  const int decimals = load_decimals(runs.front().settings.loads);
  std::vector<std::vector<Field>> rows;
  for (const SweepRun& run : runs) {
    for (const SweepPoint& point : run.points) {
      std::vector<Field>& row = rows.emplace_back();
      if (runs.size() > 1) row.push_back({{"topology", "Topology"}, run.network.topology.name()});
      append(row, point_fields(point, decimals));
    }
  }
  return table_of("points", "Points", std::move(rows));
}

std::vector<Field> traffic_settings(const SweepSettings& settings) {
  return {{{"traffic", "Traffic"}, std::string{to_string(settings.traffic)}},
          {{"packet_bytes", "Packet", "bytes"}, settings.packet_bytes},
          {{"loads", ""}, settings.loads},
          {{"warmup", "Warm-up", "cycles"}, settings.warmup.value}};
}

std::vector<Field> own_settings(const SweepRun& run, const SimOptions& options) {
  return {{{"cycles", "Measured", "cycles"}, run.settings.measured.value},
          queue_setting(run.network.topology, options)};
}

Table topologies_table(const std::vector<SweepRun>& runs, const SimOptions& options) {
  std::vector<std::vector<Field>> rows;
  for (const SweepRun& run : runs) {
    std::vector<Field>& row = rows.emplace_back(run.network.settings());
    append(row, own_settings(run, options));
    append(row, run.network.summary());
  }
  return table_of("topologies", "Topologies", std::move(rows));
}

}  // namespace

Results sweep_results(const std::vector<SweepRun>& runs, const SimOptions& options) {
  const SweepRun& first = runs.front();
  std::vector<std::string_view> names;
  std::vector<SweepCurve> curves;
  for (const SweepRun& run : runs) {
    names.emplace_back(run.network.topology.name());
    curves.push_back({run.network.topology.name(), run.points});
  }

  Results results;
  results.command = "sweep";
  results.title = fmt::format("{}: {} traffic, {}-byte packets", join(names),
                              to_string(first.settings.traffic), first.settings.packet_bytes);
  results.explanation =
      "Latency runs from a packet's creation to the arrival of its last byte; network latency "
      "starts when its first byte leaves the source. A link moves one byte a cycle. At a saturated "
      "load the source queues grow without end, so it has no latency.";
  if (runs.size() == 1) {
    results.settings = first.network.settings();
    append(results.settings, traffic_settings(first.settings));
    append(results.settings, own_settings(first, options));
    results.summary = first.network.summary();
  } else {
    results.settings = traffic_settings(first.settings);
    results.subjects = topologies_table(runs, options);
  }
  results.settings.push_back(seed_setting(first.settings.seed));
  results.table = points_table(runs);
  results.charts = sweep_charts(curves);
  return results;
}

}  // namespace weft::cli

// weft sweep: latency and accepted load at each offered load.
#include "weft/tb/sweep.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "commands/commands.hpp"
#include "commands/common.hpp"
#include "commands/outputs.hpp"
#include "input/booksim_run.hpp"
#include "input/loads.hpp"
#include "input/text.hpp"
#include "output/charts.hpp"
#include "output/terminal.hpp"

namespace weft::cli {
namespace {

constexpr std::int64_t kMaxPhaseCycles = 10'000'000;
constexpr const char* kLoadUnit = "B/node/cycle";

// A setting comes from its flag; failing that from the BookSim config; failing that, its default.
class SettingSources {
 public:
  explicit SettingSources(const Arguments& arguments) : arguments_{arguments} {
    if (arguments.operands.empty()) return;
    booksim_.emplace(BookSimConfig::from_arguments(arguments.operands), notice);
  }

  std::string config_path() const { return booksim_ ? booksim_->config().path() : ""; }

  RoutedTopology network() const {
    if (!config_decides("--topology")) return chosen_topology(arguments_);
    return chosen_topology(arguments_, booksim_->topology(),
                           booksim_->config().get("topology").origin);
  }

  SweepSettings settings(const RoutedTopology& network) const {
    SweepSettings chosen;
    chosen.traffic = traffic(network.topology.nodes());
    chosen.packet_bytes = packet_bytes(smallest_packet_bytes(network.routes));
    chosen.loads = config_decides("--loads")
                       ? std::vector{booksim_->load()}
                       : parse_loads(arguments_.value("--loads").value_or("0.1:1.0:0.1"));
    chosen.warmup = phase("--warmup", 0, default_warmup(chosen.packet_bytes));
    chosen.measured = phase("--cycles", 1, default_measured(chosen.packet_bytes, network.topology.nodes()));
    chosen.seed = config_decides("--seed") ? booksim_->seed() : chosen_seed(arguments_);
    return chosen;
  }

 private:
  bool config_decides(const std::string& flag) const { return booksim_ && !arguments_.has(flag); }

  Traffic traffic(int nodes) const {
    const bool from_config = config_decides("--traffic");
    const std::string name =
        from_config ? booksim_->traffic() : arguments_.value("--traffic").value_or("uniform");
    return blaming(from_config ? booksim_->config().get("traffic").origin : "--traffic", [&] {
      const Traffic pattern = parse_traffic(name);
      check_traffic(pattern, nodes);
      return pattern;
    });
  }

  int packet_bytes(int smallest) const {
    if (config_decides("--packet-bytes")) return booksim_->packet_bytes(smallest);
    return parse_whole(arguments_.value("--packet-bytes").value_or("64"), smallest, kMaxPacketBytes,
                       "--packet-bytes");
  }

  Cycles phase(const std::string& flag, std::int64_t least, Cycles by_default) const {
    return {whole_flag(arguments_, flag, least, kMaxPhaseCycles).value_or(by_default.value)};
  }

  const Arguments& arguments_;
  std::optional<BookSimRun> booksim_;
};

std::vector<SweepPoint> measure(const RoutedTopology& network, const SweepSettings& settings,
                                const SimOptions& options) {
  ProgressBar bar{std::cerr};
  Progress progress;
  if (isatty(STDERR_FILENO) != 0) progress = [&](double fraction) { bar.show(fraction); };
  return sweep(network.topology, network.routes, settings, options, progress);
}

// Enough to tell the loads apart, however small or close they are.
int load_decimals(const std::vector<double>& loads) {
  int decimals = 3;
  for (const double load : loads) {
    while (decimals < 6 && parse_real(fmt::format("{:.{}f}", load, decimals)) != load) ++decimals;
  }
  return decimals;
}

Table points_table(const std::vector<SweepPoint>& points, int decimals) {
  return {"points",
          "Points",
          {{"offered", "Offered", kLoadUnit, decimals},
           {"accepted", "Accepted", kLoadUnit, decimals},
           {"payload_accepted", "Payload", kLoadUnit, decimals},
           {"saturated", "Saturated"},
           {"latency_mean", "Latency", "cycles", 1},
           {"latency_ci95", "95% +/-", "cycles", 1},
           {"latency_p99", "p99", "cycles", 0},
           {"network_latency_mean", "Network", "cycles", 1},
           {"hops_mean", "Hops", "", 2},
           {"packets", "Packets"},
           {"cycles", ""},
           {"cpu_seconds", ""}},
          points.size(),
          [&points](std::size_t index) -> std::vector<Value> {
            const SweepPoint& point = points[index];
            return {point.offered,
                    point.accepted,
                    point.payload_accepted,
                    point.saturated,
                    or_none(point.latency_mean),
                    or_none(point.latency_ci95),
                    or_none(point.latency_p99),
                    or_none(point.network_latency_mean),
                    or_none(point.hops_mean),
                    point.packets,
                    point.cycles.value,
                    point.cpu_seconds};
          }};
}

Results describe(const RoutedTopology& network, const SweepSettings& settings,
                 const SimOptions& options, const std::vector<SweepPoint>& points) {
  const std::string traffic{to_string(settings.traffic)};
  Results results;
  results.command = "sweep";
  results.title = fmt::format("{}: {} traffic, {}-byte packets", network.topology.name(), traffic,
                              settings.packet_bytes);
  results.explanation =
      "Latency runs from a packet's creation to the arrival of its last byte; network latency "
      "starts when its first byte leaves the source. A link moves one byte a cycle. At a saturated "
      "load the source queues grow without end, so it has no latency.";
  results.settings = network.settings();
  append(results.settings, {{{"traffic", "Traffic"}, traffic},
                            {{"packet_bytes", "Packet", "bytes"}, settings.packet_bytes},
                            {{"loads", ""}, settings.loads},
                            {{"warmup", "Warm-up", "cycles"}, settings.warmup.value},
                            {{"cycles", "Measured", "cycles"}, settings.measured.value}});
  append(results.settings, simulation_settings(options, settings.seed));
  results.summary = network.summary();
  results.table = points_table(points, load_decimals(settings.loads));
  results.charts = sweep_charts({{network.topology.name(), points}});
  return results;
}

void run_sweep(const Arguments& arguments) {
  const SettingSources sources{arguments};
  const RoutedTopology network = sources.network();
  const SweepSettings settings = sources.settings(network);
  if (arguments.has("--wave") && settings.loads.size() > 1) {
    throw InputError{"--wave records one load; choose it with --loads, as in --loads 0.3"};
  }
  SimOptions options = chosen_sim_options(arguments);
  Outputs outputs{arguments, {sources.config_path(), network.topology.name()}};
  options.wave = outputs.wave_draft();

  const std::vector<SweepPoint> points = measure(network, settings, options);
  for (const SweepPoint& point : points) {
    if (point.saturated || point.latency_mean) continue;
    notice(
        fmt::format("load {} gave too few packets for a latency; raise --cycles", point.offered));
  }
  outputs.publish(describe(network, settings, options, points));
}

}  // namespace

Command sweep_command() {
  return {
      "sweep",
      "Measure latency against load",
      "CONFIG",
      "A BookSim config file, then any key=value overrides; flags override both",
      with_common_flags({
          {"--traffic", "NAME",
           "uniform, bitcomp, transpose, bitrev, shuffle, randperm, shift or hotspot [uniform]"},
          {"--packet-bytes", "B", "Route, end symbol and CRC included; at most 1024 [64]"},
          {"--loads", "LIST", "Bytes per node per cycle: 0.1,0.4 or a range [0.1:1.0:0.1]"},
          {"--warmup", "W", "Cycles before measuring [by packet size]"},
          {"--cycles", "C", "Cycles to measure [by packet size]"},
      }),
      run_sweep};
}

}  // namespace weft::cli

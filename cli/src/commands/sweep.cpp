// weft sweep: latency and accepted load at each offered load.
#include "weft/tb/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/gate.hpp"
#include "commands/shard.hpp"
#include "commands/sweep.hpp"
#include "input/booksim_run.hpp"
#include "input/loads.hpp"
#include "report/charts.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"
#include "shared/reporting.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

std::vector<RoutedTopology> chosen_topologies(const Arguments& arguments) {
  const std::vector<std::string> specs = arguments.values("--topology");
  if (specs.empty()) return {chosen_topology(arguments)};
  if (specs.size() > kMaxSweepCurves) {
    throw InputError{fmt::format("--topology is given {} times; a sweep overlays at most {}",
                                 specs.size(), kMaxSweepCurves)};
  }
  std::vector<RoutedTopology> networks;
  for (const std::string& spec : specs) {
    const RoutedTopology network = chosen_topology(arguments, spec, "--topology");
    for (const RoutedTopology& earlier : networks) {
      if (earlier.topology.name() != network.topology.name()) continue;
      throw InputError{fmt::format("--topology names {} more than once", network.topology.name())};
    }
    networks.push_back(network);
  }
  return networks;
}

// A setting comes from its flag; failing that from the BookSim config; failing that, its default.
class SettingSources {
 public:
  explicit SettingSources(const Arguments& arguments) : arguments_{arguments} {
    if (arguments.operands.empty()) return;
    booksim_.emplace(BookSimConfig::from_arguments(arguments.operands), notice);
  }

  std::string config_path() const { return booksim_ ? booksim_->config().path() : ""; }

  // Every topology gets the same traffic, so that their curves can be compared.
  std::vector<SweepRun> runs() const {
    const std::vector<RoutedTopology> all = networks();
    SweepSettings chosen;
    chosen.traffic = traffic(all);
    chosen.packet_bytes = packet_bytes(all);
    chosen.loads = config_decides("--loads")
                       ? std::vector{booksim_->load()}
                       : parse_loads(arguments_.value("--loads").value_or("0.1:1.0:0.1"));
    chosen.warmup = phase("--warmup", 0, default_warmup(chosen.packet_bytes));
    chosen.extend_warmup = !arguments_.has("--warmup");
    chosen.extend_measured = !arguments_.has("--cycles");
    chosen.seed = config_decides("--seed") ? booksim_->seed() : chosen_seed(arguments_);
    if (booksim_) chosen.permutation_seed = booksim_->permutation_seed(chosen.traffic);
    std::vector<SweepRun> planned;
    for (const RoutedTopology& network : all) {
      if (booksim_) notice_routing_function(network);
      chosen.measured =
          phase("--cycles", 1, default_measured(chosen.packet_bytes, network.topology.nodes()));
      planned.push_back({network, chosen});
    }
    return planned;
  }

 private:
  bool config_decides(const std::string& flag) const { return booksim_ && !arguments_.has(flag); }

  std::vector<RoutedTopology> networks() const {
    if (!config_decides("--topology")) return chosen_topologies(arguments_);
    return {chosen_topology(arguments_, booksim_->topology(),
                            booksim_->config().get("topology").origin)};
  }

  Traffic traffic(const std::vector<RoutedTopology>& all) const {
    const bool from_config = config_decides("--traffic");
    const std::string name =
        from_config ? booksim_->traffic() : arguments_.value("--traffic").value_or("uniform");
    return with_source(from_config ? booksim_->config().get("traffic").origin : "--traffic", [&] {
      const Traffic pattern = parse_traffic(name);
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

  void notice_routing_function(const RoutedTopology& network) const {
    const RoutingAlgorithm algorithm = network.routes.algorithm();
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
};

void measure(std::vector<SweepRun>& runs, const SimOptions& options) {
  ProgressBar bar;
  int finished = 0;
  const Progress progress = [&](double done) { bar.show((finished + done) / runs.size()); };
  for (SweepRun& run : runs) {
    const Topology& topology = run.network.topology;
    try {
      run.points = sweep(topology, run.network.routes, run.settings, options, progress);
    } catch (const HardwareError& error) {
      throw HardwareError{topology.name() + ": " + error.what()};
    }
    ++finished;
  }
}

void check_one_point(const std::string& flag, const std::vector<SweepRun>& runs) {
  if (runs.size() > 1) throw InputError{flag + " records one network; give --topology once"};
  if (runs.front().settings.loads.size() > 1) {
    throw InputError{flag + " records one load; choose it with --loads, as in --loads 0.3"};
  }
}

// A view starts when the network has had time to fill.
Arguments with_sweep_window(Arguments arguments, const SweepRun& run) {
  constexpr std::int64_t kViewedCycles = 2000;
  if (!arguments.has("--view")) return arguments;
  const std::int64_t first = run.settings.warmup.value;
  arguments.flags.insert(
      {"--window",
       {fmt::format("{}:{}", first,
                    first + std::min(kViewedCycles, run.settings.measured.value))}});
  return arguments;
}

void run_sweep(const Arguments& arguments) {
  const SettingSources sources{arguments};
  std::vector<SweepRun> runs = sources.runs();
  if (const auto flag = watching_flag(arguments)) check_one_point(*flag, runs);
  SimOptions options = chosen_sim_options(arguments);
  const std::optional<Shard> shard = chosen_shard(arguments);
  Gate gate{arguments};
  gate.repeat_baseline(arguments, runs);
  SweepRecord record = sweep_record(runs, options);
  gate.check_comparable(record);
  std::vector<std::string> inputs{sources.config_path(), gate.baseline_path()};
  for (const SweepRun& run : runs) {
    inputs.push_back(run.network.topology.name());
    notice_meaningless_flags(arguments, run.network.topology);
  }
  Outputs outputs{arguments, inputs};
  outputs.watch(with_sweep_window(arguments, runs.front()), runs.front().network.topology, options);

  const auto mark = shard ? std::optional{keep_share(*shard, runs)} : std::nullopt;
  measure(runs, options);
  for (std::size_t n = 0; n < runs.size(); ++n) {
    record.networks[n].points = runs[n].points;
    notice_undecided(record.networks[n].topology, runs[n].points);
  }
  Results results = sweep_results(record);
  if (mark) {
    add_mark(results, *mark);
    results.more_tables.push_back(windows_table(record));
  }
  outputs.publish(results);
  gate.judge(record);
}

}  // namespace

std::vector<Flag> sweep_flags() {
  return {
      {"--traffic", "NAME",
       "uniform, bitcomp, transpose, bitrev, shuffle, randperm, shift or hotspot [uniform]"},
      {"--packet-bytes", "B", "Route, end symbol and CRC included; at most 1024 [64]"},
      {"--loads", "LIST", "Bytes per node per cycle: 0.1,0.4 or a range [0.1:1.0:0.1]"},
      {"--warmup", "W", "Cycles before measuring [until the network has filled]"},
      {"--cycles", "C", "Cycles to measure [by packet size and node count, and more if in doubt]"},
  };
}

std::vector<SweepRun> planned_sweep(const Arguments& arguments) {
  return SettingSources{arguments}.runs();
}

void notice_undecided(const std::string& topology, const std::vector<SweepPoint>& points) {
  for (const SweepPoint& point : points) {
    if (const auto doubt = undecided_notice(topology, point)) notice(*doubt);
  }
}

Command sweep_command() {
  Command command{"sweep",
                  "Measure latency against load",
                  "CONFIG",
                  "A BookSim config file, then any key=value overrides; flags override both",
                  with_gate_flags(with_common_flags(sweep_flags())),
                  run_sweep};
  command.flags.push_back(shard_flag());
  Flag& topology = flag_named(command.flags, "--topology");
  topology.may_repeat = true;
  topology.help += fmt::format("; repeat it to overlay up to {}", kMaxSweepCurves);
  return command;
}

}  // namespace weft::cli

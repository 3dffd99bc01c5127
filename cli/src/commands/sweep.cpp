// weft sweep: latency and accepted load at each offered load.
#include "weft/tb/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/gate.hpp"
#include "commands/shard.hpp"
#include "commands/sweep.hpp"
#include "commands/sweep_plan.hpp"
#include "report/charts.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"
#include "shared/reporting.hpp"

namespace weft::cli {
namespace {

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

// A view starts when the network has had time to fill, unless a deadlock might form before that.
Arguments with_sweep_window(Arguments arguments, const SweepRun& run) {
  constexpr std::int64_t kViewedCycles = 2000;
  const auto tables = run.network.routes.tables();
  const bool can_deadlock = tables && !tables->dependency_cycle().empty();
  if (!arguments.has("--view") || can_deadlock) return arguments;
  const std::int64_t first = run.settings.warmup.value;
  arguments.flags.insert(
      {"--window",
       {fmt::format("{}:{}", first,
                    first + std::min(kViewedCycles, run.settings.measured.value))}});
  return arguments;
}

void run_sweep(const Arguments& arguments) {
  SweepPlan plan = planned_sweep(arguments);
  std::vector<SweepRun>& runs = plan.runs;
  if (const auto flag = watching_flag(arguments)) check_one_point(*flag, runs);
  SimOptions options = chosen_sim_options(arguments);
  const std::optional<Shard> shard = chosen_shard(arguments);
  Gate gate{arguments};
  gate.repeat_baseline(arguments, runs);
  SweepRecord record = sweep_record(runs, options);
  gate.check_comparable(record);
  std::vector<std::string> inputs{plan.config_path, gate.baseline_path()};
  for (const SweepRun& run : runs) {
    inputs = run.network.inputs(inputs);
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
       "uniform, bitcomp, transpose, bitrev, shuffle, randperm, shift, tornado, neighbor, "
       "hotspot or hotspot:NODE:SHARE [uniform]"},
      {"--packet-bytes", "B", "Route, end symbol and CRC included; at most 1024 [64]"},
      {"--loads", "LIST",
       "Bytes, or a router's flits, per node per cycle: 0.1,0.4 or a range [0.1:1.0:0.1]"},
      {"--warmup", "W", "Cycles before measuring [until the network has filled]"},
      {"--cycles", "C", "Cycles to measure [by packet size and node count, and more if in doubt]"},
  };
}

Flag packet_flits_flag() {
  return {"--packet-flits", "F", "Router: in place of --packet-bytes; at most 1024 [4]"};
}

void notice_undecided(const std::string& topology, const std::vector<SweepPoint>& points) {
  for (const SweepPoint& point : points) {
    if (const auto doubt = undecided_notice(topology, point)) notice(*doubt);
  }
}

Command sweep_command() {
  std::vector<Flag> own = sweep_flags();
  own.push_back(packet_flits_flag());
  own.push_back({"--ignore-unknown-keys", "", "Pass over the keys that a fork of BookSim added"});
  Command command{"sweep",
                  "Measure latency against load",
                  "CONFIG",
                  "A BookSim config file, then any key=value overrides; flags override both",
                  with_gate_flags(with_common_flags(own)),
                  run_sweep};
  command.flags.push_back(shard_flag());
  Flag& topology = flag_named(command.flags, "--topology");
  topology.may_repeat = true;
  topology.help += fmt::format("; repeat it to overlay up to {}", kMaxSweepCurves);
  return command;
}

}  // namespace weft::cli

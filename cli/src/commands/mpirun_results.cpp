#include "commands/mpirun_results.hpp"

#include <fmt/core.h>

#include <map>
#include <span>

namespace weft::cli {

void notice_doubts(const mpi::Job& job, const mpi::JobResult& result) {
  if (job.node_speed) {
    notice(
        "computing was charged by this computer's CPU time, so the run is not exactly repeatable");
  }
  if (result.overslept.value > result.cycles.value / 100) {
    notice(fmt::format(
        "a rank slept for {} cycles in the back-off of calls that found nothing, and then went on. "
        "If it polls between pieces of work, give --poll-sleep 0 or --node-speed",
        result.overslept.value));
  }
  if (result.calls.cut_at) {
    notice(fmt::format("the timeline ends at cycle {}, where it reached {} calls or messages",
                       result.calls.cut_at->value, mpi::CallRecord::kMostEvents));
  }
}

Results results_of_job(const mpi::Job& job, const mpi::JobResult& result,
                       const RoutedTopology& network, const MachineOptions& options) {
  std::string command;
  for (const std::string& word : job.command) command += (command.empty() ? "" : " ") + word;
  std::string nodes;  // as --nodes takes them
  for (const NodeId node : std::span{job.nodes}.first(job.ranks)) {
    nodes += fmt::format("{}{}", nodes.empty() ? "" : ",", node.value);
  }

  Results results;
  results.command = "mpirun";
  results.title = fmt::format("{} on {}", job.command.front(), network.topology.name());
  results.explanation =
      std::string{
          "Time runs until the last rank calls MPI_Finalize. A program's own instructions "} +
      (job.node_speed ? "are charged by their CPU time."
                      : "take none, unless it states them with MPIX_Compute or a sleep.");
  results.settings = {{{"program", "Program"}, command},
                      {{"mpi", "MPI"}, result.mpi.empty() ? Value{} : Value{result.mpi}},
                      {{"ranks", "Ranks"}, job.ranks},
                      {{"rank_nodes", ""}, nodes}};
  append(results.settings, network.settings());
  append(results.settings,
         {queue_setting(network.topology, options.cluster.network),
          seed_setting(options.seed),
          {{"memory_mib", ""}, std::int64_t{options.cluster.memory_bytes >> 20U}},
          {{"clock_mhz", "Clock", "MHz"}, job.clock_hz / 1e6},
          {{"node_speed", job.node_speed ? "Node's speed" : "", "times this computer's"},
           or_none(job.node_speed)}});
  if (job.poll_sleep) {
    results.settings.push_back(
        {{"poll_sleep", "Polls sleep for up to", "cycles"}, job.poll_sleep->value});
  }
  results.summary = network.summary();
  append(results.summary, {{{"cycles", "Simulated time", "cycles"}, result.cycles.value},
                           {{"seconds", ""}, result.cycles.value / job.clock_hz},
                           {{"computing", "Computing"}, job.node_speed ? "charged" : "free"},
                           {{"repeatable", ""}, !job.node_speed && !result.has_threads},
                           {{"back_off_cycles", ""}, result.overslept.value},
                           {{"exit_status", "Exit status"}, result.exit_status}});
  return results;
}

void add_calls(Results& results, const mpi::CallRecord& record) {
  std::multimap<Cycles, std::vector<Field>, std::greater<>> by_time;
  for (const auto& [function, total] : record.totals) {
    const Profile::Times& times = total.times;
    by_time.emplace(
        mpi::sum_of(times),
        std::vector<Field>{{{"function", "Call"}, function},
                           {{"calls", "Calls"}, total.calls},
                           {{"cycles", "In all", "cycles"}, mpi::sum_of(times).value},
                           {{"computing", "Computing", "cycles"}, times.computing.value},
                           {{"sending", "Sending", "cycles"}, times.sending.value},
                           {{"receiving", "Receiving", "cycles"}, times.receiving.value},
                           {{"waiting", "Waiting", "cycles"}, times.waiting.value}});
  }
  std::vector<std::vector<Field>> rows;
  rows.reserve(by_time.size());
  for (auto& [time, row] : by_time) rows.push_back(std::move(row));
  results.more_tables.insert(results.more_tables.begin(),
                             table_of("calls", "Time by call, over all ranks", std::move(rows)));
}

std::string summary_line(const mpi::Job& job, const mpi::JobResult& result,
                         const Topology& topology) {
  return fmt::format("{} rank{} on {} took {} cycles: {:.3f} microseconds at {} MHz; {}", job.ranks,
                     job.ranks == 1 ? "" : "s", topology.name(), result.cycles.value,
                     1e6 * result.cycles.value / job.clock_hz, job.clock_hz / 1e6,
                     job.node_speed ? fmt::format("computing was at {} times this computer's speed",
                                                  *job.node_speed)
                                    : "computing was free");
}

}  // namespace weft::cli

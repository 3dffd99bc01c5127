// weft mpirun: runs an MPI program, with a rank on each of some nodes.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <iostream>

#include "commands/commands.hpp"
#include "commands/mpirun_faults.hpp"
#include "commands/mpirun_results.hpp"
#include "launcher/launcher.hpp"
#include "launcher/timeline.hpp"
#include "report/formats.hpp"
#include "report/profile.hpp"
#include "report/scratch_file.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"
#include "shared/reporting.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

constexpr int kMostRanks = 512;
constexpr int kDefaultNodes = 16;
constexpr std::int64_t kLongestLimit = std::int64_t{1} << 60;
constexpr std::int64_t kLongestPollSleep = 1'000'000;

RoutedTopology network_for_ranks(Arguments arguments) {
  const auto ranks = whole_flag(arguments, "-n", 1, kMostRanks).value_or(0);
  const auto nodes = std::max<std::int64_t>(ranks, kDefaultNodes);
  arguments.flags.insert({"--topology", {fmt::format("sp2:{}", nodes)}});
  if (!arguments.has("--fault") && !arguments.has("--at")) {
    return chosen_network_in_order(arguments);
  }
  const std::string asker = arguments.has("--fault") ? "--fault" : "--at";
  refuse_faults_on_routers(asker, arguments);
  RoutedTopology network = chosen_network_in_order(arguments);
  refuse_faults_on_routers(asker, network.topology);
  return network;
}

std::vector<NodeId> nodes_of_ranks(const Arguments& arguments, const Topology& topology) {
  const auto ranks = whole_flag(arguments, "-n", 1, kMostRanks);
  std::vector<NodeId> nodes;
  if (const auto list = arguments.value("--nodes")) {
    for (const std::string_view item : split(*list, ',')) {
      const auto number = parse_whole(trim(item), 0, topology.nodes() - 1, "--nodes");
      const NodeId node{static_cast<int>(number)};
      if (std::ranges::count(nodes, node) > 0) {
        throw InputError{fmt::format("--nodes lists {} twice; a node runs one rank", node.value)};
      }
      nodes.push_back(node);
    }
    if (!ranks || *ranks == std::ssize(nodes)) return nodes;
    throw InputError{fmt::format("-n is {}, but --nodes lists {}", *ranks, nodes.size())};
  }
  if (ranks > topology.nodes()) {
    throw InputError{fmt::format("-n: a node runs one rank, and {} has {} nodes, not {}",
                                 topology.name(), topology.nodes(), *ranks)};
  }
  for (NodeId node; node.value < ranks.value_or(topology.nodes()); ++node.value) {
    nodes.push_back(node);
  }
  return nodes;
}

std::optional<double> factor_flag(const Arguments& arguments, const std::string& flag,
                                  double least) {
  const auto text = arguments.value(flag);
  if (!text) return std::nullopt;
  const std::optional<double> number = parse_real(*text);
  if (number >= least && number <= 1e6) return number;
  throw InputError{
      fmt::format("{} must be a number from {} to 1000000, not {}", flag, least, in_quotes(*text))};
}

mpi::Job chosen_job(const Arguments& arguments, const Topology& topology) {
  const std::vector<NodeId> chosen = nodes_of_ranks(arguments, topology);
  mpi::Job job{arguments.operands, static_cast<int>(chosen.size()), chosen};
  for (NodeId node; node.value < topology.nodes(); ++node.value) {
    if (std::ranges::count(chosen, node) == 0) job.nodes.push_back(node);
  }
  job.clock_hz = factor_flag(arguments, "--clock-mhz", 0.001).value_or(40) * 1e6;
  job.node_speed = factor_flag(arguments, "--node-speed", 0.0001);
  job.poll_limit = {whole_flag(arguments, "--poll-limit", 1000, kLongestLimit).value_or(1'000'000)};
  if (const auto sleep = whole_flag(arguments, "--poll-sleep", 0, kLongestPollSleep)) {
    job.poll_sleep = Cycles{*sleep};
  }
  job.has_faults = arguments.has("--fault");
  job.notice = notice;
  job.timeline = arguments.has("--timeline");
  for (const char* flag : {"--profile", "--timeline", "--trace", "--json", "--csv", "--report"}) {
    job.profile |= arguments.has(flag);
  }
  job.silent_seconds = whole_flag(arguments, "--silence-limit", 1, 100'000'000).value_or(60);
  return job;
}

MachineOptions machine_for_ranks(const Arguments& arguments, const RoutedTopology& network) {
  MachineOptions options{.routing = network.routing, .seed = chosen_seed(arguments)};
  options.routes = network.routes_to_load();
  options.cluster.network = chosen_program_sim_options(arguments);
  // Only the pages that are used cost anything.
  options.cluster.memory_bytes = whole_flag(arguments, "--memory-mib", 1, 4095).value_or(2048)
                                 << 20;
  // The limit also applies to starting the machine, hence its minimum.
  if (const auto limit = whole_flag(arguments, "--time-limit", 100'000, kLongestLimit)) {
    options.cluster.time_limit = Cycles{*limit};
  }
  return options;
}

// What could be a file's name in an argument: FILE, --input=FILE, -iFILE, @FILE or FILE,FILE.
std::vector<std::string> file_names_in(const std::string& word) {
  std::vector<std::string> names{word};
  if (word.starts_with('-') && word.size() > 2) names.push_back(word.substr(2));
  if (const std::size_t sign = word.find('='); sign != std::string::npos) {
    names.push_back(word.substr(sign + 1));
  }
  for (std::size_t start = 0; start < word.size();) {
    const std::size_t end = std::min(word.find_first_of("=,:@", start), word.size());
    names.push_back(word.substr(start, end - start));
    start = end + 1;
  }
  return names;
}

void protect_program_files(const Outputs& outputs, const mpi::Job& job) {
  std::error_code not_a_path;
  for (const std::string& word : job.command) {
    for (const std::string& name : file_names_in(word)) {
      if (!std::filesystem::is_regular_file(name, not_a_path)) continue;
      outputs.refuse_overwrite(name, "given to the program");
    }
  }
  outputs.refuse_overwrite("/dev/stdin", "the program's standard input");
}

// Other launchers start a second program after a colon, but a program may also want one itself.
void check_one_program(const std::vector<std::string>& command) {
  for (auto word = command.begin(); word + 1 != command.end(); ++word) {
    if (*word != ":") continue;
    if (!word[1].starts_with("-n")) {
      notice("':' is passed to the program as an argument, and starts no second program");
      continue;
    }
    throw InputError{
        "mpirun runs one program on every rank, so it takes no ':' and second program. To run "
        "several, give it a script that chooses one by $WEFT_MPI_RANK"};
  }
}

void run_mpirun(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    throw InputError{"mpirun needs a program: weft mpirun -n RANKS PROGRAM [ARGUMENTS]"};
  }
  check_one_program(arguments.operands);
  const RoutedTopology network = network_for_ranks(arguments);
  mpi::Job job = chosen_job(arguments, network.topology);
  MachineOptions options = machine_for_ranks(arguments, network);
  options.profile = job.profile;
  FaultPlan faults{arguments, network.topology};
  faults.prepare(options);
  notice_meaningless_flags(arguments, network.topology);

  Outputs outputs{arguments, network.inputs({job.command.front()})};
  protect_program_files(outputs, job);
  outputs.watch(arguments, network.topology, options.cluster.network);
  std::optional<ScratchFile> captured;  // the ranks' standard output, for the JSON
  if (outputs.prints_data())
    job.output = arguments.has("--json") ? captured.emplace().file() : stderr;

  const std::clock_t began = std::clock();
  std::optional<Machine> machine{std::in_place, network.topology, options};
  faults.arm(*machine, options.seed);
  const mpi::JobResult result = mpi::run_job(*machine, job);
  for (const std::string& line : faults.account(*machine)) notice(line);
  if (!result.failure.empty()) {
    if (captured) std::cerr << captured->contents();
    notice(result.failure);
    throw ProgramFailed{result.exit_status};
  }

  notice_doubts(job, result);
  Results results = results_of_job(job, result, network, options);
  results.settings.push_back(faults.setting());
  if (captured) results.summary.push_back({{"output", ""}, captured->contents()});
  results.summary.push_back(
      {{"cpu_seconds", ""}, static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC});
  if (options.profile) {
    const Profile profile = machine->profile();
    add_profile(results, profile);
    add_calls(results, result.calls);
    if (const OutputFile* trace = outputs.file("--trace")) {
      trace->write_draft([&](std::ostream& out) { write_trace(out, profile); });
    }
  }
  if (const OutputFile* timeline = outputs.file("--timeline")) {
    timeline->write_draft([&](std::ostream& out) { mpi::write_timeline(out, job, result.calls); });
  }
  machine.reset();  // which completes the waveform
  if (arguments.has("--profile")) write_text(std::cerr, results);
  announce(summary_line(job, result, network.topology));
  protect_program_files(outputs, job);  // again, for those that it has made
  const bool failed = result.exit_status != 0;
  if (failed) notice(fmt::format("a rank exited with status {}", result.exit_status));
  outputs.publish_quietly(results);
  if (failed) throw ProgramFailed{result.exit_status};
}

}  // namespace

Command mpirun_command() {
  std::vector<Flag> flags = with_program_flags({
      {"-n", "N", "Ranks, one a node; also -np [every node]", false, {"-np", "--np"}},
      {"--nodes", "LIST", "The node of each rank, separated by commas [0 to N - 1]"},
      {"--clock-mhz", "F", "Turns cycles into the seconds that a rank's clocks give [40]"},
      {"--node-speed", "F", "Charge computing, on nodes F times as fast as this computer [free]"},
      {"--memory-mib", "M", "Of each node; a quarter holds the messages being sent [2048]"},
      {"--profile", "", "Print the time by node and by MPI call, and the traffic, on stderr"},
      {"--timeline", "FILE.json", "Write every rank's calls and messages, for Perfetto"},
      {"--trace", "FILE.csv", "Write the packets, for weft replay"},
      {"--fault", "FAULT", "Break something, such as dead-link:12; may be repeated", true},
      {"--at", "CYCLE", "When each --fault strikes [500]", true},
      {"--time-limit", "CYCLES", "End a run that takes longer [none]"},
      {"--poll-limit", "CYCLES", "End a run that only polls in vain for so long [1000000]"},
      {"--poll-sleep", "CYCLES",
       "Let a rank that spins on a poll sleep in it for so long [back-off]"},
      {"--silence-limit", "SECONDS", "End a run if a rank makes no MPI call for so long [60]"},
  });
  flag_named(flags, "--csv").help = "Write each node's time as CSV; - prints it";
  flag_named(flags, "--json").help = "Print one JSON object, which holds the program's output";
  return {"mpirun",  "Run an MPI program that was built with weft-mpicc, Open MPI or MPICH",
          "PROGRAM", "The program and its arguments, after every flag",
          flags,     run_mpirun,
          true};
}

}  // namespace weft::cli

// weft view: runs another subcommand with --view, and with defaults that choose one run.
#include <algorithm>

#include "commands/commands.hpp"
#include "shared/watch_flags.hpp"

namespace weft::cli {
namespace {

void choose_one_run(const std::string& command, Arguments& arguments) {
  const auto by_default = [&](const char* flag, const char* value) {
    arguments.flags.insert({flag, {value}});
  };
  by_default("--view", "weft-view.html");
  if (command == "sweep" && arguments.operands.empty()) by_default("--loads", "0.3");
  if (command == "bench") by_default("--bytes", "1024");
  if (command == "faults" && !arguments.has("--trials")) by_default("--trial", "0");
}

std::vector<Command> viewed_commands() {
  std::vector commands{sweep_command(), replay_command(), bench_command(), faults_command(),
                       mpirun_command()};
  for (Command& command : commands) {
    command.run = [name = command.name, run = command.run](Arguments arguments) {
      choose_one_run(name, arguments);
      run(arguments);
    };
  }
  return commands;
}

void run_view(const Arguments& arguments) {
  const std::vector<Command> commands = viewed_commands();
  const std::vector<std::string>& operands = arguments.operands;
  if (operands.empty() || std::ranges::count(commands, operands.front(), &Command::name) == 0) {
    throw InputError{
        "view takes a run, as in `weft view replay TRACE.csv`; choose from sweep, replay, bench, "
        "faults, mpirun"};
  }
  std::vector<const char*> words{"weft view", operands.front().c_str()};
  for (const auto& [flag, values] : arguments.flags) {
    words.insert(words.end(), {flag.c_str(), values.front().c_str()});
  }
  for (std::size_t i = 1; i < operands.size(); ++i) words.push_back(operands[i].c_str());
  run_command_line(commands, static_cast<int>(words.size()), words.data());
}

}  // namespace

Command view_command() {
  std::vector<Flag> flags = watch_flags();
  flag_named(flags, "--view").help += " [weft-view.html]";
  return {"view", "Watch a run in a browser, cycle by cycle",
          "RUN",  "sweep, replay, bench, faults or mpirun, and then its arguments",
          flags,  run_view,
          true};
}

}  // namespace weft::cli

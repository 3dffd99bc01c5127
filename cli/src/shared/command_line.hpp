// Subcommands describe themselves as plain data, so that only command_line.cpp compiles CLI11.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace weft::cli {

struct Flag {
  std::string name;        // with its dashes
  std::string value_name;  // empty for a switch
  std::string help;
  bool may_repeat = false;
  std::vector<std::string> aliases{};  // of a command whose operands are a command line
  bool hidden = false;  // from the help, since it is taken only so that its refusal can say why
};

Flag& flag_named(std::vector<Flag>& flags, const std::string& name);  // which must be there

struct Arguments {
  std::map<std::string, std::vector<std::string>> flags;  // those that were given
  std::vector<std::string> operands;

  bool has(const std::string& flag) const { return flags.contains(flag); }
  std::optional<std::string> value(const std::string& flag) const {
    return has(flag) ? std::optional{flags.at(flag).front()} : std::nullopt;
  }
  std::vector<std::string> values(const std::string& flag) const {
    return has(flag) ? flags.at(flag) : std::vector<std::string>{};
  }
};

struct Command {
  std::string name;
  std::string summary;
  std::string operands_name;
  std::string operands_help;
  std::vector<Flag> flags;
  std::function<void(const Arguments&)> run;
  bool operands_are_a_command_line = false;  // then the first operand ends the flags
};

// Runs the chosen command, or prints help. Throws InputError for a bad command line.
void run_command_line(const std::vector<Command>& commands, int argc, const char* const* argv);

// The same for a program that is one command, with no operands.
void run_sole_command(const Command& command, int argc, const char* const* argv);

}  // namespace weft::cli

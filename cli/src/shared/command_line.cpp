#include "shared/command_line.hpp"

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <iostream>

#include "shared/text.hpp"
#include "weft/topology/types.hpp"

namespace weft::cli {
namespace {

template <typename Named>
std::string choices_for(std::string_view word, const std::vector<Named>& choices) {
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const Named& choice : choices) names.emplace_back(choice.name);
  const auto suggestion = nearest(word, names);
  return fmt::format("{}choose from {}",
                     suggestion ? fmt::format("did you mean {}? Otherwise ", *suggestion) : "",
                     join(names));
}

void declare_flags(CLI::App& app, const std::vector<Flag>& flags) {
  for (const Flag& flag : flags) {
    CLI::Option* option = flag.value_name.empty()
                              ? app.add_flag(flag.name)
                              : app.add_option(flag.name)->type_name(flag.value_name);
    option->description(flag.help)->take_all();  // collect() words the error for a repeat
    if (flag.hidden) option->group("");
  }
}

void declare(CLI::App& app, const Command& command) {
  CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
  subcommand->add_option(command.operands_name)
      ->description(command.operands_help)
      ->expected(0, -1)
      ->allow_extra_args();
  declare_flags(*subcommand, command.flags);
}

// False if help was asked for, and has been printed.
bool parse(CLI::App& app, int argc, const char* const* argv) {
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    if (!std::cout.flush()) throw InputError{"cannot write to standard output"};
    return false;
  } catch (const CLI::ArgumentMismatch& error) {
    throw InputError{fmt::format("{} needs a value", split(error.what(), ':').front())};
  } catch (const CLI::ParseError& error) {
    throw InputError{error.what()};
  }
}

Arguments collect(const CLI::App& subcommand, const Command& command) {
  for (const std::string& extra : subcommand.remaining()) {
    const std::string_view name = split(extra, '=').front();
    std::vector<Flag> shown = command.flags;
    std::erase_if(shown, [](const Flag& flag) { return flag.hidden; });
    throw InputError{fmt::format("{} has no flag {}; {}", command.name, in_quotes(name),
                                 choices_for(name, shown))};
  }
  Arguments arguments;
  if (!command.operands_name.empty()) {
    arguments.operands = subcommand.get_option(command.operands_name)->results();
  }
  for (const Flag& flag : command.flags) {
    const auto& values = subcommand.get_option(flag.name)->results();
    if (values.empty()) continue;
    if (flag.value_name.empty()) {
      if (values.back() != "true") throw InputError{flag.name + " takes no value"};
    } else {
      if (values.size() > 1 && !flag.may_repeat) {
        throw InputError{flag.name + " is given more than once"};
      }
      for (const std::string& value : values) {
        if (!value.empty() && !value.starts_with("--")) continue;
        throw InputError{fmt::format("{0} needs a value: {0} {1}", flag.name, flag.value_name)};
      }
    }
    arguments.flags[flag.name] = values;
  }
  return arguments;
}

// Puts "--" before another program's command line, so that its flags stay its own.
void mark_operands(std::vector<const char*>& words, const Command& command) {
  for (std::size_t at = 2; at < words.size(); ++at) {
    const std::string_view word = words[at];
    if (word == "--") return;
    if (!word.starts_with('-')) {
      words.insert(words.begin() + at, "--");
      return;
    }
    const std::string_view name = split(word, '=').front();
    const auto flag = std::ranges::find_if(command.flags, [&](const Flag& each) {
      return each.name == name || std::ranges::count(each.aliases, name) > 0;
    });
    if (flag == command.flags.end() || flag->value_name.empty()) continue;
    if (name != word) words.insert(words.begin() + at + 1, words[at] + name.size() + 1);
    words[at++] = flag->name.c_str();
  }
}

}  // namespace

Flag& flag_named(std::vector<Flag>& flags, const std::string& name) {
  return flags.at(std::ranges::find(flags, name, &Flag::name) - flags.begin());
}

void run_command_line(const std::vector<Command>& commands, int argc, const char* const* argv) {
  CLI::App app{"Measures an interconnect by simulating its RTL.", "weft"};
  app.set_version_flag("--version", "weft " WEFT_VERSION);
  app.footer("`weft SUBCOMMAND --help` lists the flags; docs/commands.md is the manual.");
  app.get_formatter()->column_width(28);
  app.require_subcommand(0, 1);
  app.allow_extras();  // so that the messages below can name the valid choices
  for (const Command& command : commands) declare(app, command);

  std::vector<const char*> words{argv, argv + argc};
  for (const Command& command : commands) {
    if (command.operands_are_a_command_line && argc > 1 && command.name == argv[1]) {
      mark_operands(words, command);
    }
  }
  // What follows "--" is operands. CLI11 would hand it back to the top level.
  const auto end = words.end();
  const auto marker = std::find(words.begin(), end, std::string_view{"--"});
  if (!parse(app, static_cast<int>(marker - words.begin()), words.data())) return;

  for (const std::string& extra : app.remaining()) {
    if (extra.starts_with('-')) {
      throw InputError{fmt::format("{} must follow a subcommand; {}", in_quotes(extra),
                                   choices_for("", commands))};
    }
    throw InputError{
        fmt::format("unknown subcommand {}; {}", in_quotes(extra), choices_for(extra, commands))};
  }
  for (const Command& command : commands) {
    const CLI::App& subcommand = *app.get_subcommand(command.name);
    if (subcommand.count() == 0) continue;
    Arguments arguments = collect(subcommand, command);
    if (marker != end) arguments.operands.insert(arguments.operands.end(), marker + 1, end);
    return command.run(arguments);
  }
  throw InputError{"a subcommand is needed; " + choices_for("", commands)};
}

void run_sole_command(const Command& command, int argc, const char* const* argv) {
  CLI::App app{command.summary, command.name};
  app.get_formatter()->column_width(28);
  app.allow_extras();
  declare_flags(app, command.flags);
  if (parse(app, argc, argv)) command.run(collect(app, command));
}

}  // namespace weft::cli

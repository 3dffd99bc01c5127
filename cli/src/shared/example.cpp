#include "weft/command/example.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <iostream>
#include <map>

#include "report/profile.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"

namespace weft::example {
namespace {

std::string flag_of(const Option& option) {
  std::string flag = "--" + option.key;
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::vector<cli::Flag> flags_of(const Example& example) {
  std::vector<cli::Flag> own;
  for (const Option& option : example.options) {
    own.push_back({flag_of(option), "N", fmt::format("{} [{}]", option.heading, option.preset)});
  }
  own.push_back({"--profile", "", "Print each node's time and traffic; --report has them too"});
  own.push_back({"--trace", "FILE.csv", "Write the packets, for weft replay"});
  std::vector<cli::Flag> flags = cli::with_common_flags(own);
  cli::flag_named(flags, "--routing").help = cli::kProgramRoutingHelp;
  std::string& topologies = cli::flag_named(flags, "--topology").help;
  topologies = fmt::format("{}[{}]", topologies.substr(0, topologies.rfind('[')), example.topology);
  return flags;
}

std::vector<cli::Field> fields_of(const std::vector<Figure>& figures) {
  std::vector<cli::Field> fields;
  fields.reserve(figures.size());
  for (const Figure& figure : figures) {
    fields.push_back(
        {{figure.key, figure.heading, "", figure.decimals},
         std::visit([](const auto& value) { return cli::Value{value}; }, figure.value)});
  }
  return fields;
}

class CommandRun final : public Run {
 public:
  CommandRun(const Example& example, const cli::Arguments& arguments)
      : example_{example},
        network_{cli::chosen_network_in_order(arguments)},
        outputs_{arguments, network_.inputs()},
        shows_profile_{arguments.has("--profile") || arguments.has("--report") ||
                       (arguments.has("--csv") && example.rows_key.empty())},
        machine_options_{.cluster = {.network = cli::chosen_sim_options(arguments)},
                         .routing = network_.routing,
                         .seed = cli::chosen_seed(arguments),
                         .profile = shows_profile_ || arguments.has("--trace")} {
    if (network_.topology.nodes() < example.least_nodes) {
      throw InputError{fmt::format("--topology: {} needs at least {} nodes, and {} has {}",
                                   example.name, example.least_nodes, network_.topology.name(),
                                   network_.topology.nodes())};
    }
    machine_options_.routes = network_.routes_to_load();
    cli::notice_meaningless_flags(arguments, network_.topology);
    outputs_.watch(arguments, network_.topology, machine_options_.cluster.network);

    results_.command = example.name;
    results_.title = example.name + " on " + network_.topology.name();
    results_.explanation = example.summary + ".";
    results_.settings = network_.settings();
    cli::append(results_.settings,
                {cli::queue_setting(network_.topology, machine_options_.cluster.network),
                 cli::seed_setting(machine_options_.seed)});
    for (const Option& each : example.options) {
      options_[each.key] =
          cli::whole_flag(arguments, flag_of(each), each.least, each.most).value_or(each.preset);
      results_.settings.push_back({{each.key, each.heading}, options_[each.key]});
    }
    results_.summary = network_.summary();
  }

  std::int64_t option(const std::string& key) const override { return options_.at(key); }
  Machine& new_machine() override { return machine_.emplace(network_.topology, machine_options_); }
  void report(const std::vector<Figure>& figures) override {
    cli::append(results_.summary, fields_of(figures));
  }
  void add_row(const std::vector<Figure>& figures) override { rows_.push_back(fields_of(figures)); }

  void publish(bool verified) {
    report({{"verified", "Answer is right", verified},
            {"cpu_seconds", "", static_cast<double>(std::clock()) / CLOCKS_PER_SEC}});
    if (!rows_.empty()) results_.table = cli::table_of(example_.rows_key, "Results", rows_);
    if (shows_profile_) cli::add_profile(results_, machine_->profile());
    if (const cli::OutputFile* trace = outputs_.file("--trace")) {
      trace->write_draft([&](std::ostream& out) { cli::write_trace(out, machine_->profile()); });
    }
    machine_.reset();  // closes the waveform
    outputs_.publish(results_);
  }

 private:
  const Example& example_;
  const cli::RoutedTopology network_;
  cli::Outputs outputs_;
  const bool shows_profile_;
  MachineOptions machine_options_;
  std::map<std::string, std::int64_t> options_;
  std::optional<Machine> machine_;
  cli::Results results_;
  std::vector<std::vector<cli::Field>> rows_;
};

}  // namespace

int run_example(const Example& example, int argc, char** argv) try {
  const auto run = [&](cli::Arguments arguments) {
    arguments.flags.insert({"--topology", {example.topology}});
    CommandRun command_run{example, arguments};
    const bool verified = example.body(command_run);
    command_run.publish(verified);
    if (!verified) throw std::runtime_error{"the answer is wrong"};
  };
  cli::Command command;
  command.name = example.name;
  command.summary = example.summary;
  command.flags = flags_of(example);
  command.run = run;
  cli::run_sole_command(command, argc, argv);
  return 0;
} catch (const std::exception& error) {
  std::cerr << example.name << ": " << error.what() << '\n';
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

}  // namespace weft::example

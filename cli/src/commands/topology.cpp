// weft topology: describes a network and its routes, without simulating it.
#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "commands/commands.hpp"
#include "fabric/switch_kind.hpp"
#include "report/picture.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"
#include "shared/text.hpp"
#include "shared/watch_flags.hpp"
#include "weft/tb/packet.hpp"
#include "weft/topology/picture.hpp"

namespace weft::cli {
namespace {

struct PathEnds {
  NodeId source;
  NodeId destination;
};

// One physical way between two nodes. An adaptive route permits several.
struct Path {
  int route_number = 0;
  Route route;  // empty on routers, whose packets carry no route
  std::vector<ElementPort> outputs;
};

NetworkRequest network_of(const Arguments& arguments) {
  if (arguments.operands.empty()) return requested_network(arguments);
  if (arguments.operands.size() > 1 || arguments.has("--topology")) {
    throw InputError{"topology takes one network; choose nodes with --from and --to"};
  }
  return {arguments.operands.front(), "topology"};
}

std::optional<PathEnds> chosen_pair(const Arguments& arguments, int nodes) {
  const auto from = whole_flag(arguments, "--from", 0, nodes - 1);
  const auto to = whole_flag(arguments, "--to", 0, nodes - 1);
  if (from && to) return PathEnds{{static_cast<int>(*from)}, {static_cast<int>(*to)}};
  if (from || to) throw InputError{"--from and --to go together"};
  return std::nullopt;
}

std::vector<Path> paths_between(const RoutedTopology& network, PathEnds pair) {
  std::vector<Path> found;
  if (const RouteTables* tables = network.routes.tables()) {
    for (const auto& outputs : tables->paths(pair.source, pair.destination)) {
      found.push_back({0, {}, outputs});
    }
    return found;
  }
  int route_number = 0;
  for (const Route& route : network.routes.alternatives(pair.source, pair.destination)) {
    for (const auto& outputs : paths(network.topology, pair.source, route)) {
      if (found.size() == kMaxListed) return found;
      found.push_back({route_number, route, outputs});
    }
    ++route_number;
  }
  return found;
}

std::vector<LinkId> links_along(const std::vector<Path>& all, const Topology& topology,
                                NodeId source) {
  std::vector<LinkId> links{topology.link_from(source).value()};
  for (const Path& path : all) {
    for (const ElementPort& output : path.outputs) {
      links.push_back(topology.link_from(output).value());
    }
  }
  return links;
}

Table paths_table(const std::vector<Path>& all, const SwitchKind& kind) {
  const bool of_routers = kind.carries_flits;
  return {"paths",
          "Paths",
          {{"route", of_routers ? "" : "Route"},
           {"hops", "Hops"},
           {"route_bytes", of_routers ? "" : "Route bytes", std::string{kind.route_byte_unit}},
           {"path", "Path", of_routers ? "router:output port" : "element:output port"}},
          all.size(),
          [&all, of_routers](std::size_t index) -> std::vector<Value> {
            const Path& path = all[index];
            std::string outputs;
            for (const auto [element, port] : path.outputs) {
              outputs += fmt::format("{}{}{}:{}", outputs.empty() ? "" : " ",
                                     of_routers ? 'r' : 'e', element.value, port.value);
            }
            if (of_routers) return {{}, std::ssize(path.outputs), {}, outputs};
            return {path.route_number, std::ssize(path.outputs),
                    fmt::format("{:02x}", fmt::join(path.route, " ")), outputs};
          }};
}

std::string name_of(const Topology& topology, const LinkEnd& end) {
  const auto* port = std::get_if<ElementPort>(&end);
  if (port == nullptr || !topology.routers()) return to_string(end);
  return fmt::format("router {} port {}", port->element.value, port->port.value);
}

Table links_table(const Topology& topology, const std::vector<double>& loads) {
  return {
      "links",
      "Links",
      {{"link", "Link"},
       {"from", "From"},
       {"to", "To"},
       {"extra_delay", "Extra delay", "cycles"},
       {"uniform_load", "Load at uniform 1.0", topology.routers() ? "flits/cycle" : "B/cycle", 3}},
      topology.links().size(),
      [&topology, &loads](std::size_t index) -> std::vector<Value> {
        const Link& link = topology.links()[index];
        return {index, name_of(topology, link.from), name_of(topology, link.to),
                link.extra_delay.value, loads[index]};
      }};
}

std::vector<Field> summarise(const RoutedTopology& network, const std::vector<double>& loads) {
  const double busiest = *std::max_element(loads.begin(), loads.end());
  std::vector<Field> summary = network.summary();
  append(summary,
         {{{"link_count", "One-way links"}, network.topology.links().size()},
          {{"hops_max", "Longest route", "hops"}, network.routes.longest()},
          {{"hops_mean", "Mean route", "hops", 2}, network.routes.mean_hops()},
          {{"smallest_packet_bytes", "Smallest packet", "bytes"},
           smallest_packet_bytes(network.routes)},
          {{"uniform_load_bound", "Uniform load bound", load_unit(network.of_routers()), 3},
           1 / busiest}});
  return summary;
}

void check_simulation_flags(const Arguments& arguments) {
  for (const Flag& flag : watch_flags()) {
    if (!arguments.has(flag.name)) continue;
    throw InputError{flag.name + ": topology simulates nothing; use it with sweep or replay"};
  }
  // The others are accepted so that one set of flags serves every subcommand.
  chosen_seed(arguments);
  chosen_sim_options(arguments);
}

void add_pictures(const Arguments& arguments, const std::string& dot, Outputs& outputs,
                  Results& results) {
  if (const OutputFile* file = outputs.file("--picture")) {
    const std::string picture =
        with_source("--picture", [&] { return draw(dot, picture_format(file->name())); });
    file->write_draft([&](std::ostream& out) { out << picture; });
  }
  if (arguments.has("--report")) {
    results.picture_svg = with_source("--report", [&] { return draw(dot, "svg"); });
  }
}

bool wants_pictures(const Arguments& arguments) {
  return arguments.has("--picture") || arguments.has("--report");
}

Results results_about(const Topology& topology) {
  Results results;
  results.command = "topology";
  results.title = topology.name();
  results.explanation = fmt::format("Circles are nodes and boxes are {}.",
                                    topology.routers() ? "routers" : "switch elements");
  return results;
}

constexpr const char* kCycleExplanation =
    " The coloured channels can deadlock: each can wait for the next.";

// The routes are still refused, but their cycle is easier to see than to read.
[[noreturn]] void draw_and_refuse(const Arguments& arguments, const Topology& topology,
                                  const DependencyCycleError& error) {
  Outputs outputs{arguments, {topology.name(), arguments.value("--routing").value_or("")}};
  Results results = results_about(topology);
  results.title += ": a cycle of channels";
  results.explanation += kCycleExplanation;
  results.settings = {{{"topology", "Topology"}, topology.name()}};
  append(results.settings, router_settings(topology.routers(), arguments.has("--ordered")));
  std::vector<std::vector<Field>> rows;
  for (const VirtualChannel channel : error.cycle()) {
    rows.push_back({{{"link", "Link"}, channel.link.value},
                    {{"channel", "Channel"}, to_string(topology, channel)}});
  }
  results.table = table_of("cycle", "The cycle", std::move(rows));
  add_pictures(arguments, cycle_to_dot(topology, error.cycle()), outputs, results);
  throw InputError{fmt::format("{}. The cycle is now in {}", error.what(),
                               listed_briefly(outputs.publish_files(results)))};
}

RoutedTopology described_network(const Arguments& arguments) {
  const NetworkRequest request = network_of(arguments);
  const Topology topology = built_topology(arguments, request);
  try {
    return with_routes(arguments, topology, request);
  } catch (const DependencyCycleError& error) {
    if (!wants_pictures(arguments)) throw;
    draw_and_refuse(arguments, topology, error);
  }
}

void run_topology(const Arguments& arguments) {
  check_simulation_flags(arguments);
  const RoutedTopology network = described_network(arguments);
  const Topology& topology = network.topology;
  const auto pair = chosen_pair(arguments, topology.nodes());
  Outputs outputs{arguments, network.inputs()};

  const std::vector<double> loads = network.routes.uniform_link_loads();
  Results results = results_about(topology);
  results.settings = network.settings();
  results.summary = summarise(network, loads);

  std::vector<Path> between;
  std::vector<LinkId> highlighted;
  if (pair) {
    between = paths_between(network, *pair);
    highlighted = links_along(between, topology, pair->source);
    append(results.settings, {{{"from", "From node"}, pair->source.value},
                              {{"to", "To node"}, pair->destination.value}});
    results.explanation += fmt::format(" The paths from node {} to node {} are coloured.",
                                       pair->source.value, pair->destination.value);
    results.table = paths_table(between, switch_kind(topology));
  } else {
    results.table = links_table(topology, loads);
    results.print_table = false;
  }

  const RouteTables* tables = network.routes.tables();
  if (!pair && tables != nullptr && !tables->dependency_cycle().empty()) {
    results.explanation += kCycleExplanation;
    add_pictures(arguments, cycle_to_dot(topology, tables->dependency_cycle()), outputs, results);
  } else if (wants_pictures(arguments)) {
    add_pictures(arguments, to_dot(topology, highlighted), outputs, results);
  }
  outputs.publish(results);
}

}  // namespace

Command topology_command() {
  return {"topology",
          "Describe a network, list routes, draw it",
          "SPEC",
          "The same as --topology",
          with_common_flags({
              {"--from", "NODE", "With --to: list the paths between two nodes, and colour them"},
              {"--to", "NODE", "See --from"},
              {"--picture", "FILE", "Draw the network as .svg, .png or .dot"},
          }),
          run_topology};
}

}  // namespace weft::cli

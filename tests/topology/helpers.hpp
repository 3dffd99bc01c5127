// Shared by the topology tests.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "cli/scratch_folder.hpp"
#include "weft/topology/routes.hpp"

namespace weft::topology_test {

inline constexpr Routing kRoutings[] = {Routing::kFixed, Routing::kRandom, Routing::kAdaptive};

inline ElementPort at(int element, int port) { return {ElementId{element}, PortId{port}}; }

inline Topology crossbar(int ports) { return Topology::parse(fmt::format("crossbar:{}", ports)); }

inline bool joins_two_elements(const Link& link) {
  return std::holds_alternative<ElementPort>(link.from) &&
         std::holds_alternative<ElementPort>(link.to);
}

// Where the link from `end` leads, as text.
inline std::string far_end(const Topology& topology, const LinkEnd& end) {
  const auto link = topology.link_from(end);
  return link ? to_string(topology.links()[link->value].to) : "nowhere";
}

inline Topology parse_anynet(std::string_view text, const std::string& name = "net") {
  return Topology::parse(cli::ScratchFolder{}.write(name, text));
}

inline Topology routers(std::string_view spec, int vcs = 4, int concentration = 1) {
  return Topology::parse(spec, {.vcs = vcs, .concentration = concentration});
}

inline OutputChannels out(int port, int vcs) {
  OutputChannels outputs{};
  outputs.at(port) = static_cast<VcMask>(vcs);
  return outputs;
}

// The message of the InputError that `action` throws.
template <typename Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline double worst_load_between_elements(const Topology& topology, Routing routing) {
  const std::vector<double> loads = Routes{topology, routing}.uniform_link_loads();
  double worst = 0;
  for (std::size_t id = 0; id < loads.size(); ++id) {
    if (joins_two_elements(topology.links()[id])) worst = std::max(worst, loads[id]);
  }
  return worst;
}

// Follows every path of every pair, without the library's own checker.
inline void expect_all_paths_arrive(const Topology& topology, const Routes& routes) {
  for (NodeId source; source.value < topology.nodes(); ++source.value) {
    for (NodeId destination; destination.value < topology.nodes(); ++destination.value) {
      for (const Route& route : routes.alternatives(source, destination)) {
        for (const auto& path : paths(topology, source, route)) {
          ASSERT_EQ(far_end(topology, path.back()), to_string(destination))
              << topology.name() << ", from node " << source.value;
        }
      }
    }
  }
}

}  // namespace weft::topology_test

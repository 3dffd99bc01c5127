#include "channels.hpp"

#include <fmt/core.h>

namespace weft {

std::string to_string(const Topology& topology, VirtualChannel channel) {
  const LinkEnd& from = topology.links().at(channel.link.value).from;
  const auto* output = std::get_if<ElementPort>(&from);
  if (output == nullptr) return fmt::format("{} vc {}", to_string(from), channel.vc);
  return fmt::format("router {} port {} vc {}", output->element.value, output->port.value,
                     channel.vc);
}

namespace topo {

Wiring::Wiring(const Graph& network)
    : graph{network},
      vcs{network.routers().value().vcs},
      far_end(network.links().size(), port_of(kNone, kNone)),
      outgoing(network.elements() * kMaxRouterPorts, kNone),
      incoming(outgoing),
      node_inputs(network.elements()),
      node_outputs(network.elements()),
      router_outputs(network.elements()) {
  for (int link = 0; link < links(); ++link) {
    const auto* from = std::get_if<ElementPort>(&graph.links()[link].from);
    const auto* to = std::get_if<ElementPort>(&graph.links()[link].to);
    if (from != nullptr) {
      outgoing[from->element.value * kMaxRouterPorts + from->port.value] = link;
      (to ? router_outputs : node_outputs)[from->element.value] |= only_port(from->port.value);
    }
    if (to != nullptr) {
      incoming[to->element.value * kMaxRouterPorts + to->port.value] = link;
      far_end[link] = *to;
      if (from == nullptr) node_inputs[to->element.value] |= only_port(to->port.value);
    }
  }
  for (NodeId node; node.value < graph.nodes(); ++node.value) {
    entry_link.push_back(graph.link_from(node)->value);
    exit.push_back(graph.exit(node));
  }
}

int Wiring::link_to(ElementPort input) const {
  const auto [router, port] = input;
  const bool exists = router.value >= 0 && router.value < graph.elements() && port.value >= 0 &&
                      port.value < kMaxRouterPorts;
  return exists ? incoming[router.value * kMaxRouterPorts + port.value] : kNone;
}

}  // namespace topo
}  // namespace weft

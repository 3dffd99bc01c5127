#include "survivors.hpp"

namespace weft::faults {
namespace {

std::vector<bool> nodes_reached(const Topology& topology, NodeId source, std::vector<bool> closed) {
  std::vector<bool> reached(topology.nodes());
  std::vector<std::optional<LinkId>> frontier{topology.link_from(source)};
  while (!frontier.empty()) {
    const auto link = frontier.back();
    frontier.pop_back();
    if (!link || closed[link->value]) continue;
    closed[link->value] = true;
    const LinkEnd& end = topology.links()[link->value].to;
    if (const auto* node = std::get_if<NodeId>(&end)) {
      reached[node->value] = true;
      continue;
    }
    for (PortId port; port.value < topology.ports(); ++port.value) {
      frontier.push_back(topology.link_from(ElementPort{std::get<ElementPort>(end).element, port}));
    }
  }
  return reached;
}

// The other half of a link's cable. A one-way network has none.
std::optional<LinkId> link_back(const Topology& topology, LinkId id) {
  const Link& link = topology.links()[id.value];
  const auto back = topology.link_from(link.to);
  return back && topology.links()[back->value].to == link.from ? back : std::nullopt;
}

}  // namespace

Survivors::Survivors(const Topology& topology, const std::vector<Injection>& injections) {
  std::vector<bool> dead(topology.links().size());
  for (const auto& [fault, time] : injections) {
    if (fault.type == FaultType::kNodeReset) reset_.insert({fault.target});
    if (!fault.permanent()) continue;
    broken_.insert(fault.component());
    for (const LinkId link : links_of(topology, fault.component())) {
      broken_.insert(link);
      dead[link.value] = true;
      // The whole cable counts as dead, since routes over one-way cables might all deadlock.
      if (const auto back = link_back(topology, link)) dead[back->value] = true;
    }
  }
  for (NodeId a; a.value < topology.nodes(); ++a.value) {
    reaches_.push_back(nodes_reached(topology, a, dead));
    for (NodeId b; b < a; ++b.value) pairs_ += connect(a, b) ? 2 : 0;
  }
}

}  // namespace weft::faults

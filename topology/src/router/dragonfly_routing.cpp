// Minimal routing on a dragonfly: at most a local link, a global link and another local link.

#include "../dragonfly.hpp"
#include "algorithm.hpp"

namespace weft::topo {

// A local link is taken in the lower class before the global link, and in the upper class after
// it. That breaks every cycle, so global links and traffic within a group may use any channel.
FixedRouting dragonfly_routing(const Wiring& wiring) {
  const Dragonfly fly{wiring.graph.nodes() / wiring.graph.elements()};
  const auto outputs = [fly, &wiring](ElementPort input, int vc, NodeId to, VcRange range) {
    const int here = input.element.value;
    const int target = wiring.exit[to.value].element.value;
    if (fly.group_of(here) == fly.group_of(target)) {
      const bool is_fresh = wiring.is_from_node(input) || !range.contains(vc);
      return on_port(fly.local_port(here, target), (is_fresh ? range : range.upper_half()).mask());
    }
    const auto [gateway, port] = fly.gateway(fly.group_of(here), fly.group_of(target));
    if (gateway.value == here) return on_port(port.value, range.mask());
    return on_port(fly.local_port(here, gateway.value), range.lower_half().mask());
  };
  return {RoutingAlgorithm::kShortestPath, 2, outputs};
}

}  // namespace weft::topo

#include "minimal_ports.hpp"

#include "../route_check.hpp"
#include "../shortest_paths.hpp"

namespace weft::topo {

MinimalPorts::MinimalPorts(const Wiring& wiring) {
  const Graph& graph = wiring.graph;
  ShortestPaths paths{graph, Legs(graph.links().size(), Leg::kEarly)};
  Turns turns(graph.links().size());
  for (const ElementPort& exit : wiring.exit) {
    paths.set_target(exit.element);
    auto& ports = ports_.emplace_back(graph.elements());
    auto& order = order_.emplace_back();
    for (const State state : paths.by_distance()) {
      const int router = state / 2;
      if (state != ShortestPaths::state_of(ElementId{router}, Leg::kEarly)) continue;
      order.push_back(router);
      for (const Move& move : paths.moves(state)) ports[router] |= only_port(move.port);
    }

    // Only the turns that packets from nodes can take count.
    std::vector<bool> is_reached(graph.elements());
    std::for_each(order.rbegin(), order.rend(), [&](int router) {
      if (!is_reached[router] && wiring.node_inputs[router] == 0) return;
      offers_a_choice_ |= std::popcount(ports[router]) > 1;
      for_each_bit(ports[router], [&](int port) {
        const int link = wiring.link_from(router, port);
        const int next = wiring.far_end[link].element.value;
        is_reached[next] = true;
        turns[link] |= ports[next];
      });
    });
  }
  can_deadlock_ = !find_dependency_cycle(graph, turns).empty();
}

}  // namespace weft::topo

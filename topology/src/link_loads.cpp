#include "link_loads.hpp"

#include <bit>
#include <functional>
#include <map>
#include <utility>

namespace weft::topo {

std::vector<double> uniform_link_loads(const Graph& graph, const RouteTable& table) {
  std::vector<double> loads(graph.links().size());
  // Tail ids fall along a route, so the highest has already received all its traffic.
  std::map<std::pair<TailId, int>, double, std::greater<>> waiting;
  const auto send = [&](const LinkEnd& from, TailId tail, double load) {
    const LinkId link = graph.link_from(from).value();
    loads[link.value] += load;
    if (const auto* input = std::get_if<ElementPort>(&graph.link(link).to)) {
      waiting[{tail, input->element.value}] += load;
    }
  };

  for (NodeId destination; destination.value < graph.nodes(); ++destination.value) {
    for (NodeId source; source.value < graph.nodes(); ++source.value) {
      const TailId start = table.start(source, destination);
      if (start != kEmptyTail) send(source, start, 1.0 / graph.nodes());
    }
    while (!waiting.empty()) {
      const auto [tail, element] = waiting.begin()->first;
      const double load = waiting.begin()->second / table.choices(tail).size();
      waiting.erase(waiting.begin());
      for (const auto& [byte, rest] : table.choices(tail)) {
        const PortSet outputs = graph.outputs_of(byte);
        const double share = load / std::popcount(outputs);
        for (int port = 0; port < graph.ports(); ++port) {
          if (has_port(outputs, port)) send(port_of(element, port), rest, share);
        }
      }
    }
  }
  return loads;
}

}  // namespace weft::topo

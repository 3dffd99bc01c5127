#include "up_down.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace weft::topo {

std::vector<int> hops_from(const Graph& graph, int element) {
  std::vector<int> hops(graph.elements(), kUnreachable);
  hops[element] = 0;
  std::vector<int> queue{element};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int here = queue[head];
    for (int port = 0; port < kElementPorts; ++port) {
      const auto link = graph.link_from(port_of(here, port));
      const auto* next = link ? std::get_if<ElementPort>(&graph.link(*link).to) : nullptr;
      if (next == nullptr || hops[next->element.value] != kUnreachable) continue;
      hops[next->element.value] = hops[here] + 1;
      queue.push_back(next->element.value);
    }
  }
  return hops;
}

std::array<int, 2> candidate_roots(const Graph& graph) {
  std::vector<int> total_hops;
  for (int element = 0; element < graph.elements(); ++element) {
    const std::vector<int> hops = hops_from(graph, element);
    total_hops.push_back(std::accumulate(hops.begin(), hops.end(), 0));
  }
  return {static_cast<int>(std::ranges::min_element(total_hops) - total_hops.begin()),
          static_cast<int>(std::ranges::max_element(total_hops) - total_hops.begin())};
}

Legs up_down_legs(const Graph& graph, int root) {
  const std::vector<int> hops = hops_from(graph, root);
  // Element numbers break ties, so that neither leg alone contains a cycle.
  const auto depth = [&](ElementId element) { return std::pair{hops[element.value], element}; };
  Legs legs;
  for (const Link& link : graph.links()) {
    const auto* from = std::get_if<ElementPort>(&link.from);
    const auto* to = std::get_if<ElementPort>(&link.to);
    const bool descends = from && to && depth(to->element) > depth(from->element);
    legs.push_back(descends ? Leg::kLate : Leg::kEarly);
  }
  return legs;
}

}  // namespace weft::topo

#include "up_down.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace weft::topo {

namespace {

// Fills in the elements that `element` reaches by links that are not closed.
void count_hops(const Graph& graph, const Legs& legs, int element, std::vector<int>& hops) {
  hops[element] = 0;
  std::vector<int> queue{element};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int here = queue[head];
    for (int port = 0; port < graph.ports(); ++port) {
      const auto link = graph.link_from(port_of(here, port));
      if (!link || legs[link->value] == Leg::kClosed) continue;
      const auto* next = std::get_if<ElementPort>(&graph.link(*link).to);
      if (next == nullptr || hops[next->element.value] != kUnreachable) continue;
      hops[next->element.value] = hops[here] + 1;
      queue.push_back(next->element.value);
    }
  }
}

}  // namespace

std::vector<int> hops_from(const Graph& graph, int element) {
  std::vector<int> hops(graph.elements(), kUnreachable);
  count_hops(graph, graph.legs(), element, hops);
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

Legs up_down_legs(const Graph& graph, int root, const std::vector<LinkId>& avoided) {
  Legs legs(graph.links().size(), Leg::kEarly);
  for (const LinkId link : avoided) {
    legs[link.value] = legs[graph.link_from(graph.link(link).to).value().value] = Leg::kClosed;
  }
  std::vector<int> hops(graph.elements(), kUnreachable);
  count_hops(graph, legs, root, hops);
  for (int element = 0; element < graph.elements(); ++element) {
    if (hops[element] == kUnreachable) count_hops(graph, legs, element, hops);
  }

  // Element numbers break ties, so that neither leg alone contains a cycle.
  const auto depth = [&](ElementId element) { return std::pair{hops[element.value], element}; };
  for (std::size_t id = 0; id < legs.size(); ++id) {
    const auto* from = std::get_if<ElementPort>(&graph.links()[id].from);
    const auto* to = std::get_if<ElementPort>(&graph.links()[id].to);
    const bool descends = from && to && depth(to->element) > depth(from->element);
    if (descends && legs[id] != Leg::kClosed) legs[id] = Leg::kLate;
  }
  return legs;
}

}  // namespace weft::topo

#include "shortest_paths.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

namespace weft::topo {

ShortestPaths::ShortestPaths(const Graph& graph, const Legs& legs)
    : arrivals_(2 * graph.elements()), moves_(2 * graph.elements()) {
  for (int id = 0; id < std::ssize(graph.links()); ++id) {
    const Link& link = graph.links()[id];
    const auto* from = std::get_if<ElementPort>(&link.from);
    const auto* to = std::get_if<ElementPort>(&link.to);
    if (from == nullptr || to == nullptr || legs[id] == Leg::kClosed) continue;
    // A cycle of delay outweighs any number of hops.
    const std::int64_t cost = (link.extra_delay.value + 1) * states() + 1;
    const Move move{from->port.value, LinkId{id}, state_of(to->element, legs[id])};
    for (const Leg before : {Leg::kEarly, Leg::kLate}) {
      if (before > legs[id]) continue;
      arrivals_[move.next].push_back({state_of(from->element, before), cost, move});
    }
  }
}

void ShortestPaths::set_target(ElementId target) {
  if (std::exchange(target_, target) == target) return;
  by_distance_.clear();
  for (auto& moves : moves_) moves.clear();

  // Dijkstra's algorithm, backwards from the target.
  using Entry = std::pair<std::int64_t, State>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  std::vector<std::int64_t> distances(states(), std::numeric_limits<std::int64_t>::max());
  for (const Leg leg : {Leg::kEarly, Leg::kLate}) {
    distances[state_of(target, leg)] = 0;
    frontier.emplace(0, state_of(target, leg));
  }
  while (!frontier.empty()) {
    const auto [distance, state] = frontier.top();
    frontier.pop();
    if (distance > distances[state]) continue;
    by_distance_.push_back(state);
    std::ranges::sort(moves_[state], {}, &Move::port);
    for (const auto& [from, cost, move] : arrivals_[state]) {
      if (distance + cost < distances[from]) {
        distances[from] = distance + cost;
        moves_[from].clear();
        frontier.emplace(distances[from], from);
      }
      if (distance + cost == distances[from]) moves_[from].push_back(move);
    }
  }
}

}  // namespace weft::topo

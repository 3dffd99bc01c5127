// All the shortest paths to one element that take no early link after a late one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph.hpp"

namespace weft::topo {

// An element, and whether a packet there has already taken a late link.
using State = int;

struct Move {
  int port;
  LinkId link;
  State next;
};

// Shortest means least delay, as in BookSim, and then fewest elements.
class ShortestPaths {
 public:
  ShortestPaths(const Graph& graph, const Legs& legs);

  static State state_of(ElementId element, Leg leg) {
    return 2 * element.value + (leg == Leg::kLate ? 1 : 0);
  }
  int states() const { return static_cast<int>(moves_.size()); }

  void set_target(ElementId target);

  // The states that can reach the target, nearest first.
  const std::vector<State>& by_distance() const { return by_distance_; }

  // The moves that begin a shortest path, in port order. The target has none.
  std::span<const Move> moves(State state) const { return moves_[state]; }

 private:
  struct Arrival {
    State from;
    std::int64_t cost;
    Move move;
  };

  std::vector<std::vector<Arrival>> arrivals_;  // by the state arrived at
  std::optional<ElementId> target_;
  std::vector<State> by_distance_;
  std::vector<std::vector<Move>> moves_;
};

}  // namespace weft::topo

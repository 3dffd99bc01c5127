#include "planner.hpp"

#include <algorithm>
#include <utility>

#include "shortest_paths.hpp"

namespace weft::topo {
namespace {

class Planner {
 public:
  Planner(const Graph& graph, const Legs& legs, Routing routing)
      : graph_{graph},
        legs_{legs},
        routing_{routing},
        paths_{graph, legs},
        builder_{graph.nodes()},
        pairs_on_link_(graph.links().size()) {
    for (int node = 0; node < graph.nodes(); ++node) {
      entries_.push_back(ShortestPaths::state_of(graph.entry(NodeId{node}).element, Leg::kEarly));
    }
  }

  RouteTable plan() && {
    for (int node = 0; node < graph_.nodes(); ++node) plan_towards(NodeId{node});
    return std::move(builder_).finish();
  }

 private:
  // What the routes to one destination do in one state.
  struct StatePlan {
    bool is_reached = false;
    int sources = 0;  // how many sources' fixed routes pass through it
    std::span<const Move> moves;
    TailId tail = kEmptyTail;
  };

  bool is_closed(std::optional<LinkId> link) const { return legs_[link->value] == Leg::kClosed; }

  void plan_towards(NodeId destination) {
    if (is_closed(graph_.link_to(destination))) return;
    const ElementPort exit = graph_.exit(destination);
    paths_.set_target(exit.element);
    plans_.assign(paths_.states(), {});
    for (const State entry : entries_) {
      plans_[entry].is_reached = true;
      ++plans_[entry].sources;
    }
    const auto& order = paths_.by_distance();
    std::for_each(order.rbegin(), order.rend(), [&](State state) { choose_moves(state); });
    for (const State state : order) {
      if (plans_[state].is_reached) plans_[state].tail = tail_for(plans_[state], exit.port);
    }
    for (int source = 0; source < graph_.nodes(); ++source) {
      if (is_closed(graph_.link_from(NodeId{source}))) continue;
      builder_.set_start(NodeId{source}, destination, plans_[entries_[source]].tail);
    }
  }

  void choose_moves(State state) {
    StatePlan& here = plans_[state];
    here.moves = paths_.moves(state);
    if (!here.is_reached || here.moves.empty()) return;
    if (routing_ == Routing::kFixed) {
      // On a full fat tree this assigns destinations round-robin, which is d-mod-k routing.
      const auto least_used = std::ranges::min_element(
          here.moves, {}, [&](const Move& move) { return pairs_on_link_[move.link.value]; });
      here.moves = {least_used, 1};
      pairs_on_link_[least_used->link.value] += here.sources;
      plans_[least_used->next].sources += here.sources;
    }
    for (const Move& move : here.moves) plans_[move.next].is_reached = true;
  }

  TailId tail_for(const StatePlan& here, PortId exit) {
    choices_.clear();
    if (here.moves.empty()) add_choice(only_port(exit.value), kEmptyTail);
    // Each output gets a choice of its own, even if masks repeat, so that the draw is uniform.
    for (const Move& move : here.moves) {
      const TailId rest = plans_[move.next].tail;
      const bool joins = routing_ == Routing::kAdaptive;
      add_choice(joins ? outputs_leading_to(rest, here) : only_port(move.port), rest);
    }
    return builder_.tail_of(choices_);
  }

  void add_choice(PortSet outputs, TailId rest) {
    choices_.push_back({graph_.route_byte(outputs), rest});
  }

  PortSet outputs_leading_to(TailId rest, const StatePlan& here) const {
    PortSet outputs = 0;
    for (const Move& move : here.moves) {
      if (plans_[move.next].tail == rest) outputs |= only_port(move.port);
    }
    return outputs;
  }

  const Graph& graph_;
  const Legs& legs_;
  Routing routing_;
  ShortestPaths paths_;
  RouteTableBuilder builder_;
  std::vector<int> pairs_on_link_;
  std::vector<State> entries_;    // by source
  std::vector<StatePlan> plans_;  // by state
  std::vector<Choice> choices_;
};

}  // namespace

RouteTable plan_routes(const Graph& graph, const Legs& legs, Routing routing) {
  return Planner{graph, legs, routing}.plan();
}

}  // namespace weft::topo

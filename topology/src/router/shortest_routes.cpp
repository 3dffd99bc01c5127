// One shortest route for each pair on any network, with classes of channels to break the cycles.
//
// Links are labelled up or down as for up*/down* routing. A route that turns from a down link to an
// up link moves to a higher class, so no class holds a cycle. There are enough classes for
// every pair to have a shortest route, and within that limit the routes keep to the least used
// links, which on a fat tree gives d-mod-k routing.

#include <limits>

#include "../up_down.hpp"
#include "algorithm.hpp"
#include "minimal_ports.hpp"

namespace weft::topo {
namespace {

class ShortestRoutes {
 public:
  ShortestRoutes(const Wiring& wiring, const MinimalPorts& minimal, Legs legs,
                 int least_classes = 1)
      : wiring_{&wiring},
        legs_{std::move(legs)},
        steps_(wiring.graph.nodes(), std::vector<Step>(2 * wiring.graph.elements())),
        pairs_on_link_(wiring.links()),
        classes_{least_classes} {
    for (NodeId to; to.value < wiring.graph.nodes(); ++to.value) {
      const std::vector<Outlook> outlooks = look_ahead(minimal, to);
      for (const int router : minimal.nearest_first(to)) {
        classes_ = std::max(classes_, outlooks[state(router, false)].turns + 1);
      }
    }
    // A tree is balanced at once. Elsewhere, early routes are planned again among the later ones.
    const int rounds = minimal.can_deadlock() ? 3 : 1;
    for (int round = 0; round < rounds; ++round) {
      for (NodeId to; to.value < wiring.graph.nodes(); ++to.value) {
        forget_routes(minimal, to);
        choose_routes(minimal, to);
      }
    }
  }

  int busiest() const { return std::ranges::max(pairs_on_link_); }
  int classes() const { return classes_; }
  const Legs& legs() const { return legs_; }

  OutputChannels operator()(ElementPort input, int vc, NodeId to, VcRange range) const {
    const bool is_fresh = wiring_->is_from_node(input) || !range.contains(vc);
    const bool came_down = !is_fresh && is_down(wiring_->link_to(input));
    const int port = steps_[to.value][state(input.element.value, came_down)].port;
    const int link = wiring_->link_from(input.element.value, port);
    // A packet may move up early, as long as it leaves a class for each turn still to come.
    const int lowest = is_fresh ? 0 : range.class_of(vc, classes_) + turn(came_down, link);
    const int highest = classes_ - 1 - steps_[to.value][state_after(link)].turns_left;
    return on_port(port, range.classes(lowest, highest, classes_).mask());
  }

 private:
  struct Step {
    std::uint8_t port = 0;
    std::uint16_t turns_left = 0;
    std::uint16_t sources = 0;  // whose routes pass this way
  };

  struct Outlook {  // the least of each on any shortest route from a state
    int turns = 0;
    double crowding = 0;
  };

  // A packet's state is its router, and whether it came there by a down link.
  static int state(int router, bool came_down) { return 2 * router + (came_down ? 1 : 0); }
  bool is_down(int link) const { return legs_[link] == Leg::kLate; }
  int turn(bool came_down, int link) const { return came_down && !is_down(link) ? 1 : 0; }
  int state_after(int link) const {
    return state(wiring_->far_end[link].element.value, is_down(link));
  }

  double crowding(int link) const {  // cubed, so that one busy link outweighs several quiet ones
    const double pairs = pairs_on_link_[link];
    return pairs * pairs * pairs;
  }

  template <typename Routers, typename Visit>
  static void for_each_state(Routers first, Routers last, Visit visit) {
    for (; first != last; ++first) {
      for (const bool came_down : {false, true}) visit(*first, came_down);
    }
  }

  std::vector<Outlook> look_ahead(const MinimalPorts& minimal, NodeId to) const {
    std::vector<Outlook> outlooks(steps_[to.value].size());
    const auto& order = minimal.nearest_first(to);
    for_each_state(order.begin() + 1, order.end(), [&](int router, bool came_down) {
      Outlook& best = outlooks[state(router, came_down)];
      best = {std::numeric_limits<int>::max(), std::numeric_limits<double>::max()};
      for_each_bit(minimal.ports(router, to), [&](int port) {
        const int link = wiring_->link_from(router, port);
        const Outlook& next = outlooks[state_after(link)];
        best.turns = std::min(best.turns, turn(came_down, link) + next.turns);
        best.crowding = std::min(best.crowding, crowding(link) + next.crowding);
      });
    });
    return outlooks;
  }

  void forget_routes(const MinimalPorts& minimal, NodeId to) {
    auto& steps = steps_[to.value];
    const auto& order = minimal.nearest_first(to);
    for_each_state(order.begin() + 1, order.end(), [&](int router, bool came_down) {
      const Step& old = steps[state(router, came_down)];
      if (old.sources > 0) pairs_on_link_[wiring_->link_from(router, old.port)] -= old.sources;
    });
    std::ranges::fill(steps, Step{});
  }

  // Ports are chosen from the farthest router inwards, so that each knows how many sources it
  // serves. The turns that remain are then counted from the destination outwards.
  void choose_routes(const MinimalPorts& minimal, NodeId to) {
    auto& steps = steps_[to.value];
    const auto& order = minimal.nearest_first(to);
    for (const int link : wiring_->entry_link) {
      ++steps[state(wiring_->far_end[link].element.value, false)].sources;
    }

    const std::vector<Outlook> outlooks = look_ahead(minimal, to);
    std::vector<int> turns_taken(steps.size(), -1);  // the most by any packet that comes to a state
    for_each_state(order.rbegin(), order.rend() - 1, [&](int router, bool came_down) {
      Step& step = steps[state(router, came_down)];
      // A packet may start afresh at any router, as it does on an escape channel.
      const int taken = std::max(turns_taken[state(router, came_down)], came_down ? -1 : 0);
      if (taken < 0) return;
      double least = std::numeric_limits<double>::max();
      for_each_bit(minimal.ports(router, to), [&](int port) {
        const int link = wiring_->link_from(router, port);
        const Outlook& next = outlooks[state_after(link)];
        if (taken + turn(came_down, link) + next.turns >= classes_) return;
        const double cost = crowding(link) + (minimal.can_deadlock() ? next.crowding : 0);
        if (cost < least) step.port = port;
        least = std::min(least, cost);
      });
      const int link = wiring_->link_from(router, step.port);
      const int next = state_after(link);
      pairs_on_link_[link] += step.sources;
      steps[next].sources += step.sources;
      turns_taken[next] = std::max(turns_taken[next], taken + turn(came_down, link));
    });

    for_each_state(order.begin() + 1, order.end(), [&](int router, bool came_down) {
      Step& step = steps[state(router, came_down)];
      if (came_down && turns_taken[state(router, true)] < 0) return;
      const int link = wiring_->link_from(router, step.port);
      step.turns_left = turn(came_down, link) + steps[state_after(link)].turns_left;
    });
  }

  const Wiring* wiring_;
  Legs legs_;
  std::vector<std::vector<Step>> steps_;  // by destination and state
  std::vector<int> pairs_on_link_;
  int classes_;
};

ShortestRoutes best_routes(const Wiring& wiring, int vcs) {
  const MinimalPorts minimal{wiring};
  if (!minimal.can_deadlock()) return {wiring, minimal, Legs(wiring.links(), Leg::kEarly)};
  const auto [centre, edge] = candidate_roots(wiring.graph);
  ShortestRoutes best{wiring, minimal, up_down_legs(wiring.graph, centre)};
  if (edge != centre) {
    ShortestRoutes outlying{wiring, minimal, up_down_legs(wiring.graph, edge)};
    if (std::pair{outlying.classes(), outlying.busiest()} <
        std::pair{best.classes(), best.busiest()}) {
      best = std::move(outlying);
    }
  }
  // The fewest classes can leave many pairs only one way, as through the far corner of a torus.
  if (best.classes() < vcs) {
    constexpr double kClearlyLess = 0.9;
    ShortestRoutes freer{wiring, minimal, best.legs(), best.classes() + 1};
    if (freer.busiest() < kClearlyLess * best.busiest()) return freer;
  }
  return best;
}

}  // namespace

FixedRouting shortest_routes(const Wiring& wiring, int vcs) {
  const auto routes = std::make_shared<const ShortestRoutes>(best_routes(wiring, vcs));
  return {usual_algorithm(wiring.graph.shape()), routes->classes(),
          [routes](ElementPort input, int vc, NodeId to, VcRange range) {
            return (*routes)(input, vc, to, range);
          }};
}

}  // namespace weft::topo

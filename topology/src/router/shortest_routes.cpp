// One shortest route for each pair on any network, with classes of channels to break the cycles.
//
// Links are labelled up or down as for up*/down* routing. A route that turns from a down link to an
// up link moves to a higher class, so no class holds a cycle. Of a pair's shortest routes, one with
// the fewest such turns is taken, and of those the least used, which on a fat tree is d-mod-k.

#include <tuple>

#include "../up_down.hpp"
#include "algorithm.hpp"
#include "minimal_ports.hpp"

namespace weft::topo {
namespace {

class ShortestRoutes {
 public:
  ShortestRoutes(const Wiring& wiring, const MinimalPorts& minimal, Legs legs)
      : wiring_{&wiring}, legs_{std::move(legs)} {
    std::vector<int> pairs_on_link(wiring.links());
    for (NodeId to; to.value < wiring.graph.nodes(); ++to.value) {
      steps_.emplace_back(2 * wiring.graph.elements());
      count_turns(minimal, to);
      choose_ports(minimal, to, pairs_on_link);
    }
  }

  int classes() const { return classes_; }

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
  };

  static int state(int router, bool came_down) { return 2 * router + (came_down ? 1 : 0); }
  bool is_down(int link) const { return legs_[link] == Leg::kLate; }
  int turn(bool came_down, int link) const { return came_down && !is_down(link) ? 1 : 0; }
  int state_after(int link) const {
    return state(wiring_->far_end[link].element.value, is_down(link));
  }

  // The port with the fewest turns from here, and then the least `use` of its link.
  template <typename Use>
  Step best_step(PortSet ports, int router, bool came_down, NodeId to, Use use) const {
    std::optional<std::tuple<int, int, int>> best;
    for_each_bit(ports, [&](int port) {
      const int link = wiring_->link_from(router, port);
      const int turns = turn(came_down, link) + steps_[to.value][state_after(link)].turns_left;
      const std::tuple offer{turns, use(link), port};
      if (!best || offer < *best) best = offer;
    });
    if (!best) return {};
    return {static_cast<std::uint8_t>(get<2>(*best)), static_cast<std::uint16_t>(get<0>(*best))};
  }

  void count_turns(const MinimalPorts& minimal, NodeId to) {
    auto& steps = steps_[to.value];
    for (const int router : minimal.nearest_first(to)) {
      for (const bool came_down : {false, true}) {
        steps[state(router, came_down)] =
            best_step(minimal.ports(router, to), router, came_down, to, [](int) { return 0; });
      }
      classes_ = std::max(classes_, steps[state(router, false)].turns_left + 1);
    }
  }

  void choose_ports(const MinimalPorts& minimal, NodeId to, std::vector<int>& pairs_on_link) {
    auto& steps = steps_[to.value];
    std::vector<int> sources(steps.size());  // whose routes pass through each state
    for (const int link : wiring_->entry_link) {
      ++sources[state(wiring_->far_end[link].element.value, false)];
    }
    const auto& order = minimal.nearest_first(to);
    std::for_each(order.rbegin(), order.rend() - 1, [&](int router) {
      for (const bool came_down : {false, true}) {
        const int here = state(router, came_down);
        if (sources[here] == 0) continue;
        steps[here] = best_step(minimal.ports(router, to), router, came_down, to,
                                [&](int link) { return pairs_on_link[link]; });
        const int link = wiring_->link_from(router, steps[here].port);
        pairs_on_link[link] += sources[here];
        sources[state_after(link)] += sources[here];
      }
    });
  }

  const Wiring* wiring_;
  Legs legs_;
  std::vector<std::vector<Step>> steps_;  // by destination and state
  int classes_ = 1;
};

ShortestRoutes with_fewest_classes(const Wiring& wiring) {
  const MinimalPorts minimal{wiring};
  if (!minimal.can_deadlock()) return {wiring, minimal, Legs(wiring.links(), Leg::kEarly)};
  const auto [centre, edge] = candidate_roots(wiring.graph);
  ShortestRoutes central{wiring, minimal, up_down_legs(wiring.graph, centre)};
  ShortestRoutes outlying{wiring, minimal, up_down_legs(wiring.graph, edge)};
  return std::move(outlying.classes() <= central.classes() ? outlying : central);
}

}  // namespace

FixedRouting shortest_routes(const Wiring& wiring) {
  const auto routes = std::make_shared<const ShortestRoutes>(with_fewest_classes(wiring));
  return {usual_algorithm(wiring.graph.shape()), routes->classes(),
          [routes](ElementPort input, int vc, NodeId to, VcRange range) {
            return (*routes)(input, vc, to, range);
          }};
}

}  // namespace weft::topo

// Chooses the algorithm that a Routing means on a given network.

#include "algorithm.hpp"

#include <fmt/core.h>

#include "minimal_ports.hpp"

namespace weft::topo {
namespace {

Algorithm random_minimal(const Wiring& wiring) {
  if (wiring.graph.shape() == Shape::kFolded) return random_ancestor(wiring);
  const auto is_long = [](int size) { return size > 1; };
  if (std::ranges::count_if(wiring.graph.dimensions(), is_long) > 1) return o1turn(wiring);
  return fixed(wiring);
}

Algorithm adaptive_minimal(const Wiring& wiring) {
  const auto minimal = std::make_shared<const MinimalPorts>(wiring);
  if (minimal->can_deadlock()) return duato(wiring);
  if (!minimal->offers_a_choice()) return fixed(wiring);
  const VcMask vcs = wiring.all_vcs().mask();
  return {RoutingAlgorithm::kShortestPath,
          delivering(wiring, [minimal, vcs](ElementPort input, int, NodeId destination) {
            return on_ports(minimal->ports(input.element.value, destination), vcs);
          })};
}

Algorithm custom(const Wiring& wiring, const RoutingFunction& function) {
  if (!function.outputs) throw InputError{"a custom routing needs a function or a route file"};
  if ((function.escape_vcs & ~wiring.all_vcs().mask()) != 0) {
    throw InputError{fmt::format("the routing escapes by vc {}, but a port has only vcs 0 to {}",
                                 std::bit_width(function.escape_vcs) - 1, wiring.vcs - 1)};
  }
  return {RoutingAlgorithm::kCustom, function.outputs, function.escape_vcs};
}

}  // namespace

Algorithm choose_algorithm(const Wiring& wiring, const RouterRouting& routing) {
  if (routing.function.outputs && routing.routing != Routing::kCustom) {
    throw InputError{fmt::format("a routing function needs Routing::kCustom, not {} routing",
                                 to_string(routing.routing))};
  }
  switch (routing.routing) {
    case Routing::kFixed:
      return fixed(wiring);
    case Routing::kRandom:
      return random_minimal(wiring);
    case Routing::kAdaptive:
      return adaptive_minimal(wiring);
    case Routing::kDimensionOrder:
      require_network(wiring, !wiring.graph.dimensions().empty(), routing.routing,
                      "a mesh, torus, ring, hypercube or flatfly");
      return fixed(wiring);
    case Routing::kO1Turn:
      return o1turn(wiring);
    case Routing::kValiant:
      return valiant(wiring);
    case Routing::kWestFirst:
      return west_first(wiring);
    case Routing::kOddEven:
      return odd_even(wiring);
    case Routing::kDuato:
      return duato(wiring);
    case Routing::kCustom:
      return custom(wiring, routing.function);
  }
  throw std::logic_error{"not a Routing"};
}

FixedRouting fixed_routing(const Wiring& wiring, int vcs) {
  if (!wiring.graph.dimensions().empty()) return dimension_order(wiring, false);
  if (wiring.graph.shape() == Shape::kDragonfly) return dragonfly_routing(wiring);
  return shortest_routes(wiring, vcs);
}

Algorithm fixed(const Wiring& wiring) {
  const FixedRouting routing = fixed_routing(wiring, wiring.vcs);
  const Outputs outputs = delivering(wiring, routing, wiring.all_vcs());
  return {.name = routing.name,
          .by_destination = outputs,
          .spread = {outputs},
          .vcs_to_break_cycles = routing.classes};
}

RoutingAlgorithm usual_algorithm(Shape shape) {
  switch (shape) {
    case Shape::kMatrix:
      return RoutingAlgorithm::kDirect;
    case Shape::kOneWay:
      return RoutingAlgorithm::kDestinationTag;
    case Shape::kGrid:
    case Shape::kTorus:
    case Shape::kFlatfly:
      return RoutingAlgorithm::kDimensionOrder;
    case Shape::kFolded:
    case Shape::kDragonfly:
    case Shape::kIrregular:
      return RoutingAlgorithm::kShortestPath;
  }
  throw std::logic_error{"not a Shape"};
}

void require_network(const Wiring& wiring, bool suits, Routing routing, std::string_view needed) {
  if (suits) return;
  throw InputError{fmt::format("{} routing needs {}, which {} is not; fixed suits every network",
                               to_string(routing), needed, wiring.graph.name())};
}

void require_vcs(const Wiring& wiring, Routing routing, int needed) {
  if (wiring.vcs >= needed) return;
  throw InputError{fmt::format("{} routing on {} needs at least {} virtual channels, and has {}",
                               to_string(routing), wiring.graph.name(), needed, wiring.vcs)};
}

}  // namespace weft::topo

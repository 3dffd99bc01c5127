// The routes of a topology, checked for reachability and deadlock.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "weft/topology/route_tables.hpp"
#include "weft/topology/topology.hpp"

namespace weft {

enum class Routing {
  kFixed,     // one route a pair
  kRandom,    // oblivious: the source draws one of the pair's routes for each packet
  kAdaptive,  // elements choose among outputs that share the rest of the route

  // These need routers. There, kFixed is the topology's usual deterministic routing.
  kDimensionOrder,
  kO1Turn,
  kValiant,
  kWestFirst,
  kOddEven,
  kDuato,   // minimal and adaptive, with escape channels
  kCustom,  // RouterRouting::function
};

Routing parse_routing(std::string_view name);  // throws InputError
std::string_view to_string(Routing routing);
Routing best_routing(const Topology& topology);

// What decides which paths a pair of nodes may take. Routing only chooses among those.
enum class RoutingAlgorithm {
  kDirect,          // a crossbar's one hop
  kDestinationTag,  // the one path through a one-way Omega network
  kDimensionOrder,  // along x, and then along y
  kShortestPath,
  kUpDown,  // up*/down*, for where the others could deadlock or do not connect

  // These run only on routers.
  kO1Turn,
  kValiant,
  kWestFirst,
  kOddEven,
  kDuato,
  kCustom,
};

std::string_view to_string(RoutingAlgorithm algorithm);

// The share of a source's packets that go to a destination.
using TrafficMatrix = std::function<double(NodeId source, NodeId destination)>;

// A byte for each element crossed: the mask of outputs that the packet may take there, or on a
// crossbar the number of the one output.
using Route = std::vector<std::uint8_t>;

// Half of the largest packet, so that a route always leaves room for a body.
inline constexpr int kMaxRouteElements = 512;

// Where a list of routes or paths stops. Only an anynet file can have more.
inline constexpr int kMaxListed = 1024;

// How a network of routers is routed.
struct RouterRouting {
  Routing routing = Routing::kFixed;
  RoutingFunction function{};   // for kCustom
  bool ordered = false;         // each pair keeps one path and one sequence of virtual channels
  bool allow_deadlock = false;  // accept a cycle of dependencies, so that a user can watch it
};

// The routes could deadlock: each of these channels can wait for the next, and the last for the
// first.
class DependencyCycleError : public InputError {
 public:
  DependencyCycleError(const std::string& what, std::vector<VirtualChannel> cycle)
      : InputError{what}, cycle_{std::move(cycle)} {}

  const std::vector<VirtualChannel>& cycle() const { return cycle_; }

 private:
  std::vector<VirtualChannel> cycle_;
};

// Immutable: copies share their data, and any thread may read it.
class Routes {
 public:
  // Throws InputError if a pair of nodes has no route, or the routes could deadlock.
  // With links to be `avoided`, a pair that they part is no error: its route is empty.
  Routes(const Topology& topology, Routing routing, const std::vector<LinkId>& avoided = {});
  // Only for routers. A cycle of dependencies throws DependencyCycleError.
  Routes(const Topology& topology, const RouterRouting& routing);

  const Topology& topology() const;
  const RouteTables* tables() const;  // what routers are loaded with; null for any other fabric

  bool connect(NodeId a, NodeId b) const;  // whether each has a route to the other

  // On routers this is the destination's number in two bytes, low first, which a gearbox reads.
  // `draw` is a uniform random number; it decides whatever the routing leaves to the source.
  Route route(NodeId source, NodeId destination, std::uint64_t draw = 0) const;

  // The distinct routes that route() can return, up to kMaxListed.
  std::vector<Route> alternatives(NodeId source, NodeId destination) const;

  RoutingAlgorithm algorithm() const;
  // The simplest Routing that gives these same routes: kFixed if no pair has a choice, and kRandom
  // if only sources do.
  Routing effective_routing() const;

  int longest() const;       // the most elements that any route crosses
  double mean_hops() const;  // elements crossed under uniform traffic, self traffic included

  // Each link's load, by LinkId, when every node offers uniform traffic at load 1 and the outputs
  // of a mask share it equally. No network accepts more than the reciprocal of the largest.
  std::vector<double> uniform_link_loads() const;

  // The share of what it can carry that the busiest link is offered when every node offers load 1,
  // allowing for long links' credits and the route byte that a packet loses at each element. Where
  // elements choose among outputs, this is a lower bound, which holds however well they choose.
  double busiest_link_load(const TrafficMatrix& traffic, int packet_bytes) const;

  // A turn is a way through an element, from an input to an output. This gives the mask of outputs
  // that some route takes from `input`. A crossbar forbids no turn, and throws std::logic_error.
  std::uint8_t permitted_turns(ElementPort input) const;

 private:
  struct Checked;
  std::shared_ptr<const Checked> checked_;
};

// The element outputs along each physical path that a route permits, up to kMaxListed paths.
// Throws InputError if one of them does not end at a node.
std::vector<std::vector<ElementPort>> paths(const Topology& topology, NodeId source,
                                            const Route& route);

}  // namespace weft

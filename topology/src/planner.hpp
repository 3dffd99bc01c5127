// Turns the shortest legal paths of any network into routes.
#pragma once

#include "graph.hpp"
#include "route_table.hpp"

namespace weft::topo {

// The result is unchecked. A pair with no legal path gets the empty tail.
RouteTable plan_routes(const Graph& graph, const Legs& legs, Routing routing);

}  // namespace weft::topo

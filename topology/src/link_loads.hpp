// How uniform traffic spreads over the links.
#pragma once

#include <vector>

#include "graph.hpp"
#include "route_table.hpp"

namespace weft::topo {

// See Routes::uniform_link_loads. The table must have passed trace_routes.
std::vector<double> uniform_link_loads(const Graph& graph, const RouteTable& table);

}  // namespace weft::topo

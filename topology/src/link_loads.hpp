// How traffic spreads over the links.
#pragma once

#include <vector>

#include "graph.hpp"
#include "route_table.hpp"

namespace weft::topo {

// See Routes::uniform_link_loads. The table must have passed trace_routes.
std::vector<double> uniform_link_loads(const Graph& graph, const RouteTable& table);

// See Routes::busiest_link_load. The same holds of the table.
double busiest_link_load(const Graph& graph, const RouteTable& table, const TrafficMatrix& traffic,
                         int packet_bytes);

}  // namespace weft::topo

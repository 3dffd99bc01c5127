// A drawing of a topology.
#pragma once

#include <string>
#include <vector>

#include "weft/topology/route_tables.hpp"
#include "weft/topology/topology.hpp"

namespace weft {

// Graphviz text for `dot -Tsvg`. A cable is coloured if either of its links is highlighted.
std::string to_dot(const Topology& topology, const std::vector<LinkId>& highlighted = {});

// The same, with an arrow and its virtual channel's number along each link of a dependency cycle.
std::string cycle_to_dot(const Topology& topology, const std::vector<VirtualChannel>& cycle);

}  // namespace weft

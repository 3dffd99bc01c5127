// A profile's two pictures, as SVG elements. `nodes` are those to show: in order, and at least one.
#pragma once

#include <string>
#include <vector>

#include "weft/sim/profile.hpp"

namespace weft::report {

// A stacked bar for each node.
std::string draw_times(const Profile& profile, const std::vector<NodeId>& nodes);

// A square for each pair, or on a large machine for each pair of runs of nodes.
std::string draw_traffic(const Profile& profile, const std::vector<NodeId>& nodes);

}  // namespace weft::report

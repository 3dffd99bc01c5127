// The service requests that make an adapter follow a set of routes.
#pragma once

#include <optional>
#include <vector>

#include "weft/host_driver/fault_manager.hpp"

namespace weft::faults {

// The words of the node's route table that differ from what it `holds`, or all if that is unknown.
// A peer that could not answer, or whose route is longer than `longest`, gets an empty one.
std::vector<ServiceRequest> route_loads(const Topology& topology, NodeId node, const Routes& routes,
                                        const std::optional<Routes>& holds, int longest);

}  // namespace weft::faults

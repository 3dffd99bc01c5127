// Adapters need each pair's packets to arrive in the order in which they were sent.
#pragma once

#include "weft/topology/routes.hpp"

namespace weft {

// Throws InputError if this routing cannot keep that order.
inline Routes routes_in_order(const Topology& topology, Routing routing) {
  if (topology.routers()) return {topology, RouterRouting{.routing = routing, .ordered = true}};
  if (routing != Routing::kAdaptive) return {topology, routing};
  throw InputError{"adaptive routes would reorder a pair's packets; choose from fixed, random"};
}

}  // namespace weft

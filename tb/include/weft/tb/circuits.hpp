// The routes that only the matrix switch takes. docs/crossbar.md describes them.
#pragma once

#include <vector>

#include "weft/topology/routes.hpp"

namespace weft {

// Keeps the circuit after this packet. The next to the same node needs no set-up.
inline Route holding_route(NodeId destination) {
  return {static_cast<std::uint8_t>(0x80 | destination.value)};
}

// Gives up a held circuit, and goes nowhere.
inline Route releasing_route() { return {0x41}; }

inline Route broadcast_route(const std::vector<NodeId>& destinations) {
  Route route(9);
  route[0] = 0x40;
  for (const NodeId node : destinations) route.at(1 + node.value / 8) |= 1U << node.value % 8;
  return route;
}

}  // namespace weft

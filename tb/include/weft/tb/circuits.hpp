// The routes that only the matrix switch takes. docs/crossbar.md describes them.
#pragma once

#include <vector>

#include "weft/firmware/crossbar_route.hpp"
#include "weft/topology/routes.hpp"

namespace weft {

// Keeps the circuit after this packet. The next to the same node needs no set-up.
inline Route holding_route(NodeId destination) {
  return {static_cast<std::uint8_t>(static_cast<int>(crossbar_route::Command::kHold) |
                                    destination.value)};
}

// Gives up a held circuit, and goes nowhere.
inline Route releasing_route() {
  return {static_cast<std::uint8_t>(crossbar_route::Command::kRelease)};
}

inline Route broadcast_route(const std::vector<NodeId>& destinations) {
  using Audience = crossbar_route::route::Audience;
  Route route(Audience::at(Audience::kEntries));
  route[0] = static_cast<std::uint8_t>(crossbar_route::Command::kBroadcast);
  for (const NodeId node : destinations)
    route.at(Audience::at(node.value / 8)) |= 1U << node.value % 8;
  return route;
}

}  // namespace weft

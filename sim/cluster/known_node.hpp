// Checks a node's number that a caller gave.
#pragma once

#include <fmt/core.h>

#include "weft/topology/topology.hpp"

namespace weft {

inline NodeId known_node(const Topology& topology, NodeId node) {
  if (node.value >= 0 && node.value < topology.nodes()) return node;
  throw InputError{fmt::format("there is no node {}: {} has nodes 0 to {}", node.value,
                               topology.name(), topology.nodes() - 1)};
}

}  // namespace weft

// Up*/down* routing, which is free of deadlock on any connected network of two-way cables.
#pragma once

#include <vector>

#include "graph.hpp"

namespace weft::topo {

inline constexpr int kUnreachable = -1;

// The fewest links from one element to each of the others.
std::vector<int> hops_from(const Graph& graph, int element);

// Links towards the most central element are early, and the others late.
Legs up_down_legs(const Graph& graph);

}  // namespace weft::topo

// The networks that a spec can name. Topology::parse checks the sizes.
#pragma once

#include <string>

#include "graph.hpp"

namespace weft::topo {

Graph make_sp2(int nodes);
Graph make_fattree(int nodes);
Graph make_omega(int nodes);
Graph make_crossbar(int nodes);
Graph make_mesh(int columns, int rows);

// These are only for routers.
Graph make_grid(std::string name, Shape shape, const std::vector<int>& sizes, int concentration);
Graph make_dragonfly(int nodes_a_router);
Graph make_kary_tree(int arity, int stages);
Graph make_fly(int arity, int stages);

// With no `routers`, a network that is too large for elements gets the default ones.
// Throws InputError, naming the file and line.
Graph read_anynet(const std::string& path, const std::optional<RouterOptions>& routers);

constexpr int divide_rounding_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

constexpr int power(int base, int exponent) {
  return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

}  // namespace weft::topo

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

// Throws InputError, naming the file and line.
Graph read_anynet(const std::string& path);

constexpr int divide_rounding_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

}  // namespace weft::topo

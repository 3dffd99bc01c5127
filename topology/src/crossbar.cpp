// The matrix switch: one element, with node n on port n.

#include <fmt/core.h>

#include "families.hpp"

namespace weft::topo {

Graph make_crossbar(int nodes) {
  Graph graph{fmt::format("crossbar:{}", nodes), Shape::kMatrix, nodes};
  const int matrix = graph.add_element({});
  for (int node = 0; node < nodes; ++node) graph.add_cable(NodeId{node}, port_of(matrix, node));
  return graph;
}

}  // namespace weft::topo

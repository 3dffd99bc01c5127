// The 4-ary n-tree, without the subtrees that would hold no node.

#include <fmt/core.h>

#include "families.hpp"

namespace weft::topo {
namespace {

// One stage: `width` consecutive elements at the top of each of its subtrees.
struct Level {
  int stage;
  int first_element;
  int subtrees;
  int width;

  int element(int subtree, int position) const {
    return first_element + subtree * width + position;
  }
};

Level add_level(Graph& graph, int stage, int subtrees, int width) {
  const Level level{stage, graph.elements(), subtrees, width};
  for (int i = 0; i < subtrees * width; ++i) graph.add_element({.row = stage});
  return level;
}

Level add_level_above(Graph& graph, const Level& below) {
  // Roots over just two subtrees would be half empty: use half as many, with doubled cables.
  const int cables_each = below.subtrees == 2 ? 2 : 1;
  const Level above = add_level(graph, below.stage + 1, divide_rounding_up(below.subtrees, kArity),
                                below.width * kArity / cables_each);
  for (int subtree = 0; subtree < below.subtrees; ++subtree) {
    for (int position = 0; position < below.width; ++position) {
      for (int up = 0; up < kArity; ++up) {
        const int parent =
            above.element(subtree / kArity, position + up / cables_each * below.width);
        const int down = subtree % kArity * cables_each + up % cables_each;
        graph.add_cable(port_of(below.element(subtree, position), kArity + up),
                        port_of(parent, down));
      }
    }
  }
  return above;
}

}  // namespace

Graph make_fattree(int nodes) {
  Graph graph{fmt::format("fattree:{}", nodes), Shape::kFolded, nodes};
  Level level = add_level(graph, 0, divide_rounding_up(nodes, kArity), 1);
  for (int node = 0; node < nodes; ++node) {
    graph.add_cable(NodeId{node}, port_of(node / kArity, node % kArity));
  }
  while (level.subtrees > 1) level = add_level_above(graph, level);
  return graph;
}

}  // namespace weft::topo

// Where the parts of a generated network go in a picture, in points with y upwards.
//
// Graphviz's own ranking would reorder the nodes and hide the regular structure.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "graph.hpp"

namespace weft::topo {

inline constexpr double kNodeDiameter = 24;
inline constexpr double kElementWidth = 64;
inline constexpr double kElementHeight = 26;

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  Point low;
  Point high;
};

using Curve = std::array<Point, 4>;  // the control points of a cubic Bezier

class Layout {
 public:
  explicit Layout(const Graph& graph);  // of any shape but kIrregular

  Point element(int element) const { return elements_[element]; }
  double element_width() const;
  Point sender(NodeId node) const;
  Point receiver(NodeId node) const;  // apart from the sender only in a one-way network
  Curve curve(const Link& link) const;
  std::map<int, Box> boards() const;

 private:
  void place_grid(const std::vector<std::vector<int>>& rows);
  void place_stages(const std::vector<std::vector<int>>& rows);
  Point socket(ElementPort port) const;

  // An element has the first half of its ports below it, and the rest above.
  int ports_on_a_side() const { return (graph_.ports() + 1) / 2; }
  int side(PortId port) const { return port.value < ports_on_a_side() ? -1 : 1; }
  double offset(PortId port) const;  // from the middle of its side, in ports

  const Graph& graph_;
  std::vector<Point> elements_;
  double stage_gap_ = 0;
};

}  // namespace weft::topo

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

Curve first_part(const Curve& curve, double part);  // `part` is from 0 to 1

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
  enum class Style { kStages, kGrid, kCircle };

  void place_grid();
  void place_cube();
  void place_circle();
  void place_stages();
  int concentration() const { return graph_.nodes() / graph_.elements(); }
  double fan_radius() const;  // from a router to its nodes, in a grid or a circle
  Point socket(ElementPort port, bool is_output) const;
  Curve grid_curve(int from, int to) const;
  Curve circle_curve(int from, int to) const;

  // In stages, an element has the first half of its ports below it, and the rest above. In a
  // one-way network it has its inputs below.
  int side(PortId port, bool is_output) const;
  double offset(PortId port) const;  // from the middle of its side, in ports

  const Graph& graph_;
  std::vector<Point> elements_;
  Style style_ = Style::kStages;
  int ports_on_a_side_ = 0;
  double pitch_ = 0;  // between stages, or between neighbours in a grid
};

}  // namespace weft::topo

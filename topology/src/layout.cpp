#include "layout.hpp"

#include <algorithm>
#include <cmath>

namespace weft::topo {
namespace {

constexpr double kNodePitch = 30;
constexpr double kNodeGap = 64;  // between a node and its element
constexpr double kStagePitch = (kArity + 0.5) * kNodePitch;
constexpr double kMinStageGap = 100;
constexpr double kGridPitch = 104;
constexpr double kBoardMargin = 28;

}  // namespace

Layout::Layout(const Graph& graph) : graph_{graph}, elements_(graph.elements()) {
  std::vector<std::vector<int>> rows;
  for (int element = 0; element < graph.elements(); ++element) {
    const int row = graph.place(element).row;
    if (row >= std::ssize(rows)) rows.resize(row + 1);
    rows[row].push_back(element);
  }
  if (graph.shape() == Shape::kGrid) {
    place_grid(rows);
  } else {
    place_stages(rows);
  }
}

void Layout::place_grid(const std::vector<std::vector<int>>& rows) {
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      elements_[rows[y][x]] = {x * kGridPitch, y * kGridPitch};
    }
  }
}

void Layout::place_stages(const std::vector<std::vector<int>>& rows) {
  double width = 0;
  for (const auto& row : rows) width = std::max(width, row.size() * kStagePitch);
  stage_gap_ = std::max(kMinStageGap, width / 12);  // keeps long cables from lying flat
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      elements_[rows[y][x]] = {(x + 0.5) * width / rows[y].size(), y * stage_gap_};
    }
  }
}

double Layout::element_width() const {
  return graph_.shape() == Shape::kMatrix ? ports_on_a_side() * kNodePitch : kElementWidth;
}

double Layout::offset(PortId port) const {
  return port.value % ports_on_a_side() - (ports_on_a_side() - 1) / 2.0;
}

Point Layout::sender(NodeId node) const {
  if (graph_.shape() == Shape::kOneWay) return {receiver(node).x, -stage_gap_};
  const auto [element, port] = graph_.entry(node);
  const Point centre = elements_[element.value];
  if (graph_.shape() == Shape::kGrid) {
    return {centre.x + 0.4 * kGridPitch, centre.y - 0.4 * kGridPitch};
  }
  return {centre.x + offset(port) * kNodePitch, centre.y + side(port) * kNodeGap};
}

Point Layout::receiver(NodeId node) const {
  if (graph_.shape() != Shape::kOneWay) return sender(node);
  const auto [element, port] = graph_.exit(node);
  const Point centre = elements_[element.value];
  return {centre.x + offset(port) * kNodePitch, centre.y + kNodeGap};
}

Point Layout::socket(ElementPort port) const {
  const Point centre = elements_[port.element.value];
  if (graph_.shape() == Shape::kGrid) return centre;
  return {centre.x + offset(port.port) * element_width() / ports_on_a_side(),
          centre.y + side(port.port) * kElementHeight / 2};
}

Curve Layout::curve(const Link& link) const {
  const auto* output = std::get_if<ElementPort>(&link.from);
  const auto* input = std::get_if<ElementPort>(&link.to);
  Point from = output ? socket(*output) : sender(std::get<NodeId>(link.from));
  if (!output && graph_.shape() == Shape::kOneWay) from.y += kNodeDiameter / 2;
  const Point to = input ? socket(*input) : receiver(std::get<NodeId>(link.to));
  if (graph_.shape() == Shape::kGrid || from.y != to.y) return {from, from, to, to};
  // A cable within a stage arches over the elements between its ends.
  const double top = from.y + kBoardMargin + std::abs(to.x - from.x) / 5;
  return {from, {from.x, top}, {to.x, top}, to};
}

std::map<int, Box> Layout::boards() const {
  std::map<int, Box> boxes;
  for (int element = 0; element < graph_.elements(); ++element) {
    const auto board = graph_.place(element).board;
    if (!board) continue;
    const auto [x, y] = elements_[element];
    const Point reach{kElementWidth / 2 + kBoardMargin, kElementHeight / 2 + kBoardMargin / 2};
    // A board's first element is at its lower left, and its last at its upper right.
    Box& box = boxes.try_emplace(*board, Box{{x - reach.x, y - reach.y}, {}}).first->second;
    box.high = {x + reach.x, y + reach.y};
  }
  return boxes;
}

}  // namespace weft::topo

#include "layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace weft::topo {
namespace {

constexpr double kNodePitch = 30;
constexpr double kNodeGap = 64;  // between a node and its element
constexpr double kMinStageGap = 100;
constexpr double kGridPitch = 104;
constexpr double kBoardMargin = 28;
constexpr double kRouterWidth = 44;
constexpr double kRoomForArcs = 72;
constexpr double kFanAngle = 1;  // in radians, over which a router's nodes are spread

Point between(Point a, Point b, double part) {
  return {std::lerp(a.x, b.x, part), std::lerp(a.y, b.y, part)};
}

Point towards(Point from, double angle, double distance) {
  return {from.x + distance * std::cos(angle), from.y + distance * std::sin(angle)};
}

}  // namespace

// De Casteljau's construction.
Curve first_part(const Curve& curve, double part) {
  Curve result = curve;
  for (int round = 1; round < 4; ++round) {
    for (int i = 3; i >= round; --i) result[i] = between(result[i - 1], result[i], part);
  }
  return result;
}

Layout::Layout(const Graph& graph) : graph_{graph}, elements_(graph.elements()) {
  const auto& sizes = graph.dimensions();
  const bool is_one_row = !sizes.empty() && std::ranges::max(sizes) == graph.elements();
  const bool is_round = is_one_row && graph.shape() != Shape::kGrid && graph.elements() > 2;
  if (is_round || graph.shape() == Shape::kDragonfly) {
    place_circle();
  } else if (sizes.size() == 3) {
    place_cube();
  } else if (!sizes.empty()) {
    place_grid();
  } else {
    place_stages();
  }
}

// The first two dimensions make a plane. Planes repeat to the right along the third dimension, and
// upwards along the fourth, and so on.
void Layout::place_grid() {
  style_ = Style::kGrid;
  pitch_ = graph_.routers() ? fan_radius() + kRoomForArcs : kGridPitch;
  const auto& sizes = graph_.dimensions();
  for (int element = 0; element < graph_.elements(); ++element) {
    std::array position{0.0, 0.0};
    std::array step{pitch_, pitch_};
    for (int d = 0, rest = element; d < std::ssize(sizes); rest /= sizes[d++]) {
      position[d % 2] += rest % sizes[d] * step[d % 2];
      step[d % 2] = sizes[d] * step[d % 2] + pitch_ / 2;
    }
    elements_[element] = {position[0], position[1]};
  }
}

// An oblique projection, in which the third dimension runs up and to the right.
void Layout::place_cube() {
  style_ = Style::kGrid;
  pitch_ = fan_radius() + kRoomForArcs;
  const auto& sizes = graph_.dimensions();
  const double cell = (sizes[2] + 0.5) * pitch_;
  for (int router = 0; router < graph_.elements(); ++router) {
    const int x = router % sizes[0];
    const int y = router / sizes[0] % sizes[1];
    const int z = router / (sizes[0] * sizes[1]);
    elements_[router] = {x * cell + z * pitch_, y * cell + z * pitch_};
  }
}

// Routers go clockwise from the top, with an empty place after each group of a dragonfly.
void Layout::place_circle() {
  style_ = Style::kCircle;
  const auto slot = [&](int router) { return router + graph_.place(router).board.value_or(0); };
  const int slots = slot(graph_.elements() - 1) + (graph_.place(0).board ? 2 : 1);
  const double spacing = std::max(2 * kRouterWidth, concentration() * kNodePitch);
  const double radius = spacing / (2 * std::sin(std::numbers::pi / slots));
  for (int router = 0; router < graph_.elements(); ++router) {
    elements_[router] = towards({}, std::numbers::pi * (0.5 - 2.0 * slot(router) / slots), radius);
  }
}

void Layout::place_stages() {
  std::vector<std::vector<int>> rows;
  for (int element = 0; element < graph_.elements(); ++element) {
    const int row = graph_.place(element).row;
    if (row >= std::ssize(rows)) rows.resize(row + 1);
    rows[row].push_back(element);
  }
  ports_on_a_side_ = graph_.shape() == Shape::kOneWay
                         ? graph_.nodes() / static_cast<int>(rows[0].size())
                         : (graph_.ports() + 1) / 2;
  const double element_pitch = ((graph_.routers() ? ports_on_a_side_ : kArity) + 0.5) * kNodePitch;
  double width = 0;
  for (const auto& row : rows) width = std::max(width, row.size() * element_pitch);
  pitch_ = std::max(kMinStageGap, width / 12);  // keeps long cables from lying flat
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      elements_[rows[y][x]] = {(x + 0.5) * width / rows[y].size(), y * pitch_};
    }
  }
}

double Layout::element_width() const {
  if (graph_.shape() == Shape::kMatrix) return ports_on_a_side_ * kNodePitch;
  if (!graph_.routers()) return kElementWidth;
  return std::max(kRouterWidth, ports_on_a_side_ * kElementWidth / kArity);
}

double Layout::fan_radius() const {
  return std::max(0.4 * std::numbers::sqrt2 * kGridPitch,
                  (concentration() - 1) * kNodePitch / kFanAngle);
}

int Layout::side(PortId port, bool is_output) const {
  const bool is_above =
      graph_.shape() == Shape::kOneWay ? is_output : port.value >= ports_on_a_side_;
  return is_above ? 1 : -1;
}

double Layout::offset(PortId port) const {
  return port.value % ports_on_a_side_ - (ports_on_a_side_ - 1) / 2.0;
}

Point Layout::sender(NodeId node) const {
  if (graph_.shape() == Shape::kOneWay) return {receiver(node).x, -pitch_};
  const auto [element, port] = graph_.entry(node);
  const Point centre = elements_[element.value];
  if (style_ == Style::kStages) {
    return {centre.x + offset(port) * kNodePitch, centre.y + side(port, false) * kNodeGap};
  }
  const double outwards =
      style_ == Style::kCircle ? std::atan2(centre.y, centre.x) : -std::numbers::pi / 4;
  const double from_middle = port.value - (concentration() - 1) / 2.0;
  return towards(centre, outwards - from_middle * kNodePitch / fan_radius(), fan_radius());
}

Point Layout::receiver(NodeId node) const {
  if (graph_.shape() != Shape::kOneWay) return sender(node);
  const auto [element, port] = graph_.exit(node);
  const Point centre = elements_[element.value];
  return {centre.x + offset(port) * kNodePitch, centre.y + kNodeGap};
}

Point Layout::socket(ElementPort port, bool is_output) const {
  const Point centre = elements_[port.element.value];
  if (style_ != Style::kStages) return centre;
  return {centre.x + offset(port.port) * element_width() / ports_on_a_side_,
          centre.y + side(port.port, is_output) * kElementHeight / 2};
}

Curve Layout::curve(const Link& link) const {
  const auto* output = std::get_if<ElementPort>(&link.from);
  const auto* input = std::get_if<ElementPort>(&link.to);
  Point from = output ? socket(*output, true) : sender(std::get<NodeId>(link.from));
  if (!output && graph_.shape() == Shape::kOneWay) from.y += kNodeDiameter / 2;
  const Point to = input ? socket(*input, false) : receiver(std::get<NodeId>(link.to));
  if (!output || !input) return {from, from, to, to};
  if (style_ == Style::kGrid) return grid_curve(output->element.value, input->element.value);
  if (style_ == Style::kCircle) return circle_curve(output->element.value, input->element.value);
  if (from.y != to.y) return {from, from, to, to};
  // A cable within a stage arches over the elements between its ends.
  const double top = from.y + kBoardMargin + std::abs(to.x - from.x) / 5;
  return {from, {from.x, top}, {to.x, top}, to};
}

// A cable that passes other routers arches above its row, or to the left of its column.
Curve Layout::grid_curve(int from, int to) const {
  const Point a = elements_[from];
  const Point b = elements_[to];
  const auto& sizes = graph_.dimensions();
  int dimension = 0;
  int steps = std::abs(to - from);
  while (steps % sizes[dimension] == 0) steps /= sizes[dimension++];
  if (steps == 1 && (dimension < 2 || sizes.size() == 3)) return {a, a, b, b};
  const double height = 32 + 14 * std::log2(std::hypot(b.x - a.x, b.y - a.y) / pitch_);
  const Point bend{a.y == b.y ? 0 : -height, a.x == b.x ? 0 : height};
  return {a, {a.x + bend.x, a.y + bend.y}, {b.x + bend.x, b.y + bend.y}, b};
}

// A dragonfly's cables bow inwards, the longer the further, to keep clear of the routers between.
Curve Layout::circle_curve(int from, int to) const {
  const Point a = elements_[from];
  const Point b = elements_[to];
  const auto group = graph_.place(from).board;
  const bool is_local = group == graph_.place(to).board;
  if (!group || (is_local && std::abs(from - to) == 1)) return {a, a, b, b};
  const double chord = std::hypot(b.x - a.x, b.y - a.y) / std::hypot(a.x, a.y);
  const double pull = is_local ? 0.4 * chord : 0.55;
  return {a, between(a, {}, pull), between(b, {}, pull), b};
}

std::map<int, Box> Layout::boards() const {
  std::map<int, Box> boxes;
  if (style_ != Style::kStages) return boxes;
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

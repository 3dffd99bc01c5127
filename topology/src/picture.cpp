#include "weft/topology/picture.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "layout.hpp"

namespace weft {
namespace {

using topo::Point;
using topo::Shape;

constexpr double kPointsPerInch = 72;
constexpr std::size_t kMaxLinksToBend = 400;  // steering thousands round elements takes minutes

constexpr std::string_view kDefaults = R"(fontname=Helvetica; pad=0.2; outputorder=edgesfirst;
  node [fontname=Helvetica, style=filled, color="#495057", fixedsize=true];
  edge [fontname=Helvetica, fontsize=10, color="#9aa3ad"];)";
constexpr std::string_view kBoardStyle = R"(style=filled; color="#eef0f2"; fontsize=11;)";
constexpr std::string_view kHighlightStyle = R"(, color="#d9480f", penwidth=2.5)";

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    if (c == '&') {
      result += "&amp;";  // Graphviz reads entities even in plain labels
    } else {
      result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return result;
}

std::string text_of(Point point) { return fmt::format("{:.0f},{:.0f}", point.x, point.y); }

class Picture {
 public:
  Picture(const topo::Graph& graph, const std::vector<LinkId>& highlighted)
      : graph_{graph}, highlighted_{highlighted.begin(), highlighted.end()} {
    if (graph.shape() != Shape::kIrregular && !graph.routers()) layout_.emplace(graph);
  }

  std::string draw() && {
    // `dot` honours the layout attribute: nop2 keeps the positions given, and neato finds some.
    line(layout_ ? "layout=nop2;" : "layout=neato; overlap=scale; edge [len=1.6];");
    if (!layout_ && graph_.links().size() <= kMaxLinksToBend) line("splines=true;");
    line(kDefaults);
    draw_nodes();
    draw_elements();
    if (layout_) draw_boards();
    for (LinkId id; id.value < std::ssize(graph_.links()); ++id.value) draw_cable(id);
    line(fmt::format(R"(label="{}{}";)", escaped(graph_.name()),
                     is_one_way() ? " (packets travel upwards)" : ""));
    return "graph weft {\n" + text_ + "}\n";
  }

 private:
  bool is_one_way() const { return graph_.shape() == Shape::kOneWay; }
  void line(std::string_view statement) { text_ += fmt::format("  {}\n", statement); }
  static std::string at(Point point) { return fmt::format(R"(, pos="{}")", text_of(point)); }

  void draw_nodes() {
    line(fmt::format("node [shape=circle, width={:.2f}, fontsize=9, fillcolor=white];",
                     topo::kNodeDiameter / kPointsPerInch));
    for (NodeId node; node.value < graph_.nodes(); ++node.value) {
      line(fmt::format("n{0} [label={0}{1}];", node.value,
                       layout_ ? at(layout_->sender(node)) : ""));
      if (is_one_way()) {
        line(fmt::format("r{0} [label={0}{1}];", node.value, at(layout_->receiver(node))));
      }
    }
  }

  void draw_elements() {
    const double width = layout_ ? layout_->element_width() : topo::kElementWidth;
    line(fmt::format(
        R"(node [shape=box, width={:.2f}, height={:.2f}, fontsize=10, fillcolor="#d0e2f7"];)",
        width / kPointsPerInch, topo::kElementHeight / kPointsPerInch));
    for (int element = 0; element < graph_.elements(); ++element) {
      const int router = graph_.place(element).router.value_or(element);
      const std::string alias = router == element ? "" : fmt::format("\\nrouter {}", router);
      line(fmt::format(R"(e{0} [label="e{0}{1}"{2}];)", element, alias,
                       layout_ ? at(layout_->element(element)) : ", fixedsize=false"));
    }
  }

  void draw_boards() {
    for (const auto& [board, box] : layout_->boards()) {
      std::string members;
      for (int element = 0; element < graph_.elements(); ++element) {
        if (graph_.place(element).board == board) members += fmt::format(" e{};", element);
      }
      // No cable passes between the lower two elements on the left.
      const Point title{box.low.x + 2 * topo::kElementWidth, box.low.y + topo::kElementHeight};
      line(fmt::format(
          R"(subgraph cluster_{0} {{ label="board {0}"; bb="{1},{2}"; lp="{3}"; {4}{5} }})", board,
          text_of(box.low), text_of(box.high), text_of(title), kBoardStyle, members));
    }
  }

  static std::string vertex(const LinkEnd& end, char node_prefix) {
    const auto* node = std::get_if<NodeId>(&end);
    return node ? fmt::format("{}{}", node_prefix, node->value)
                : fmt::format("e{}", std::get<ElementPort>(end).element.value);
  }

  // Each direction's extra delay is written at the end that it leaves from.
  static std::string delay_label(std::string_view end, const Link& link) {
    if (link.extra_delay == Cycles{0}) return "";
    return fmt::format(R"(, {}label="+{}")", end, link.extra_delay.value);
  }

  void draw_cable(LinkId id) {
    const Link& link = graph_.link(id);
    const LinkId back = is_one_way() ? id : graph_.link_from(link.to).value();
    if (back < id) return;
    std::string style =
        fmt::format(R"(tooltip="{} to {}")", to_string(link.from), to_string(link.to));
    if (layout_) {
      const topo::Curve curve = layout_->curve(link);
      style += fmt::format(R"(, pos="{} {} {} {}")", text_of(curve[0]), text_of(curve[1]),
                           text_of(curve[2]), text_of(curve[3]));
    }
    style += delay_label("tail", link) + delay_label("head", graph_.link(back));
    if (highlighted_.contains(id) || highlighted_.contains(back)) style += kHighlightStyle;
    line(fmt::format("{} -- {} [{}];", vertex(link.from, 'n'),
                     vertex(link.to, is_one_way() ? 'r' : 'n'), style));
  }

  const topo::Graph& graph_;
  std::set<LinkId> highlighted_;
  std::optional<topo::Layout> layout_;
  std::string text_;
};

}  // namespace

std::string to_dot(const Topology& topology, const std::vector<LinkId>& highlighted) {
  return Picture{graph_of(topology), highlighted}.draw();
}

}  // namespace weft

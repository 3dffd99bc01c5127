#include "weft/topology/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "graph.hpp"

namespace weft {
namespace {

using topo::Shape;

constexpr std::string_view kHighlight = R"(color="#d9480f", penwidth=2.5)";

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

class Picture {
 public:
  Picture(const topo::Graph& graph, const std::vector<LinkId>& highlighted)
      : graph_{graph}, highlighted_{highlighted.begin(), highlighted.end()} {}

  std::string draw() && {
    line("digraph weft {");
    draw_settings();
    draw_nodes();
    draw_elements();
    for (int id = 0; id < std::ssize(graph_.links()); ++id) draw_link(LinkId{id});
    line("}");
    return std::move(text_);
  }

 private:
  bool is(Shape shape) const { return graph_.shape() == shape; }
  void line(const std::string& statement) { text_ += statement + '\n'; }

  void draw_settings() {
    line(fmt::format(R"(label="{}"; labelloc=t; fontname=Helvetica;)", escaped(graph_.name())));
    line(
        R"(node [fontname=Helvetica, fontsize=11, shape=box, style=filled, fillcolor="#dbe7f5"];)");
    line(R"(edge [fontname=Helvetica, fontsize=10, color="#868e96", dir=none];)");
  }

  void draw_nodes() {
    for (int node = 0; node < graph_.nodes(); ++node) {
      line(fmt::format(R"(n{0} [label="{0}", shape=circle];)", node));
    }
  }

  void draw_elements() {
    for (int element = 0; element < graph_.elements(); ++element)
      line(fmt::format("e{};", element));
  }

  std::string vertex(const LinkEnd& end) const {
    if (const auto* node = std::get_if<NodeId>(&end)) return fmt::format("n{}", node->value);
    return fmt::format("e{}", std::get<ElementPort>(end).element.value);
  }

  void draw_link(LinkId id) {
    const Link& link = graph_.link(id);
    const auto back = is(Shape::kOneWay) ? std::nullopt : graph_.link_from(link.to);
    if (back && *back < id) return;
    const bool is_lit = highlighted_.contains(id) || (back && highlighted_.contains(*back));
    line(fmt::format("{} -> {} [{}];", vertex(link.from), vertex(link.to),
                     is_lit ? kHighlight : ""));
  }

  const topo::Graph& graph_;
  std::set<LinkId> highlighted_;
  std::string text_;
};

}  // namespace

std::string to_dot(const Topology& topology, const std::vector<LinkId>& highlighted) {
  return Picture{graph_of(topology), highlighted}.draw();
}

}  // namespace weft

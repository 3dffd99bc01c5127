#include "weft/topology/topology.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <utility>

#include "families.hpp"
#include "text.hpp"

namespace weft {
namespace {

using topo::Graph;
using topo::number_between;

struct Family {
  std::string_view name;
  std::string_view form;
  std::string_view sizes;
  std::optional<Graph> (*make)(std::string_view size);  // empty if the size is not valid
};

template <Graph (*make)(int), int kMost = kMaxNodes>
std::optional<Graph> of_any_size(std::string_view size) {
  const auto nodes = number_between(size, 2, kMost);
  if (!nodes) return std::nullopt;
  return make(*nodes);
}

std::optional<Graph> omega_of_size(std::string_view size) {
  for (int nodes = topo::kArity; nodes <= kMaxNodes; nodes *= topo::kArity) {
    if (number_between(size, nodes, nodes)) return topo::make_omega(nodes);
  }
  return std::nullopt;
}

std::optional<Graph> mesh_of_size(std::string_view size) {
  const auto cross = size.find('x');
  if (cross == std::string_view::npos) return std::nullopt;
  const int columns = number_between(size.substr(0, cross), 1, kMaxNodes).value_or(0);
  const int rows = number_between(size.substr(cross + 1), 1, kMaxNodes).value_or(0);
  if (columns * rows < 2 || columns * rows > kMaxNodes) return std::nullopt;
  return topo::make_mesh(columns, rows);
}

constexpr std::array kFamilies{
    Family{"sp2", "sp2:N", "N from 2 to 512", of_any_size<topo::make_sp2>},
    Family{"fattree", "fattree:N", "N from 2 to 512", of_any_size<topo::make_fattree>},
    Family{"omega", "omega:N", "N = 4, 16, 64 or 256", omega_of_size},
    Family{"crossbar", "crossbar:N", "N from 2 to 62",
           of_any_size<topo::make_crossbar, kMaxCrossbarPorts>},
    Family{"mesh", "mesh:XxY", "X times Y from 2 to 512", mesh_of_size},
};

std::string valid_choices() {
  std::string choices;
  for (const Family& family : kFamilies) choices += fmt::format("{}, ", family.form);
  return choices + "or the path of an anynet file";
}

Graph build(std::string_view spec) {
  const std::string lower = topo::lower_case(spec);
  const auto colon = lower.find(':');
  const bool has_size = colon != std::string::npos;
  const std::string name = lower.substr(0, colon);
  std::error_code ignored;
  const bool is_file = std::filesystem::exists(spec, ignored);

  for (const Family& family : kFamilies) {
    if (family.name != name || (is_file && !has_size)) continue;
    if (auto graph = family.make(has_size ? lower.substr(colon + 1) : "")) return std::move(*graph);
    throw InputError{
        fmt::format("bad topology '{}': use {} with {}", spec, family.form, family.sizes)};
  }
  if (is_file) return topo::read_anynet(std::string{spec});

  const bool looks_like_path = name.find_first_of("/.") != std::string::npos;
  if (has_size && !looks_like_path) {
    throw InputError{fmt::format("unknown topology '{}': choose {}", spec, valid_choices())};
  }
  throw InputError{fmt::format("no topology or file named '{}': choose {}", spec, valid_choices())};
}

}  // namespace

std::string to_string(const LinkEnd& end) {
  if (const auto* node = std::get_if<NodeId>(&end)) return fmt::format("node {}", node->value);
  const auto [element, port] = std::get<ElementPort>(end);
  return fmt::format("element {} port {}", element.value, port.value);
}

Topology Topology::parse(std::string_view spec) { return Topology{build(spec)}; }

Topology::Topology(Graph graph) : graph_{std::make_shared<const Graph>(std::move(graph))} {}

const Graph& graph_of(const Topology& topology) { return *topology.graph_; }

const std::string& Topology::name() const { return graph_->name(); }

Fabric Topology::fabric() const { return graph_->fabric(); }

int Topology::nodes() const { return graph_->nodes(); }

int Topology::elements() const { return graph_->elements(); }

int Topology::ports() const { return graph_->ports(); }

const std::vector<Link>& Topology::links() const { return graph_->links(); }

std::optional<LinkId> Topology::link_from(const LinkEnd& end) const {
  return graph_->link_from(end);
}

std::optional<LinkId> Topology::link_to(const LinkEnd& end) const { return graph_->link_to(end); }

}  // namespace weft

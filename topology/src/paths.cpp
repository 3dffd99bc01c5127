// Expands a route into the physical paths that it permits.

#include <fmt/core.h>

#include <utility>

#include "graph.hpp"
#include "weft/topology/routes.hpp"

namespace weft {
namespace {

using Path = std::vector<ElementPort>;

class PathLister {
 public:
  PathLister(const topo::Graph& graph, const Route& route) : graph_{graph}, route_{route} {}

  std::vector<Path> list(NodeId source) && {
    graph_.require(source);
    leave(source);
    return std::move(found_);
  }

 private:
  [[noreturn]] void fail(const LinkEnd& end) const {
    throw InputError{fmt::format("the route does not fit {} at {}", graph_.name(), to_string(end))};
  }

  void leave(const LinkEnd& from) {
    const auto link = graph_.link_from(from);
    if (!link) fail(from);
    const LinkEnd& end = graph_.link(*link).to;
    const auto* input = std::get_if<ElementPort>(&end);
    if (path_.size() == route_.size()) {
      if (input != nullptr) fail(end);
      found_.push_back(path_);
      return;
    }
    const topo::PortSet outputs = graph_.outputs_of(route_[path_.size()]);
    if (input == nullptr || outputs == 0) fail(end);
    for (int port = 0; port < graph_.ports() && found_.size() < kMaxListed; ++port) {
      if (!topo::has_port(outputs, port)) continue;
      path_.push_back({input->element, PortId{port}});
      leave(path_.back());
      path_.pop_back();
    }
  }

  const topo::Graph& graph_;
  const Route& route_;
  Path path_;
  std::vector<Path> found_;
};

}  // namespace

std::vector<Path> paths(const Topology& topology, NodeId source, const Route& route) {
  if (topology.routers()) {
    throw InputError{"a route through routers names no path: ask RouteTables::paths"};
  }
  return PathLister{graph_of(topology), route}.list(source);
}

}  // namespace weft

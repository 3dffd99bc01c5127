#include "spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>

#include "families.hpp"
#include "grid.hpp"
#include "text.hpp"

namespace weft::topo {
namespace {

// A spec that names a family, such as mesh:4x4.
struct Request {
  std::string name;        // with its numbers tidied
  std::vector<int> sizes;  // not empty, and each from 1 to kMaxRouterNodes
  std::optional<RouterOptions> routers;

  int only_size() const { return sizes.size() == 1 ? sizes[0] : 0; }
};

using Made = std::optional<Graph>;  // empty if the sizes are not valid

// Stops just past the limit, so that it cannot overflow.
int product(const std::vector<int>& factors) {
  int result = 1;
  for (const int factor : factors) result = std::min(result * factor, kMaxRouterNodes + 1);
  return result;
}

Graph of_routers(Graph graph, const Request& request) {
  graph.use_routers(request.routers.value_or(RouterOptions{}));
  return graph;
}

Made grid_of(const Request& request, Shape shape, const std::vector<int>& sizes) {
  const int concentration = request.routers.value_or(RouterOptions{}).concentration;
  const int nodes = product(sizes) * concentration;
  if (nodes < 2 || product(sizes) > kMaxRouterNodes) return std::nullopt;
  if (nodes > kMaxRouterNodes) {
    throw InputError{fmt::format("{} with concentration {} has {} nodes; the most is {}",
                                 request.name, concentration, nodes, kMaxRouterNodes)};
  }
  if (const int ports = Grid{shape, sizes, concentration}.ports(); ports > kMaxRouterPorts) {
    throw InputError{fmt::format("{} with concentration {} needs {} ports; a router has at most {}",
                                 request.name, concentration, ports, kMaxRouterPorts)};
  }
  return of_routers(make_grid(request.name, shape, sizes, concentration), request);
}

template <Shape kShape>
Made grid(const Request& request) {
  return grid_of(request, kShape, request.sizes);
}

Made mesh(const Request& request) {
  const int nodes = product(request.sizes);
  if (request.routers || request.sizes.size() != 2 || nodes < 2 || nodes > kMaxNodes) {
    return grid<Shape::kGrid>(request);
  }
  return make_mesh(request.sizes[0], request.sizes[1]);
}

Made ring(const Request& request) {
  return request.only_size() > 0 ? grid<Shape::kTorus>(request) : std::nullopt;
}

Made hypercube(const Request& request) {
  const auto corners = static_cast<unsigned>(request.only_size());
  if (corners < 2 || !std::has_single_bit(corners)) return std::nullopt;
  return grid_of(request, Shape::kGrid, std::vector<int>(std::countr_zero(corners), 2));
}

Made dragonfly(const Request& request) {
  if (request.only_size() < 1 || request.only_size() > 4) return std::nullopt;
  return of_routers(make_dragonfly(request.only_size()), request);
}

// K^N nodes, on routers with `ports_an_arity` times K ports if there are several stages.
Made kary(const Request& request, Graph (*make)(int, int), int ports_an_arity) {
  if (request.sizes.size() != 2) return std::nullopt;
  const int arity = request.sizes[0];
  const int stages = request.sizes[1];
  if (arity < 2 || arity * (stages > 1 ? ports_an_arity : 1) > kMaxRouterPorts ||
      product(std::vector<int>(stages, arity)) > kMaxRouterNodes) {
    return std::nullopt;
  }
  return of_routers(make(arity, stages), request);
}

Made fly(const Request& request) { return kary(request, make_fly, 1); }

// Elements or a matrix switch if they can serve and no routers are asked for.
Made of_size(const Request& request, Graph (*make)(int), int most, int most_on_routers) {
  const int nodes = request.only_size();
  if (nodes >= 2 && nodes <= most && !request.routers) return make(nodes);
  if (nodes >= 2 && nodes <= most_on_routers) return of_routers(make(nodes), request);
  return std::nullopt;
}

Made sp2(const Request& request) { return of_size(request, make_sp2, kMaxNodes, kMaxNodes); }

Made fattree(const Request& request) {
  if (request.sizes.size() > 1) return kary(request, make_kary_tree, 2);
  return of_size(request, make_fattree, kMaxNodes, kMaxRouterNodes);
}

Made omega(const Request& request) {
  int nodes = kArity;
  while (nodes < request.only_size()) nodes *= kArity;
  if (nodes != request.only_size()) return std::nullopt;
  return of_size(request, make_omega, kMaxNodes, kMaxRouterNodes);
}

Made crossbar(const Request& request) {
  return of_size(request, make_crossbar, kMaxCrossbarPorts, kMaxRouterPorts);
}

struct Family {
  std::string_view name;
  std::string_view form;
  std::string_view sizes;
  Made (*make)(const Request&);
};

constexpr std::array kFamilies{
    Family{"sp2", "sp2:N", "N from 2 to 512", sp2},
    Family{"fattree", "fattree:N",
           "N from 2 to 1056, or fattree:KxN with K from 2 to 8 and K^N at most 1056", fattree},
    Family{"omega", "omega:N", "N = 4, 16, 64, 256 or 1024", omega},
    Family{"crossbar", "crossbar:N", "N from 2 to 62, or to 16 on a router", crossbar},
    Family{"mesh", "mesh:XxY", "any number of sizes, whose product is from 2 to 1056", mesh},
    Family{"torus", "torus:XxY", "any number of sizes, whose product is from 2 to 1056",
           grid<Shape::kTorus>},
    Family{"ring", "ring:N", "N from 2 to 1056", ring},
    Family{"hypercube", "hypercube:N", "N a power of two from 2 to 1024", hypercube},
    Family{"flatfly", "flatfly:XxY", "any number of sizes, whose product is from 2 to 1056",
           grid<Shape::kFlatfly>},
    Family{"dragonfly", "dragonfly:P", "P from 1 to 4 nodes a router", dragonfly},
    Family{"fly", "fly:KxN", "K from 2 to 16 and K^N at most 1056", fly},
};

Made make(const Family& family, std::string_view sizes,
          const std::optional<RouterOptions>& routers) {
  constexpr std::size_t kMaxSizes = 16;
  Request request{std::string{family.name}, {}, routers};
  for (std::size_t start = 0; start <= sizes.size();) {
    const std::size_t end = std::min(sizes.find('x', start), sizes.size());
    const auto size = number_between(sizes.substr(start, end - start), 1, kMaxRouterNodes);
    if (!size || request.sizes.size() == kMaxSizes) return std::nullopt;
    request.name += fmt::format("{}{}", start == 0 ? ':' : 'x', *size);
    request.sizes.push_back(*size);
    start = end + 1;
  }
  return family.make(request);
}

std::string valid_choices() {
  std::string choices;
  for (const Family& family : kFamilies) choices += fmt::format("{}, ", family.form);
  return choices + "or the path of an anynet file";
}

Graph find_network(std::string_view spec, const std::optional<RouterOptions>& routers) {
  const std::string lower = lower_case(spec);
  const auto colon = lower.find(':');
  const bool has_size = colon != std::string::npos;
  const std::string name = lower.substr(0, colon);
  std::error_code ignored;
  const bool is_file = std::filesystem::exists(spec, ignored);

  for (const Family& family : kFamilies) {
    if (family.name != name || (is_file && !has_size)) continue;
    if (Made graph = make(family, has_size ? lower.substr(colon + 1) : "", routers)) {
      return std::move(*graph);
    }
    if (is_file) break;
    throw InputError{
        fmt::format("bad topology '{}': use {} with {}", spec, family.form, family.sizes)};
  }
  if (is_file) return read_anynet(std::string{spec}, routers);

  const bool looks_like_path = name.find_first_of("/.") != std::string::npos;
  if (has_size && !looks_like_path) {
    throw InputError{fmt::format("unknown topology '{}': choose {}", spec, valid_choices())};
  }
  throw InputError{fmt::format("no topology or file named '{}': choose {}", spec, valid_choices())};
}

void require_within(std::string_view what, int value, int least, int most) {
  if (value >= least && value <= most) return;
  throw InputError{fmt::format("a router has {} to {} {}, not {}", least, most, what, value)};
}

}  // namespace

Graph build(std::string_view spec, const std::optional<RouterOptions>& routers) {
  if (routers) {
    require_within("virtual channels a port", routers->vcs, 1, kMaxVcs);
    require_within("flits of depth a virtual channel", routers->depth, 2, kMaxDepth);
    require_within("bytes a flit", routers->flit_bytes, 1, kMaxFlitBytes);
    require_within("nodes (its concentration)", routers->concentration, 1, kMaxRouterPorts);
  }
  Graph graph = find_network(spec, routers);
  if (routers && routers->concentration != 1 && graph.dimensions().empty()) {
    throw InputError{
        fmt::format("concentration has no meaning for {}: it is for a mesh, torus, "
                    "ring, hypercube or flatfly",
                    graph.name())};
  }
  return graph;
}

}  // namespace weft::topo

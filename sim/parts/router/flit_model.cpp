#include "parts/router/flit_model.hpp"

#include <fmt/core.h>

#include <bit>

#include "engine/model_builder.hpp"
#include "on_demand/model_cache.hpp"

namespace weft {

static_assert(std::endian::native == std::endian::little && offsetof(Flit, data) == 160 / 8,
              "a Flit must have the layout of weft_sim_flit_pkg");

int FlitModel::router_ports(const Topology& topology) {
  const int ports = topology.ports();
  if (ports == 4 || (ports < 4 && topology.routers()->vcs == RouterOptions{}.vcs)) return 5;
  return ports == 6 || ports == 7 ? 8 : ports;
}

FlitModel::FlitModel(const std::string& part, const std::string& name, const Topology& topology,
                     const ModelBuilder& builder) {
  const RouterOptions& options = topology.routers().value();
  const int nodes = topology.nodes() <= 64 ? 64 : topology.nodes() <= 256 ? 256 : kMaxRouterNodes;
  ModelRecipe recipe{"weft_sim_" + part,
                     {{"VCS", options.vcs},
                      {"DEPTH", options.depth},
                      {"FLIT_BYTES", options.flit_bytes},
                      {"NODES", nodes},
                      {"TIME_BITS", options.arbiter == Arbiter::kRoundRobin ? 0 : 32}},
                     builder.tracing(),
                     fmt::format("a {} (vcs {}, depth {}, flit bytes {})", part, options.vcs,
                                 options.depth, options.flit_bytes)};
  if (part == "router") {
    recipe.parameters["PORTS"] = router_ports(topology);
    recipe.description += fmt::format(" of {} ports", router_ports(topology));
  }
  model_.reset(load_model(recipe)(builder, name.c_str()));
}

}  // namespace weft

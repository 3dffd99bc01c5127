#include "weft/sim/riscv_cluster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cluster/known_node.hpp"
#include "parts/riscv/riscv_node_part.hpp"
#include "riscv/resident_memory.hpp"
#include "weft/firmware/riscv/memory_map.hpp"

namespace weft {
namespace {

bool among(const std::vector<NodeId>& nodes, NodeId node) {
  return std::ranges::find(nodes, node) != nodes.end();
}

void load_firmware(RiscvNode& node, NodeId id, const Topology& topology, const Routes& routes,
                   const RiscvOptions& options) {
  using riscv::Configuration;
  const Configuration configuration{
      .number = static_cast<std::uint32_t>(id.value),
      .flags = (among(options.hosts, id) ? Configuration::kMayOrder : 0) |
               (options.whole_machine ? Configuration::kWholeMachine : 0),
      .secret = options.secret};
  node.write(0, resident_memory(topology, routes, configuration));
}

}  // namespace

RiscvCluster::RiscvCluster(const Topology& topology, const Routes& routes,
                           const RiscvOptions& options)
    : cluster_{topology, routes, with_riscv_nodes(topology, routes, options)} {
  // The firmware reports that it is ready a little before it sleeps.
  cluster_.settle(Cycles{10'000});
}

ClusterOptions RiscvCluster::with_riscv_nodes(const Topology& topology, const Routes& routes,
                                              const RiscvOptions& options) {
  for (const auto* list : {&options.native, &options.hosts}) {
    for (const NodeId id : *list) known_node(topology, id);
  }
  ClusterOptions chosen = options.cluster;
  // Only called while the cluster is being made.
  chosen.make_node = [&](const NodeSocket& socket, NodeBus& /*bus*/) -> std::unique_ptr<Part> {
    if (among(options.native, socket.id)) return nullptr;
    auto part = std::make_unique<RiscvNodePart>(socket, nodes_[socket.id]);
    load_firmware(nodes_[socket.id], socket.id, topology, routes, options);
    return part;
  };
  return chosen;
}

RiscvNode& RiscvCluster::node(NodeId id) {
  const auto found = nodes_.find(id);
  if (found == nodes_.end())
    throw InputError{fmt::format("node {} is not a RISC-V node", id.value)};
  return found->second;
}

void RiscvCluster::run(const std::vector<NodeId>& nodes, Cycles limit) {
  std::vector<const RiscvNode*> running;
  running.reserve(nodes.size());
  for (const NodeId id : nodes) running.push_back(&node(id));
  const auto over = [](const RiscvNode* one) { return one->ended() || !one->fault().empty(); };
  const bool ended = cluster_.run_until([&] { return std::ranges::all_of(running, over); }, limit);

  check();
  if (ended) return;
  std::string rest;
  for (const NodeId id : nodes) {
    if (!node(id).ended()) rest += fmt::format(" {}", id.value);
  }
  throw DeadlockError{fmt::format("after {} cycles, the programs of these nodes have not ended:{}",
                                  limit.value, rest)};
}

void RiscvCluster::check() const {
  for (const auto& [id, one] : nodes_) {
    if (!one.fault().empty())
      throw HardwareError{fmt::format("node {}: {}", id.value, one.fault())};
  }
}

void RiscvCluster::reset(NodeId id) {
  node(id);
  NodePins& pins = cluster_.network().pins(id);
  pins.reset = true;
  cluster_.run_until([] { return false; }, Cycles{8});
  pins.reset = false;
  if (!cluster_.run_until([&] { return !pins.starting; }, Cycles{200'000})) {
    throw HardwareError{fmt::format("the firmware of node {} did not start", id.value)};
  }
}

}  // namespace weft

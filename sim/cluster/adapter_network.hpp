// A network with an adapter and its buses at each node. Cluster and the SystemC module share it.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "axi/node_bus.hpp"
#include "weft/sim/network.hpp"

namespace weft {

inline constexpr std::uint32_t kRegisterSpaceBytes = 1U << 16U;

class AdapterNetwork {
 public:
  using MakeNode = std::function<std::unique_ptr<Part>(const NodeSocket&, NodeBus&)>;

  // The ports must outlive it.
  AdapterNetwork(const Topology& topology, const Routes& routes, const SimOptions& options,
                 const BusTiming& timing, const std::function<MemoryPort&(NodeId)>& port_of,
                 Instruments instruments = {}, const MakeNode& make_node = {});

  Network& network() { return *network_; }
  const Network& network() const { return *network_; }
  NodeBus& bus(NodeId node) { return buses_[node.value]; }

  void step();  // throws HardwareError if an AXI rule was broken

  bool take_memory_written();  // since the last call

 private:
  void report_broken_rules();

  BusFlags flags_;
  std::deque<NodeBus> buses_;
  std::unique_ptr<Network> network_;
};

}  // namespace weft

// The outputs that begin a shortest path, from every router to every node.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "channels.hpp"

namespace weft::topo {

class MinimalPorts {
 public:
  explicit MinimalPorts(const Wiring& wiring);

  // None at the destination's own router, or where it cannot be reached.
  PortSet ports(int router, NodeId destination) const { return ports_[destination.value][router]; }

  // The routers that can reach a node, starting with its own.
  const std::vector<std::uint16_t>& nearest_first(NodeId node) const { return order_[node.value]; }

  // These are of packets that take any of the ports, on one class of virtual channels.
  bool can_deadlock() const { return can_deadlock_; }
  bool offers_a_choice() const { return offers_a_choice_; }

 private:
  std::vector<std::vector<std::uint16_t>> ports_;  // by destination and router
  std::vector<std::vector<std::uint16_t>> order_;
  bool can_deadlock_ = false;
  bool offers_a_choice_ = false;
};

}  // namespace weft::topo

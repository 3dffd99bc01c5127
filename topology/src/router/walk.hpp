// Follows a routing function over the links, from every node to one. It trusts nothing.
#pragma once

#include <string>
#include <vector>

#include "algorithm.hpp"

namespace weft::topo {

class Walk {
 public:
  // What a router permits. Input channels that get the same answer share a decision, which keeps
  // the graph of decisions far smaller than that of channels.
  struct Decision {
    int router;
    OutputChannels outputs;
    PortSet ports;
  };

  // Packets enter on any of `entry_vcs`.
  Walk(const Wiring& wiring, Outputs outputs, VcMask entry_vcs);

  // Throws InputError if a packet could be left with no output, take a channel that does not
  // exist, reach another node, or go round for ever.
  void go_to(NodeId destination);

  VcMask entry_vcs() const { return entry_vcs_; }
  const std::vector<VcMask>& reached() const { return reached_; }  // by link
  const std::vector<Decision>& decisions() const { return decisions_; }
  const std::vector<int>& nearest_first() const { return order_; }  // each after all it leads to

  // The decision at the far end of a channel that is reached, and does not lead to the node.
  int decision_after(int link, int vc) const { return decision_after_[link * wiring_.vcs + vc]; }

  // Calls visit(link, vc, next) for each channel to another router that a decision permits.
  template <typename Visit>
  void for_each_step(const Decision& decision, Visit visit) const {
    for_each_bit(decision.ports & wiring_.router_outputs[decision.router], [&](int port) {
      const int link = wiring_.link_from(decision.router, port);
      for_each_bit(decision.outputs[port],
                   [&](int vc) { visit(link, vc, decision_after(link, vc)); });
    });
  }

  [[noreturn]] void fail(int router, const std::string& problem) const;

 private:
  void enter(int link, VcMask vcs);
  int decide(ElementPort input, int vc);
  void check(const Decision& decision) const;
  void sort_decisions();

  const Wiring& wiring_;
  Outputs outputs_;
  VcMask entry_vcs_;
  NodeId destination_;
  std::vector<VcMask> reached_;
  std::vector<int> decision_after_;
  std::vector<Decision> decisions_;
  std::vector<std::vector<int>> decisions_at_;  // by router
  std::vector<int> order_;
};

}  // namespace weft::topo

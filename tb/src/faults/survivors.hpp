// Which parts a trial's faults leave sound, and which nodes connected. It searches the cables, and
// so does not trust the planner that the fault manager uses.
#pragma once

#include <set>
#include <vector>

#include "draw.hpp"

namespace weft::faults {

class Survivors {
 public:
  Survivors(const Topology& topology, const std::vector<Injection>& injections);

  bool sound(const Component& part) const { return !broken_.contains(part); }
  bool was_reset(NodeId node) const { return reset_.contains(node); }

  bool reach_each_other(NodeId a, NodeId b) const {
    return reaches_[a.value][b.value] && reaches_[b.value][a.value];
  }

  // Whether they reach each other, and neither was reset.
  bool connect(NodeId a, NodeId b) const {
    return reach_each_other(a, b) && !was_reset(a) && !was_reset(b);
  }
  int pairs() const { return pairs_; }  // ordered pairs of different nodes that connect()

 private:
  std::set<Component> broken_;  // permanently broken parts, and their links
  std::set<NodeId> reset_;
  std::vector<std::vector<bool>> reaches_;
  int pairs_ = 0;
};

}  // namespace weft::faults

// What this node has heard of other nodes' restarts, and which nodes its partition's numbers mean.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "weft/firmware/incarnation.hpp"
#include "weft/topology/types.hpp"

namespace weft::driver {

// A notice from a member of this node's partition.
struct PeerRestart {
  NodeId peer;
  Cycles time;
  bool whole_node = false;  // its adapter was reset too, not just its program
  bool has_left = false;    // it left the partition, so its new incarnation cannot answer
};

class Incarnations {
 public:
  explicit Incarnations(std::vector<NodeId> members) : members_{std::move(members)} {}

  // The firmware's hooks.
  void on_notice(const firmware::Notice& notice);
  void on_member(std::uint32_t number, std::uint32_t real);

  void on_announcement() { announced_any_ = true; }  // of this node's own restart
  bool announced_any() const { return announced_any_; }

  // This node's reset signal to `real` ended at `time`.
  void on_reset_order(NodeId real, Cycles time) { last_reset_order_[real] = time; }
  Cycles last_reset_order(NodeId peer) const;  // or 0

  // Puts the list that on_member() has gathered into force.
  void change_partition(std::uint32_t size);
  std::optional<NodeId> real_number(NodeId peer) const;  // none if it is not a member
  // Adds the real numbers that these peers have in the present partition.
  void add_real_numbers(const std::vector<NodeId>& peers, firmware::NodeSet& nodes) const;

  bool has_notices() const { return !notices_.empty(); }
  std::vector<PeerRestart> take_restarts();

  bool heard_any() const { return !latest_.empty(); }
  bool has_left(NodeId peer) const;  // whether a reset took it out of this partition
  bool node_reset_since(NodeId real, Cycles time) const;
  bool peer_reset_since(NodeId peer, Cycles time) const;      // the whole node
  bool peer_restarted_since(NodeId peer, Cycles time) const;  // the node or its user channel

 private:
  bool heard_since(NodeId real, firmware::Restart restart, Cycles time) const;

  std::vector<NodeId> members_;  // real numbers
  std::vector<NodeId> joining_;
  std::set<NodeId> expelled_;
  std::map<std::pair<NodeId, firmware::Restart>, Cycles> latest_;
  std::map<NodeId, Cycles> last_reset_order_;
  std::vector<firmware::Notice> notices_;
  bool announced_any_ = false;
};

}  // namespace weft::driver

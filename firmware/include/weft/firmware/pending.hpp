// An operation on one or more nodes that is under way.
#pragma once

#include "weft/firmware/orders.hpp"

namespace weft::firmware {

// Destroying it abandons the operation.
class Pending {
 public:
  constexpr Pending() = default;
  Pending(const Pending&) = delete;
  Pending& operator=(const Pending&) = delete;
  ~Pending() { abandon(); }

  bool active() const { return place_ != nullptr; }
  bool finished() const { return waiting_.empty(); }
  const NodeSet& waiting() const { return waiting_; }
  const Tally& tally() const { return tally_; }
  // Whether a node that had done its part has been reset since.
  bool undone() const { return undone_; }

  // Counts the nodes that are still silent as timed out.
  const Tally& end() {
    if (!finished()) tally_.record(waiting_.next(0), {Status::kTimedOut});
    abandon();
    return tally_;
  }

 private:
  template <NodeBus>
  friend class SystemChannel;

  void abandon() {
    if (active()) *place_ = nullptr;
    place_ = nullptr;
  }
  void clear() {
    abandon();
    waiting_ = delivered_ = {};
    tally_ = {};
    undone_ = false;
  }
  void settle(uint32_t node, Answer answer) {
    if (!waiting_.contains(node)) return;
    waiting_.erase(node);
    tally_.record(node, answer);
  }

  // An order that is still on its way is left to the adapter, which fails it or delivers it to the
  // new incarnation. Returns whether the node was waited for.
  bool on_reset(uint32_t node) {
    if (tally_.done.contains(node)) undone_ = true;
    if (!waiting_.contains(node) || !delivered_.contains(node)) return false;
    settle(node, undelivered(adapter::Outcome::kPeerReset));
    return true;
  }

  Pending** place_ = nullptr;
  uint32_t serial_ = 0;
  bool is_order_ = false;  // an order ends with the node's answer, not the adapter's completion
  bool used_ = false;
  bool undone_ = false;
  Time begun_ = 0;
  NodeSet waiting_;
  NodeSet delivered_;  // the nodes whose adapters have the order
  Tally tally_;
};

}  // namespace weft::firmware

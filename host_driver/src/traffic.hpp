// Says whether a node's transfers are moving bytes or are held up by a late peer. Only the meter
// asks, so nothing here affects what the driver does.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "incarnations.hpp"
#include "outbox.hpp"
#include "task.hpp"

namespace weft::driver {

class Traffic {
 public:
  Traffic(const Outbox& outbox, const Incarnations& incarnations)
      : outbox_{outbox}, incarnations_{incarnations} {}

  // What LinkNews reports. The setters return whether that changed anything.
  void expect_news() { has_news_ = true; }
  bool set_refusing(NodeId real, bool refusing);
  bool set_fetched(NodeId real, const std::shared_ptr<const Task>& offer);  // null for none

  // Returns `moving`, unless requests to `peer` wait behind a message that a full queue refuses.
  Activity of_request(NodeId peer, Activity moving) const;
  // Of an offer that `peer` has been given. It fetches them one at a time, so while it fetches any,
  // the rest wait for the link and not for it.
  Activity of_offer(NodeId peer) const;
  // The busiest of all the node's transfers.
  Activity of_all() const;

 private:
  bool refuses(NodeId peer) const;

  const Outbox& outbox_;
  const Incarnations& incarnations_;
  bool has_news_ = false;
  std::set<NodeId> refusing_;                            // by real number
  std::map<NodeId, std::weak_ptr<const Task>> fetched_;  // likewise
};

}  // namespace weft::driver

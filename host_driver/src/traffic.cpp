#include "traffic.hpp"

#include <algorithm>
#include <utility>

namespace weft::driver {
namespace {

// A send that fails in the middle of its fetch gets no news of an end.
bool is_under_way(const std::weak_ptr<const Task>& offer) {
  const auto task = offer.lock();
  return task && !task->finished();
}

}  // namespace

bool Traffic::set_refusing(NodeId real, bool refusing) {
  return refusing ? refusing_.insert(real).second : refusing_.erase(real) > 0;
}

bool Traffic::set_fetched(NodeId real, const std::shared_ptr<const Task>& offer) {
  if (!offer) return fetched_.erase(real) > 0;
  return std::exchange(fetched_[real], offer).lock() != offer;
}

bool Traffic::refuses(NodeId peer) const {
  const std::optional<NodeId> real = incarnations_.real_number(peer);
  return real && refusing_.contains(*real);
}

Activity Traffic::of_request(NodeId peer, Activity moving) const {
  if (refusing_.empty()) return moving;
  if (refuses(peer)) return Activity::kWaiting;
  for (const NodeId holder : outbox_.slot_holders_before(peer)) {
    if (!refuses(holder)) return moving;
  }
  return Activity::kWaiting;
}

Activity Traffic::of_offer(NodeId peer) const {
  if (!has_news_) return Activity::kSending;  // its bytes may be moving, for all that is known
  const std::optional<NodeId> real = incarnations_.real_number(peer);
  const auto found = real ? fetched_.find(*real) : fetched_.end();
  const bool fetching = found != fetched_.end() && is_under_way(found->second);
  return fetching ? Activity::kSending : Activity::kWaiting;
}

Activity Traffic::of_all() const {
  for (const auto& [real, offer] : fetched_) {
    if (is_under_way(offer)) return Activity::kSending;
  }
  Activity busiest = Activity::kWaiting;
  for (const NodeId peer : outbox_.busy_peers()) {
    const bool gets = outbox_.oldest_request(peer).operation == firmware::Operation::kGet;
    busiest = std::min(busiest, of_request(peer, gets ? Activity::kReceiving : Activity::kSending));
  }
  return busiest;
}

}  // namespace weft::driver

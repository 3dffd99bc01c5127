#include "incarnations.hpp"

#include <algorithm>

namespace weft::driver {

using firmware::Restart;

void Incarnations::on_notice(const firmware::Notice& notice) {
  Cycles& latest = latest_[{NodeId{static_cast<int>(notice.node)}, notice.restart}];
  latest = std::max(latest, Cycles{static_cast<std::int64_t>(notice.time)});
  notices_.push_back(notice);
  if (notice.expelled) expelled_.insert(NodeId{static_cast<int>(notice.node)});
}

void Incarnations::on_member(std::uint32_t number, std::uint32_t real) {
  joining_.resize(number + 1);
  joining_.back() = NodeId{static_cast<int>(real)};
}

Cycles Incarnations::last_reset_order(NodeId peer) const {
  const auto real = real_number(peer);
  const auto found = real ? last_reset_order_.find(*real) : last_reset_order_.end();
  return found == last_reset_order_.end() ? Cycles{} : found->second;
}

void Incarnations::change_partition(std::uint32_t size) {
  members_ = std::exchange(joining_, {});
  members_.resize(size);
  expelled_.clear();
}

void Incarnations::add_real_numbers(const std::vector<NodeId>& peers,
                                    firmware::NodeSet& nodes) const {
  for (const NodeId peer : peers) {
    if (const auto real = real_number(peer)) nodes.insert(real->value);
  }
}

std::vector<PeerRestart> Incarnations::take_restarts() {
  std::vector<PeerRestart> restarts;
  for (const firmware::Notice& notice : std::exchange(notices_, {})) {
    const auto member = std::ranges::find(members_, NodeId{static_cast<int>(notice.node)});
    if (member == members_.end()) continue;
    const NodeId peer{static_cast<int>(member - members_.begin())};
    restarts.push_back({peer, Cycles{static_cast<std::int64_t>(notice.time)},
                        notice.restart == Restart::kNode, has_left(peer)});
  }
  return restarts;
}

bool Incarnations::has_left(NodeId peer) const {
  const auto real = real_number(peer);
  return real && expelled_.contains(*real);
}

bool Incarnations::node_reset_since(NodeId real, Cycles time) const {
  return heard_since(real, Restart::kNode, time);
}

bool Incarnations::peer_reset_since(NodeId peer, Cycles time) const {
  const auto real = real_number(peer);
  return real && node_reset_since(*real, time);
}

bool Incarnations::peer_restarted_since(NodeId peer, Cycles time) const {
  const auto real = real_number(peer);
  return real && (node_reset_since(*real, time) || heard_since(*real, Restart::kUserChannel, time));
}

bool Incarnations::heard_since(NodeId real, Restart restart, Cycles time) const {
  const auto found = latest_.find({real, restart});
  return found != latest_.end() && found->second > time;
}

std::optional<NodeId> Incarnations::real_number(NodeId peer) const {
  if (peer.value < 0 || peer.value >= std::ssize(members_)) return std::nullopt;
  return members_[peer.value];
}

}  // namespace weft::driver

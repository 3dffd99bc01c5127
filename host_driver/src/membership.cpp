#include "membership.hpp"

#include <algorithm>

namespace weft::driver {
namespace {

// A beat to a silent peer holds its ticket, so beats are limited to leave some tickets for orders.
constexpr int kMostBeats = 16;

}  // namespace

void Membership::watch(const std::vector<NodeId>& peers, MembershipHandler handler,
                       Heartbeat heartbeat) {
  stop();
  handler_ = std::move(handler);
  heartbeat_ = heartbeat;
  for (const NodeId id : peers) {
    peers_[id] = std::make_shared<Peer>();
    peers_[id]->due = device_.now();
  }
}

bool Membership::alive(NodeId peer) const {
  const auto found = peers_.find(peer);
  return found == peers_.end() || found->second->alive;
}

bool Membership::lost_since(NodeId peer, Cycles time) const {
  const auto found = peers_.find(peer);
  return found != peers_.end() && (!found->second->alive || found->second->lost > time);
}

bool Membership::may_beat() const {
  return std::count_if(peers_.begin(), peers_.end(),
                       [](const auto& each) { return each.second->beat.active(); }) < kMostBeats;
}

std::optional<Cycles> Membership::next_due() const {
  const bool room = may_beat();
  std::optional<Cycles> next;
  for (const auto& [id, held] : peers_) {
    const Peer& peer = *held;
    if (!room && !peer.beat.active()) continue;
    const Cycles due = peer.beat.active() && peer.beat.finished() ? device_.now() : peer.due;
    next = std::min(due, next.value_or(due));
  }
  return next;
}

void Membership::serve() {
  const Cycles now = device_.now();
  for (const auto& [id, held] : peers_) {
    Peer& peer = *held;
    if (!peer.beat.active()) continue;
    if (peer.beat.finished()) {
      peer.due = peer.sent + heartbeat_.period;
      on_beat_reply(id, peer, peer.beat.end().answer);
    } else if (now >= peer.due) {
      if (system_.quiet() && !peer.delivered_within) peer.delivered_within = now - peer.sent;
      if (!may_be_congested(peer)) {
        set_alive(id, peer, false);
        // The adapter goes on trying, unless the peer took the beat and died before it answered.
        if (system_.quiet()) peer.beat.end();
      }
      peer.due = now + heartbeat_.period;
    }
  }
  // The longest overdue go first, so that a short period starves none.
  std::vector<std::pair<Cycles, NodeId>> overdue;
  for (const auto& [id, peer] : peers_) {
    if (!peer->beat.active() && now >= peer->due) overdue.emplace_back(peer->due, id);
  }
  std::sort(overdue.begin(), overdue.end());
  for (const auto& [due, id] : overdue) {
    if (!peers_.contains(id) || !may_beat()) return;
    const std::shared_ptr<Peer> held =
        peers_.at(id);  // sending may serve a reset, which stops this
    send_beat(id, *held);
  }
}

// While a fault manager reports congestion, a late beat proves nothing, and the manager will cut a
// dead peer's route. Once the beat is delivered, the answer gets a few times the delivery time and
// no more, since a node whose processor has hung still accepts beats.
bool Membership::may_be_congested(const Peer& peer) const {
  constexpr int kDeliveryTimes = 4;
  const Cycles waited = device_.now() - peer.sent;
  if (peer.delivered_within && waited.value >= kDeliveryTimes * peer.delivered_within->value)
    return false;
  using Status = adapter::reg::Status;
  return Status::kCongested.get(device_.read_register(Status::kOffset, Privilege::kUser)) != 0;
}

void Membership::send_beat(NodeId id, Peer& peer) {
  peer.sent = device_.now();
  peer.delivered_within.reset();
  system_.begin_call(peer.beat, id.value, kHeartbeatEntry, {}, peer.sent.value);
  const bool went = peer.beat.active() && peer.beat.tally().ok();
  if (!went) peer.beat.end();  // the channel is full of orders
  peer.due = peer.sent + (went ? heartbeat_.patience : heartbeat_.period);
}

// A peer that restarted between two beats is reported lost and then alive, so that waits on it end.
void Membership::on_beat_reply(NodeId id, Peer& peer, firmware::Answer answer) {
  if (answer.status == OrderStatus::kUndelivered) return set_alive(id, peer, false);
  if (peer.life && *peer.life != answer.value && peer.alive) {
    set_alive(id, peer, false);
    // A host may reset a program, start another and wait for that, all between two beats.
    if ((answer.value & firmware::kProgramWasReset) != 0) {
      const firmware::Time reset = firmware::time_of_stamp(answer.value, device_.now().value);
      peer.lost = Cycles{static_cast<std::int64_t>(reset)};
    }
  }
  peer.life = answer.value;
  set_alive(id, peer, true);
}

void Membership::set_alive(NodeId id, Peer& peer, bool now_alive) {
  if (peer.alive == now_alive) return;
  peer.alive = now_alive;
  if (!now_alive) peer.lost = device_.now();
  if (!handler_) return;
  control_.run_handler([&] {
    handler_(id, now_alive);
    return 0U;
  });
}

}  // namespace weft::driver

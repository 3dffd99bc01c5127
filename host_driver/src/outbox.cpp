#include "outbox.hpp"

#include <algorithm>
#include <utility>

namespace weft::driver {
namespace {

constexpr std::uint32_t kLongestEntry = 8U << 20U;
constexpr std::size_t kRequestsForPeer = 2;  // one under way, and one ready to follow it
constexpr std::size_t kLongestBatch = 8;
// Once so many slots are in use, another goes only to a peer that has none.
constexpr std::size_t kSharedSlots = 8;
// The peer's field in a request ID. The bits below it are the job's own, and receipts return them.
constexpr adapter::Field kIdPeer{5, 11, 0};

}  // namespace

void Job::add_transfer(firmware::Request transfer) {
  std::uint32_t left = transfer.bytes;
  do {
    transfer.bytes = std::min(left, kLongestEntry);
    entries.push_back(transfer);
    transfer.local += transfer.bytes;
    transfer.remote += transfer.bytes;
    left -= transfer.bytes;
  } while (left > 0);
}

void Outbox::add(Job job) {
  const NodeId id = job.peer;
  Peer& peer = peers_[id];
  peer.jobs.push_back(std::move(job));
  enqueue(id, peer);
}

void Outbox::enqueue(NodeId id, Peer& peer) {
  if (peer.queued || peer.posted == peer.jobs.size()) return;
  peer.queued = true;
  ready_.push_back(id);
}

std::size_t Outbox::room_for(const Peer& peer) const {
  const std::size_t shared = kSharedSlots - std::min(slots_used_, kSharedSlots);
  if (peer.batches.empty()) return std::clamp<std::size_t>(shared, 1, kLongestBatch);
  // The rest of a list waits for its start to succeed.
  if (peer.next_entry > 0 || peer.batches.size() == kRequestsForPeer) return 0;
  return std::min(shared, kLongestBatch);
}

void Outbox::post() {
  while (!ready_.empty() && slots_used_ < kSlots) {
    const NodeId id = ready_.front();
    ready_.pop_front();
    Peer& peer = peers_.at(id);
    peer.queued = false;
    const std::size_t room = room_for(peer);
    if (room == 0) continue;  // its next completion queues it again
    post_batch(id, peer, room);
    enqueue(id, peer);
  }
}

void Outbox::post_batch(NodeId id, Peer& peer, std::size_t room) {
  const std::vector<firmware::Request>& entries = peer.jobs[peer.posted].entries;
  const std::size_t count = std::min(room, entries.size() - peer.next_entry);
  for (std::size_t i = 0; i < count; ++i) {
    firmware::Request entry = entries[peer.next_entry++];
    entry.peer = id.value;
    entry.id |= kIdPeer.put(id.value);  // a peer's requests complete in order
    entry.more = i + 1 < count;
    mailbox_.post(entry);
  }
  mailbox_.ring();
  slots_used_ += count;
  peer.batches.push_back(count);
  if (peer.next_entry < entries.size()) return;
  peer.next_entry = 0;
  ++peer.posted;
}

void Outbox::reap() {
  while (slots_used_ > 0) {
    const firmware::Completion completion = mailbox_.reap();
    if (!completion) return;
    complete(NodeId{static_cast<int>(kIdPeer.get(completion.id()))}, completion.outcome());
  }
}

void Outbox::complete(NodeId id, Outcome outcome) {
  Peer& peer = peers_.at(id);
  slots_used_ -= peer.batches.front();
  peer.batches.pop_front();
  if (peer.posted == 0 && outcome == Outcome::kOk) return enqueue(id, peer);

  if (peer.posted > 0) {
    --peer.posted;
  } else {
    peer.next_entry = 0;
  }
  Job job = std::move(peer.jobs.front());
  peer.jobs.pop_front();
  enqueue(id, peer);
  if (peer.jobs.empty()) {
    std::erase(ready_, id);
    peers_.erase(id);
  }
  const auto repeats = std::exchange(job.repeats_after_reset, nullptr);
  if (outcome == Outcome::kPeerReset && repeats && repeats()) return add(std::move(job));
  if (job.on_end) job.on_end(outcome);
}

std::vector<NodeId> Outbox::busy_peers() const {
  std::vector<NodeId> ids;
  ids.reserve(peers_.size());
  for (const auto& [id, peer] : peers_) ids.push_back(id);
  return ids;
}

const firmware::Request& Outbox::oldest_request(NodeId busy_peer) const {
  return peers_.at(busy_peer).jobs.front().entries.front();
}

std::vector<NodeId> Outbox::slot_holders_before(NodeId peer) const {
  const auto found = peers_.find(peer);
  if (slots_used_ < kSlots || found == peers_.end() || !found->second.batches.empty())
    return {peer};
  std::vector<NodeId> holders;
  for (const auto& [id, other] : peers_) {
    if (!other.batches.empty()) holders.push_back(id);
  }
  return holders;
}

void Outbox::cancel_all() {
  mailbox_.close();
  while (slots_used_ > 0) reap();
  while (!peers_.empty()) {  // a job's end may add another
    for (const auto& [id, peer] : std::exchange(peers_, {})) {
      for (const Job& job : peer.jobs) {
        if (job.on_end) job.on_end(Outcome::kCancelled);
      }
    }
  }
  ready_.clear();
}

}  // namespace weft::driver

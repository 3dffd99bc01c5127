// Queues requests for the user channel, and shares the adapter's slots among peers. A slow peer's
// requests stay in their slots, so it is given few.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "device_bus.hpp"
#include "heap.hpp"
#include "weft/host_driver/errors.hpp"

namespace weft::driver {

struct Job {
  NodeId peer;
  std::vector<firmware::Request> entries{};  // the outbox adds `peer`, `more` and most of `id`
  Block buffer{};                            // held for as long as the adapter may use it
  std::function<void(Outcome)> on_end{};
  // The first request to a peer fails after that peer's reset, however long ago. If this returns
  // true after such a failure, the job is sent once more, behind the peer's other jobs.
  std::function<bool()> repeats_after_reset{};

  // Appends a put or get of any length.
  void add_transfer(firmware::Request transfer);
};

class Outbox {
 public:
  // No more than the adapter holds, so the ring never fills and no entry waits behind another.
  static constexpr std::uint32_t kMailboxSize = 5;
  static constexpr std::size_t kSlots = 1U << kMailboxSize;

  explicit Outbox(UserMailbox& mailbox) : mailbox_{mailbox} {}

  void add(Job job);  // does not use the device
  void post();        // gives the adapter as many entries as the slots allow
  void reap();

  std::vector<NodeId> busy_peers() const;
  const firmware::Request& oldest_request(NodeId busy_peer) const;
  // The peers of which one must make progress for `peer`'s jobs to: itself, unless it needs a slot
  // and others have them all.
  std::vector<NodeId> slot_holders_before(NodeId peer) const;

  // Closes the channel, and returns once every job has ended.
  void cancel_all();

 private:
  struct Peer {
    std::deque<Job> jobs;             // in order: first those that are wholly posted
    std::size_t posted = 0;           // how many those are
    std::size_t next_entry = 0;       // of the job after them
    std::deque<std::size_t> batches;  // entries in each request that the adapter has
    bool queued = false;
  };

  std::size_t room_for(const Peer& peer) const;
  void post_batch(NodeId id, Peer& peer, std::size_t room);
  void enqueue(NodeId id, Peer& peer);
  void complete(NodeId id, Outcome outcome);

  UserMailbox& mailbox_;
  std::map<NodeId, Peer> peers_;  // those that have jobs
  std::deque<NodeId> ready_;      // those with something to post, served round-robin
  std::size_t slots_used_ = 0;
};

}  // namespace weft::driver

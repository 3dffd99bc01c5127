// An incarnation is a node's life from one restart to the next. A reset may lose all of a node's
// memory, but it does not stop the machine's clock, so incarnations are told apart by the time.
#pragma once

#include "weft/firmware/bus.hpp"
#include "weft/firmware/node_set.hpp"

namespace weft::firmware {

enum class Restart : uint8_t {
  kNode,         // the whole node was reset, and remembers nothing
  kUserChannel,  // it discarded its messages, on a signal or a change of partition
};

// What a node says after a restart, so that nobody goes on waiting for what it has forgotten.
struct Notice {
  uint32_t node = 0;  // real
  Restart restart = Restart::kNode;
  Time time = 0;          // at which the new incarnation began
  bool expelled = false;  // its reset took it out of the partition of the node that hears this
};

// A call to this entry is answered at once with the node's "life", its incarnation number: the low
// word of the time at which it started or, with kProgramWasReset, its program was last reset.
inline constexpr uint32_t kHeartbeatEntry = 0xfffffffe;
inline constexpr uint32_t kProgramWasReset = 1;

constexpr uint32_t life_at(Time time, Restart restart) {
  return (static_cast<uint32_t>(time) & ~kProgramWasReset) |
         (restart == Restart::kNode ? 0 : kProgramWasReset);
}

// The time within 2^31 cycles of `now` whose low word is `stamp`.
constexpr Time time_of_stamp(uint32_t stamp, Time now) {
  const int64_t age = static_cast<int32_t>(static_cast<uint32_t>(now) - stamp);
  return age > static_cast<int64_t>(now) ? 0 : now - age;
}

// A sequence number for region secrets. It grows by one every four cycles, faster than a node can
// open regions, so after a reset a node skips every number that it has used. The second term keeps
// the low 24 bits' period from being a power of two, which a regular schedule could hit.
constexpr uint32_t secret_number_at(Time time) {
  return static_cast<uint32_t>((time >> 2) + (time >> 26));
}

// The multiplier is odd, so a node's secrets repeat only after 2^24 numbers.
constexpr uint32_t secret_of(uint32_t node, uint32_t number) {
  return ((node << 15) + number) * 0x9e3779U & adapter::reg::Channel::Region::Key::kSecret.max();
}

// The nodes that have yet to be told of one kind of restart. A part of System.
class Announcement {
 public:
  // An unreachable node may only be waiting for a repair, so it is retried with exponential
  // backoff. The retries must end, or no deadlock could be detected while any node is dead.
  static constexpr Time kFirstInterval = 4096;
  static constexpr Time kLastTry = 1U << 19;

  Time time() const { return time_; }
  Time next_try() const { return next_try_; }

  void begin(const NodeSet& nodes, Time time) {
    untold_ |= nodes;
    time_ = time;
  }

  // Removes a node that should be told now, or gives NodeSet::kEnd.
  uint32_t take_next() {
    const uint32_t node = untold_.next(0);
    if (node != NodeSet::kEnd) untold_.erase(node);
    return node;
  }

  void missed(uint32_t node, Time now) {
    const Time age = now - time_;
    if (age >= kLastTry) return;
    missed_.insert(node);
    if (next_try_ == kNever) next_try_ = now + (age < kFirstInterval ? kFirstInterval : age);
  }

  void try_again() {
    untold_ |= missed_;
    missed_ = {};
    next_try_ = kNever;
  }

 private:
  NodeSet untold_;
  NodeSet missed_;
  Time time_ = 0;
  Time next_try_ = kNever;
};

}  // namespace weft::firmware

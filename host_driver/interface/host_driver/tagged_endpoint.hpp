// A node's messages as a libfabric provider needs them: with wide tags, and a queue of completions.
// The driver matches them as it does any others, so they take the same time and memory.
#pragma once

#include <deque>
#include <map>

#include "host_driver/match_bits.hpp"
#include "weft/host_driver/node.hpp"

namespace weft::driver {

class TaggedEndpoint {
 public:
  struct Pattern {
    NodeId source;  // or kAnyNode
    Context context;
    MatchBits match;
  };

  struct Found {
    NodeId source;
    WideTag tag;
    std::size_t length = 0;  // as sent
  };

  struct Completion {
    int id = 0;
    Found message{};  // of a receive, with as many of its bytes as there was room for
    Bytes bytes{};
  };

  explicit TaggedEndpoint(Node& node) : node_{node} {}

  // The caller numbers its operations. A send with no number has no completion.
  void send(std::optional<int> id, NodeId peer, Context context, WideTag tag, ByteView bytes);
  void receive(int id, const Pattern& pattern, std::size_t capacity);
  bool cancel(int id);  // only a receive that nothing has matched

  // The message that a receive would take, among those that the driver has seen.
  std::optional<Found> peek(const Pattern& pattern);

  std::uint64_t arrivals() const;  // of messages, so far

  // Serves the adapter until an operation ends or the time-out passes, or with `until_arrival`,
  // until any message comes. Returns all that have ended. Throws if one has failed.
  std::vector<Completion> advance(Timeout timeout, bool until_arrival);

 private:
  struct Operation {
    std::shared_ptr<Task> task;
    Pending<Envelope> pending;
    std::optional<std::size_t> capacity{};  // of a receive
  };

  void retire_silent_sends();
  Completion complete(int id, Operation& operation);

  Node& node_;
  std::map<int, Operation> operations_;
  std::deque<Operation> silent_sends_;  // oldest first
};

}  // namespace weft::driver

#include "host_driver/tagged_endpoint.hpp"

#include <algorithm>

#include "operations.hpp"

namespace weft::driver {
namespace {

// Past this many, a send waits for the oldest, so that a sender cannot run away from its link.
constexpr std::size_t kMostSilentSends = 16;

// Lets wait_any() wait for a condition too.
struct ConditionTask final : Task {
  explicit ConditionTask(Condition its_condition) : condition{std::move(its_condition)} {}

  bool finished() const override { return condition(); }
  std::string awaited() const override { return "any message"; }
  Message collect() override { return {}; }
  Activity activity(const Traffic& /*traffic*/) const override { return Activity::kWaiting; }
  std::size_t abandon() override { return 0; }
  NodeId awaited_peer() const override { return kAnyNode; }

  Condition condition;
};

TaggedEndpoint::Found found_in(const Arrival& arrival) {
  return {arrival.envelope.source, *arrival.wide_tag, arrival.envelope.length};
}

std::shared_ptr<ReceiveTask> receive_for(Inbox& inbox, const TaggedEndpoint::Pattern& pattern) {
  auto receive = std::make_shared<ReceiveTask>(inbox);
  receive->source = pattern.source;
  receive->tag = Tag::any(pattern.context);
  receive->match_bits = pattern.match;
  return receive;
}

}  // namespace

void TaggedEndpoint::send(std::optional<int> id, NodeId peer, Context context, WideTag tag,
                          ByteView bytes) {
  retire_silent_sends();
  const Tag low_bits{static_cast<int>(tag.bits), context};
  const std::shared_ptr<Task> task =
      begin_send(node_.enter(), {.peer = peer, .tag = low_bits, .bytes = bytes, .wide_tag = tag});
  Operation operation{task, launch<Envelope>(node_.engine_, task)};
  if (id) {
    operations_.emplace(*id, std::move(operation));
  } else {
    silent_sends_.push_back(std::move(operation));
  }
}

void TaggedEndpoint::retire_silent_sends() {
  while (silent_sends_.size() >= kMostSilentSends ||
         (!silent_sends_.empty() && silent_sends_.front().task->finished())) {
    silent_sends_.front().pending.wait();
    silent_sends_.pop_front();
  }
}

void TaggedEndpoint::receive(int id, const Pattern& pattern, std::size_t capacity) {
  Inbox& inbox = node_.enter().inbox;
  const std::shared_ptr<ReceiveTask> task = receive_for(inbox, pattern);
  inbox.post(task);
  operations_.emplace(id, Operation{task, launch<Envelope>(node_.engine_, task), capacity});
}

bool TaggedEndpoint::cancel(int id) {
  if (!operations_.at(id).pending.try_cancel()) return false;
  operations_.erase(id);
  return true;
}

std::optional<TaggedEndpoint::Found> TaggedEndpoint::peek(const Pattern& pattern) {
  Inbox& inbox = node_.enter().inbox;
  const Arrival* arrival = inbox.peek(*receive_for(inbox, pattern));
  if (arrival == nullptr) return std::nullopt;
  return found_in(*arrival);
}

std::uint64_t TaggedEndpoint::arrivals() const { return node_.engine_->inbox.arrivals(); }

std::vector<TaggedEndpoint::Completion> TaggedEndpoint::advance(Timeout timeout,
                                                                bool until_arrival) {
  Engine& engine = node_.enter();
  const auto has_failed = [](const Operation& send) {
    const std::optional<Outcome> outcome = static_cast<SendTask&>(*send.task).outcome;
    return outcome && outcome != Outcome::kOk;
  };
  const Condition news = [&, seen = engine.inbox.arrivals()] {
    return (until_arrival && engine.inbox.arrivals() != seen) ||
           std::ranges::any_of(silent_sends_, has_failed);
  };
  const auto has_ended = [](const auto& each) { return each.second.task->finished(); };

  if (timeout == Cycles{0}) {
    engine.poll([&] { return news() || std::ranges::any_of(operations_, has_ended); });
  } else {
    Waitable other{node_.engine_, std::make_shared<ConditionTask>(news)};
    std::vector<Waitable*> awaited{&other};
    for (auto& [id, operation] : operations_) awaited.push_back(&operation.pending);
    try {
      node_.wait_any(awaited, timeout);
    } catch (const TimeoutError&) {
      // Nothing has ended.
    }
  }

  const auto failed = std::ranges::find_if(silent_sends_, has_failed);
  if (failed != silent_sends_.end()) failed->pending.wait();  // which throws the reason
  std::vector<Completion> ended;
  for (auto each = operations_.begin(); each != operations_.end();) {
    if (!has_ended(*each)) {
      ++each;
      continue;
    }
    ended.push_back(complete(each->first, each->second));
    each = operations_.erase(each);
  }
  return ended;
}

TaggedEndpoint::Completion TaggedEndpoint::complete(int id, Operation& operation) {
  Completion completion{id};
  auto* receive = operation.capacity ? static_cast<ReceiveTask*>(operation.task.get()) : nullptr;
  if (receive != nullptr && receive->arrival) {
    // The buffer is made only now, since a receive's capacity may be far more than it needs.
    completion.message = found_in(*receive->arrival);
    completion.bytes.resize(std::min(*operation.capacity, completion.message.length));
    receive->buffer = completion.bytes;
  }
  operation.pending.wait();
  return completion;
}

}  // namespace weft::driver

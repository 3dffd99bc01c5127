// A member asks the keeper with a request that holds the amount, and leaves with an empty message.
#include <algorithm>
#include <set>

#include "../operations.hpp"
#include "collective.hpp"

namespace weft {
namespace driver {

// Once a member has left, its messages with this tag are for a later counter.
class CounterKeeper final : public Service {
 public:
  CounterKeeper(Sender& sender, NodeId self, Tag tag, const std::vector<NodeId>& members,
                std::int64_t initial)
      : sender_{sender},
        self_{self},
        tag_{tag},
        members_{members.begin(), members.end()},
        value_{initial} {}

  bool take(const Arrival& arrival) override {
    const Envelope& envelope = arrival.envelope;
    if (envelope.tag != tag_ || !members_.contains(envelope.source)) return false;
    if (envelope.wants_reply()) {
      const std::int64_t before = fetch_add(value_of<std::int64_t>(arrival.bytes));
      sender_.start({envelope.source, tag_, bytes_of(before), Role::kReply, envelope.request});
    } else {
      leave(envelope.source);
    }
    return true;
  }
  bool over() const override { return members_.empty(); }
  void on_peer_restart(NodeId peer) override {
    restarted_.insert(peer);
    drop_restarted();
  }

  std::int64_t fetch_add(std::int64_t amount) {
    const std::uint64_t sum = static_cast<std::uint64_t>(value_) + amount;
    return std::exchange(value_, static_cast<std::int64_t>(sum));
  }
  void leave(NodeId member) {
    members_.erase(member);
    drop_restarted();
  }

 private:
  // A member that has restarted never sends its leave. It may make the counter again for as long
  // as the keeper's program has it. After that, its requests are for a later counter.
  void drop_restarted() {
    if (members_.contains(self_)) return;
    for (const NodeId peer : restarted_) members_.erase(peer);
  }

  Sender& sender_;
  NodeId self_;
  Tag tag_;
  std::set<NodeId> members_;
  std::set<NodeId> restarted_;
  std::int64_t value_;
};

struct Counter {
  std::weak_ptr<Engine> engine;
  std::uint64_t restarts;  // the inbox's count of restarts when this was made
  Cycles made;
  NodeId self;
  NodeId keeper;
  Tag tag;
  std::shared_ptr<CounterKeeper> kept{};  // null unless this node is the keeper
};

}  // namespace driver

SharedCounter::SharedCounter(Group& group, std::int64_t initial, int keeper) {
  driver::Collective::check_rank(group, keeper);
  const auto& engine = driver::Collective::engine_of(group);
  engine->enter();
  const Tag tag{driver::kFirstCounterTag + group.counters_, group.context_};
  group.counters_ = (group.counters_ + 1) % driver::kFirstCounterTag;
  counter_ = std::make_unique<driver::Counter>(driver::Counter{engine, engine->inbox.restarts(),
                                                               engine->device.now(), engine->id(),
                                                               group.members_[keeper], tag});
  if (keeper != group.rank()) {
    engine->obligations.add_partner(counter_->keeper);
    return;
  }
  for (const NodeId member : group.members_) engine->obligations.add_partner(member);
  counter_->kept = std::make_shared<driver::CounterKeeper>(engine->sender, engine->id(), tag,
                                                           group.members_, initial);
  engine->inbox.add_service(counter_->kept);
  engine->outbox.post();
}

SharedCounter::~SharedCounter() {
  if (counter_->kept) {
    counter_->kept->leave(counter_->self);
  } else if (const auto engine = counter_->engine.lock()) {
    engine->defer([&host = *engine, counter = *counter_] {
      if (host.inbox.restarts() != counter.restarts) return;
      host.sender.start(
          {.peer = counter.keeper, .tag = counter.tag, .bytes = {}, .meant_for = counter.made});
    });
  }
}

std::int64_t SharedCounter::fetch_add(std::int64_t amount, Timeout timeout) {
  const auto engine = driver::Engine::of(counter_->engine);
  if (counter_->kept) {
    engine->enter_to_load();  // so that a keeper that spins on it still answers the others
  } else {
    engine->check_may_wait();
    engine->enter();
  }
  if (engine->inbox.restarts() != counter_->restarts) {
    throw TransferError{"using a shared counter", counter_->keeper, Outcome::kCancelled};
  }
  if (counter_->kept) return counter_->kept->fetch_add(amount);
  const driver::Outgoing request{.peer = counter_->keeper,
                                 .tag = counter_->tag,
                                 .bytes = bytes_of(amount),
                                 .role = driver::Role::kRequest,
                                 .meant_for = counter_->made};
  return launch_request(engine, request).wait(timeout).as<std::int64_t>();
}

}  // namespace weft

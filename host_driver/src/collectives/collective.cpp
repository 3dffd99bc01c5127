#include "collective.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "../operations.hpp"

namespace weft::driver {
namespace {

constexpr std::array<std::string_view, Collective::kKinds> kCollectiveNames = {
    "a barrier", "a broadcast",   "a reduction", "an all-reduce", "a scan",
    "a gather",  "an all-gather", "a scatter",   "an all-to-all", "a reduce-scatter"};

constexpr int kMarkShift = 14;
constexpr int kMarkBits = 0xffff << kMarkShift;
static_assert(kMaxNodes * Collective::kKinds * Collective::kLanes <= 1 << kMarkShift);
static_assert(kMarkBits < kFirstCounterTag);

}  // namespace

Collective::Collective(Group& group, Kind kind, Timeout timeout, int its_root)
    : engine{*engine_of(group)},
      rank{group.rank()},
      size{group.size()},
      root{its_root},
      group_{group},
      kind_{kind},
      timeout_{timeout} {
  check_rank(group, root);
  engine.check_may_wait();
  check_members();
  if (!group.in_step_) {
    throw UsageError{"a call on this group failed halfway; make another, with a new context"};
  }
  deadline_ = engine.deadline_after(timeout);
  group.in_step_ = false;
  engine.collective = kCollectiveNames[kind];
  engine.check_collective = [this] { check_members(); };
}

Collective::~Collective() {
  engine.collective = {};
  engine.check_collective = nullptr;
}

// A reset that this node ordered does not count: the member's next program may make the group
// again. The inbox drops what its last program had sent.
void Collective::check_members() const {
  if (!engine.incarnations.heard_any()) return;
  for (const NodeId member : group_.members_) {
    const Cycles unordered = std::max(group_.made_, engine.incarnations.last_reset_order(member));
    if (engine.incarnations.peer_reset_since(member, group_.made_) ||
        engine.incarnations.peer_restarted_since(member, unordered)) {
      throw TransferError{fmt::format("{} with node {}", kCollectiveNames[kind_], member.value),
                          member, Outcome::kPeerReset};
    }
  }
}

void Collective::check_rank(const Group& group, int rank) {
  if (rank >= 0 && rank < group.size()) return;
  throw UsageError{
      fmt::format("this group has ranks 0 to {}, and no rank {}", group.size() - 1, rank)};
}

const std::shared_ptr<Engine>& Collective::engine_of(const Group& group) {
  return group.node_->engine_;
}

Tag Collective::tag(Lane lane, Mark mark) const {
  return {(mark << kMarkShift) + (root * kKinds + kind_) * kLanes + lane, group_.context_};
}

Collective::Mark Collective::mark_of(const Envelope& message) {
  return static_cast<Mark>(message.tag.value >> kMarkShift);
}

Timeout Collective::time_left() const {
  return deadline_ ? Timeout{*deadline_ - engine.device.now()} : std::nullopt;
}

template <typename Wait>
auto Collective::in_time(int awaited, Wait wait) const {
  try {
    return wait(time_left());
  } catch (const TimeoutError&) {
    throw TimeoutError{
        fmt::format("{} still waited for node {} after {} cycles; allow longer, or check that "
                    "every member makes the same call",
                    kCollectiveNames[kind_], node_of(awaited).value, timeout_->value)};
  }
}

void Collective::start_send(int to, Tag its_tag, ByteView bytes, Role role) {
  const Outgoing message{
      .peer = node_of(to), .tag = its_tag, .bytes = bytes, .role = role, .collective = true};
  engine.enter();
  sends_.emplace_back(to, launch<void>(engine_of(group_), begin_send(engine, message)));
}

void Collective::send(int to, ByteView bytes, Lane lane, Mark mark) {
  start_send(to, tag(lane, mark), bytes, Role::kPlain);
}

void Collective::send_in_exchange(int to, ByteView bytes, Mark mark) {
  const bool is_long = bytes.size() > firmware::kPacketPayload;
  start_send(to, tag(kRelayed, mark), bytes, is_long ? Role::kSynchronous : Role::kPlain);
}

void Collective::send_first(int to, ByteView bytes) {
  send(to, bytes);
  if (bytes.size() > firmware::kPacketPayload) wait_for_sends();
}

Message Collective::receive(int from, Lane lane) {
  Pending<Message> message = start_receive(from, lane);
  return wait_for(message, from);
}

Pending<Message> Collective::start_receive(int from, Lane lane) {
  engine.enter();
  check_peer(engine, node_of(from));
  return launch<Message>(engine_of(group_), engine.inbox.start(node_of(from), tag(lane),
                                                               std::nullopt, nullptr, kMarkBits));
}

Pending<Message> Collective::start_request(int to, ByteView bytes) {
  return group_.node_->start_request(node_of(to), tag(kRelayed), bytes);
}

Message Collective::wait_for(Pending<Message>& receive_or_request, int from) {
  return in_time(from, [&](Timeout left) { return receive_or_request.wait(left); });
}

void Collective::reply(const Envelope& request, ByteView bytes) {
  in_time(*tree().parent, [&](Timeout left) { group_.node_->reply(request, bytes, left); });
}

void Collective::wait_for_sends(std::size_t but_latest) {
  for (; sends_.size() > but_latest; sends_.pop_front()) {
    auto& sent = sends_.front();
    in_time(sent.first, [&](Timeout left) { sent.second.wait(left); });
  }
}

void Collective::finish() {
  wait_for_sends();
  group_.in_step_ = true;
}

void Collective::disagree(int other, std::string_view about) const {
  throw UsageError{fmt::format("in {}, ranks {} and {} disagree about {}", kCollectiveNames[kind_],
                               rank, other, about)};
}

}  // namespace weft::driver

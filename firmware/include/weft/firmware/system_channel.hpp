// Carries orders and their answers over the system channel. A part of System.
#pragma once

#include "weft/firmware/incarnation.hpp"
#include "weft/firmware/mailbox.hpp"
#include "weft/firmware/pending.hpp"

namespace weft::firmware {

// An order is a message whose tag holds one of these. A signal's code is its own number.
enum class Order : uint8_t { kUnknown = 7, kCall, kInstall, kFetch, kJoin, kLeave };

constexpr uint32_t code(Order order) { return static_cast<uint32_t>(order); }

// A value outside Signal's range becomes kUnknown, so that it cannot pass for another order.
constexpr uint32_t code(Signal signal) {
  return signal <= Signal::kExternalCall ? static_cast<uint32_t>(signal) : code(Order::kUnknown);
}

namespace order_tag {
inline constexpr adapter::Field kSerial{0, 19, 0};
inline constexpr adapter::Field kIsAnswer{19, 1, 0};
// More bits of the serial number. Never 0, except in an answer from release 0.2.0's firmware.
inline constexpr adapter::Field kSerialHigh{20, 8, 0};
inline constexpr adapter::Field kCode{28, 4, 0};  // an Order, or in an answer a Status
}  // namespace order_tag

// It always drains its inbound queue, keeping the answers that it cannot send yet, so nodes that
// order each other cannot deadlock.
template <NodeBus Bus>
class SystemChannel {
  // A ticket is the transaction ID that ties requests to their Pending. It is not reused while the
  // adapter holds a request with it, so a late completion cannot be credited to another operation.
  static constexpr uint32_t kTickets = 32;
  static constexpr uint32_t kAnswerTicket = 0;
  // No order uses kAnswerTicket, so serial numbers with it can mark messages that answer no order.
  // A notice's code is its Restart, and its value is the low word of its time.
  static constexpr uint32_t kEmptySerial = kAnswerTicket;
  static constexpr uint32_t kNoticeSerial = kAnswerTicket + kTickets;
  static constexpr uint32_t kOperandBytes = 4 * Arguments::kMost;
  static constexpr Rings rings_at(uint32_t area) { return {area + kTickets * kOperandBytes, 6, 2}; }

 public:
  static constexpr uint32_t kAreaBytes = rings_at(0).address + rings_at(0).bytes();

  constexpr SystemChannel(Bus bus, uint32_t area, uint32_t nodes)
      : bus_(bus), mailbox_(bus, rings_at(area)), area_(area), nodes_(nodes) {}
  SystemChannel(const SystemChannel&) = delete;
  SystemChannel& operator=(const SystemChannel&) = delete;

  void open() {
    // Sending an order takes over 32 cycles, so starting from time / 32 skips every serial number
    // used before a reset. A late answer to one of those then matches nothing.
    begun_ = broadcast_number_ = static_cast<uint32_t>(bus_.now() >> 5);
    mailbox_.open();
    mailbox_.interrupt_on(true, true);
  }

  // Whether the adapter has finished with every request, and every answer has gone.
  bool quiet() const { return in_flight_ == 0 && owed_count_ == 0; }
  bool has_room() const { return in_flight_ < rings_at(0).entries(); }
  bool broadcasting() const { return broadcasting_; }

  // Begins an operation whose requests are like `request`. The operands become its payload, in
  // memory that is not reused while the adapter may read it. If it cannot begin, this returns
  // false, with the reason in the tally.
  bool begin(Pending& pending, Request& request, const Arguments& operands = {}) {
    if (pending.used_) pending.clear();
    pending.used_ = true;
    uint32_t ticket = kAnswerTicket + 1;
    while (ticket < kTickets && (pending_[ticket] != nullptr || requests_[ticket] != 0)) ++ticket;
    if (ticket == kTickets || operands.count > Arguments::kMost) {
      pending.tally_.answer = {ticket == kTickets ? Status::kBusy : Status::kBadOrder};
      return false;
    }
    pending_[ticket] = &pending;
    pending.place_ = &pending_[ticket];
    const uint32_t serial = ++begun_ * kTickets + ticket;
    pending.serial_ = order_tag::kSerial.put(serial) |
                      order_tag::kSerialHigh.put(0x80 | serial >> order_tag::kSerial.width);
    pending.begun_ = bus_.now();
    pending.is_order_ = request.operation == Operation::kMessage;
    if (operands.count == 0) return true;
    request.local = area_ + ticket * kOperandBytes;
    request.bytes = 4 * operands.count;
    for (uint32_t i = 0; i < operands.count; ++i)
      bus_.store(request.local + 4 * i, operands.words[i]);
    return true;
  }

  // A message's `key` is its Order. If the mailbox is full, the peer counts as timed out.
  void post(Pending& pending, Request request) {
    if (request.peer >= nodes_) {
      return pending.tally_.record(request.peer, undelivered(Outcome::kBadNode));
    }
    if (!has_room()) return pending.tally_.record(request.peer, {Status::kTimedOut});
    if (request.operation == Operation::kMessage) {
      request.key = order_tag::kCode.put(request.key) | pending.serial_;
    }
    pending.waiting_.insert(request.peer);
    submit(pending.serial_ % kTickets, request.peer, request);
  }

  // Needs has_room(). Each receipt removes its node from waiting(), but does not change the tally.
  void broadcast(Pending& pending, const NodeSet& nodes, const Request& request) {
    pending.waiting_ = nodes;
    broadcasting_ = true;
    broadcast_ticket_ = pending.serial_ % kTickets;
    broadcast_serial_ = pending.serial_;
    broadcast_number_ = (broadcast_number_ + 1) & adapter::entry::Head::kBroadcast.max();
    submit(broadcast_ticket_, broadcast_number_, request);
  }

  // An order that has arrived, and its operands, which stay valid until taken().
  struct Arrival {
    Inbound entry;
    Caller caller;
    uint32_t code = 0;
    uint32_t parameter = 0;

    bool is_notice() const { return caller.serial == kNoticeSerial; }
  };

  void reap() {
    while (in_flight_ != 0) {
      const Completion completion = mailbox_.reap();
      if (!completion) break;
      complete(completion);
    }
    send_answers();
  }

  // Deals with receipts and answers up to the next order or notice. False if there is none.
  bool next_order(Arrival& order) {
    for (Inbound entry = mailbox_.peek(); entry; entry = mailbox_.peek()) {
      if (entry.operation() == Operation::kReceipt) {
        take_receipts(entry);
        continue;
      }
      const uint32_t tag = mailbox_.tag(entry);
      order = {entry,
               {entry.source(), tag & kSerialBits},
               order_tag::kCode.get(tag),
               mailbox_.parameter(entry)};
      if (order_tag::kIsAnswer.get(tag) == 0) return owed_count_ + promised_ < kMostOwed;
      if (order.is_notice()) return true;
      if (Pending* pending = find(order.caller.serial)) {
        pending->settle(entry.source(), {Status(order.code), order.parameter});
      }
      mailbox_.pop(entry);
      mailbox_.release();
    }
    return false;
  }

  // Frees an order's packet. After its last packet, the caller must call answer() exactly once.
  void taken(const Arrival& order) {
    mailbox_.pop(order.entry);
    mailbox_.release();
    if (!order.entry.more()) ++promised_;
  }

  void answer(Caller caller, Answer given) {
    --promised_;
    owe({caller.node, caller.serial | order_tag::kCode.put(static_cast<uint32_t>(given.status)),
         given.value});
    send_answers();
  }

  // Takes a notice. If its node was reset, this fails the orders that it can no longer answer.
  [[gnu::cold]] Notice take_notice(const Arrival& arrival) {
    mailbox_.pop(arrival.entry);
    mailbox_.release();
    const Notice notice{arrival.caller.node, Restart(arrival.code),
                        time_of_stamp(arrival.parameter, bus_.now())};
    if (notice.restart != Restart::kNode) return notice;
    reap();  // to learn which orders had been delivered
    bool failed = false;
    for (Pending* pending : pending_) {
      if (pending != nullptr && pending->begun_ < notice.time) {
        failed |= pending->on_reset(notice.node);
      }
    }
    // The adapter will fail its next request to that node. The reset is already reported, so an
    // empty message absorbs that failure, and the order can be repeated at once.
    if (failed && owed_count_ + promised_ < kMostOwed) {
      owe({notice.node, kEmptySerial, 0});
      send_answers();
    }
    return notice;
  }

  // Tells `nodes` of this node's restart at `time`.
  [[gnu::cold]] void announce(Restart restart, const NodeSet& nodes, Time time) {
    announcements_[static_cast<uint32_t>(restart)].begin(nodes, time);
    announcing_ = true;
    send_answers();
  }

  // When repeat_notices() next has work, or kNever.
  Time next_repeat() const { return next_repeat_; }

  void repeat_notices() {
    if (next_repeat_ != kNever) try_missed_again();
  }

 private:
  static constexpr adapter::Field kIdDetail{0, 9, 0};
  static constexpr adapter::Field kIdTicket{9, 5, 0};
  static constexpr uint32_t kSerialBits = order_tag::kSerial.mask() | order_tag::kSerialHigh.mask();
  static constexpr uint32_t kMostOwed = kMostNodes;
  static constexpr uint32_t kMostSending = 32;
  // A notice to a dead node keeps its slot for a long time, so notices leave half to orders.
  static constexpr uint32_t kMostNotices = kMostSending / 2;
  static constexpr uint32_t kRestarts = 2;

  struct Owed {
    uint32_t node;
    uint32_t tag;
    uint32_t value;
  };

  Pending* find(uint32_t serial) const {
    Pending* pending = pending_[serial % kTickets];
    if (pending == nullptr) return nullptr;
    return serial == pending->serial_ || serial == order_tag::kSerial.get(pending->serial_)
               ? pending
               : nullptr;
  }

  void submit(uint32_t ticket, uint32_t detail, Request request) {
    request.id = kIdTicket.put(ticket) | detail;
    mailbox_.post(request);
    mailbox_.ring();
    ++requests_[ticket];
    ++in_flight_;
  }

  void complete(Completion completion) {
    const uint32_t ticket = kIdTicket.get(completion.id());
    const uint32_t detail = kIdDetail.get(completion.id());
    const Outcome outcome = completion.outcome();
    --requests_[ticket];
    --in_flight_;
    if (ticket == kAnswerTicket) {
      sending_mask_ &= ~(1U << detail);
      if (outcome != Outcome::kOk) recover(sending_[detail], outcome);
    } else if (broadcasting_ && ticket == broadcast_ticket_) {
      broadcasting_ = false;
    } else if (Pending* pending = pending_[ticket]) {
      if (outcome != Outcome::kOk) {
        pending->settle(detail, undelivered(outcome));
      } else if (pending->is_order_) {
        pending->delivered_.insert(detail);
      } else {
        pending->settle(detail, {});
      }
    }
  }

  [[gnu::cold]] void recover(const Owed& failed, Outcome outcome) {
    const uint32_t serial = failed.tag & kSerialBits;
    if (serial == kEmptySerial) return;
    // The first request to a peer that has been reset fails, and a repeated answer is ignored.
    if (outcome == Outcome::kPeerReset && owed_count_ + promised_ < kMostOwed) return owe(failed);
    if (serial != kNoticeSerial) return;
    Announcement& announcement = announcements_[order_tag::kCode.get(failed.tag)];
    announcement.missed(failed.node, bus_.now());
    if (announcement.next_try() < next_repeat_) next_repeat_ = announcement.next_try();
  }

  // Every node's receipt arrives at once, so this loop's speed sets a load's cost per node.
  [[gnu::flatten]] void take_receipts(Inbound entry) {
    using Head = adapter::entry::Head;
    Pending* pending = find(broadcast_serial_);
    const uint32_t wanted = Head::kOperation.put(static_cast<uint32_t>(Operation::kReceipt)) |
                            Head::kBroadcast.put(broadcast_number_);
    constexpr uint32_t kCompared = Head::kOperation.mask() | Head::kBroadcast.mask();
    auto mailbox = mailbox_;  // a copy can live in registers
    if (pending == nullptr || (entry.head & kCompared) != wanted) {
      mailbox.pop(entry);
    } else {
      do {
        pending->waiting_.erase(entry.source());
        mailbox.pop({});  // a receipt has no payload
        entry = mailbox.peek_known();
      } while ((entry.head & kCompared) == wanted);
    }
    mailbox.release();
    mailbox_ = mailbox;
  }

  void owe(const Owed& owed) {
    const uint32_t at = (owed_first_ + owed_count_++) % kMostOwed;
    owed_nodes_[at] = owed.node;
    owed_tags_[at] = owed.tag;
    owed_values_[at] = owed.value;
  }

  void send_answers() {
    while (owed_count_ != 0 && has_room() && requests_[kAnswerTicket] < kMostSending) {
      --owed_count_;
      const uint32_t at = owed_first_++ % kMostOwed;
      send({owed_nodes_[at], owed_tags_[at], owed_values_[at]});
    }
    if (announcing_) send_notices();
  }

  [[gnu::cold]] void try_missed_again() {
    if (bus_.now() < next_repeat_) return;
    for (Announcement& announcement : announcements_) announcement.try_again();
    next_repeat_ = kNever;
    announcing_ = true;
    send_answers();
  }

  [[gnu::cold]] void send_notices() {
    for (uint32_t restart = 0; restart < kRestarts;) {
      if (!has_room() || requests_[kAnswerTicket] >= kMostNotices) return;
      Announcement& announcement = announcements_[restart];
      const uint32_t node = announcement.take_next();
      if (node == NodeSet::kEnd) {
        ++restart;
      } else {
        send({node, kNoticeSerial | order_tag::kCode.put(restart),
              static_cast<uint32_t>(announcement.time())});
      }
    }
    announcing_ = false;
  }

  void send(const Owed& owed) {
    uint32_t slot = 0;
    while ((sending_mask_ >> slot & 1) != 0) ++slot;
    sending_mask_ |= 1U << slot;
    sending_[slot] = owed;
    submit(
        kAnswerTicket, slot,
        {.peer = owed.node, .remote = owed.value, .key = owed.tag | order_tag::kIsAnswer.put(1)});
  }

  [[no_unique_address]] Bus bus_;
  Mailbox<Bus, Channel::kSystem> mailbox_;
  uint32_t area_;
  uint32_t nodes_;
  uint32_t in_flight_ = 0;
  uint32_t begun_ = 0;
  bool broadcasting_ = false;
  uint32_t broadcast_ticket_ = 0;
  uint32_t broadcast_serial_ = 0;
  uint32_t broadcast_number_ = 0;
  uint32_t promised_ = 0;
  uint32_t owed_first_ = 0;
  uint32_t owed_count_ = 0;
  uint32_t sending_mask_ = 0;
  bool announcing_ = false;
  Time next_repeat_ = kNever;
  Announcement announcements_[kRestarts];
  Pending* pending_[kTickets] = {};
  uint8_t requests_[kTickets] = {};
  Owed sending_[kMostSending] = {};
  // Separate arrays need no padding, for which an RV32 node has no room. They are not cleared,
  // since that would double the time that it takes to start.
  uint16_t owed_nodes_[kMostOwed];
  uint32_t owed_tags_[kMostOwed];
  uint32_t owed_values_[kMostOwed];
};

}  // namespace weft::firmware

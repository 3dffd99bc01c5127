// Send, put and get on the user channel, one at a time, each waiting for its outcome. Peers are
// virtual nodes. For several requests at once, use a Mailbox.
#pragma once

#include "weft/firmware/mailbox.hpp"

namespace weft::firmware {

template <NodeBus Bus>
class Endpoint {
 public:
  // Opens the channel.
  Endpoint(Bus bus, const Rings& rings) : bus_(bus), mailbox_(bus, rings) {
    mailbox_.open();
    mailbox_.interrupt_on(true, true);
  }

  // Returns once the whole message is in the peer's queue, so two nodes must not both send more
  // than that holds before either receives.
  Outcome send(uint32_t peer, uint32_t tag, uint32_t local, uint32_t bytes) {
    return perform({.peer = peer, .local = local, .bytes = bytes, .key = tag});
  }
  Outcome put(uint32_t peer, uint32_t local, uint32_t remote, uint32_t bytes, uint32_t key) {
    return perform({Operation::kPut, peer, 0, local, bytes, remote, key});
  }
  Outcome get(uint32_t peer, uint32_t local, uint32_t remote, uint32_t bytes, uint32_t key) {
    return perform({Operation::kGet, peer, 0, local, bytes, remote, key});
  }

  // Up to kPacketPayload bytes of a message. The pieces of different sources may be interleaved.
  struct Piece {
    uint32_t source;
    uint32_t tag;
    uint32_t offset;   // in the message
    uint32_t address;  // in the queue: a multiple of 16
    uint32_t bytes;
    bool last;
  };

  // Gives the next piece to `take`, and then frees it. False if none came by the deadline.
  template <typename Take>
  bool receive(Take take, Time deadline = kNever) {
    for (;;) {
      Inbound entry = mailbox_.peek();
      for (; !entry; entry = mailbox_.peek()) {
        if (deadline != kNever && bus_.now() >= deadline) return false;
        bus_.sleep(deadline);
      }
      const Piece piece{entry.source(),  mailbox_.tag(entry), mailbox_.parameter(entry),
                        entry.payload(), entry.bytes(),       !entry.more()};
      if (piece.offset != 0 || !piece.last) [[unlikely]] {
        if (!has_its_start(piece)) {
          discard(entry);
          continue;
        }
      }
      take(piece);
      discard(entry);
      return true;
    }
  }

 private:
  void discard(const Inbound& entry) {
    mailbox_.pop(entry);
    mailbox_.release();
  }

  // If a message's first pieces went to an earlier program, the rest must not pass for all of it.
  bool has_its_start(const Piece& piece) {
    NodeSet started = started_;  // a copy, since indexing a member forces all members into memory
    if (is_later_offset(piece.offset)) return started.contains(piece.source);
    started.insert(piece.source);
    started_ = started;
    return true;
  }

  Outcome perform(const Request& request) {
    if (request.peer >= kMostNodes) return Outcome::kBadNode;
    mailbox_.post(request);
    mailbox_.ring();
    Completion completion = mailbox_.reap();
    for (; !completion; completion = mailbox_.reap()) bus_.sleep(kNever);
    return completion.outcome();
  }

  [[no_unique_address]] Bus bus_;
  Mailbox<Bus, Channel::kUser> mailbox_;
  NodeSet started_;  // the sources whose long messages began after this endpoint opened
};

}  // namespace weft::firmware

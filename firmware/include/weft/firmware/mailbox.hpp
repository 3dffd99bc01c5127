// One channel's mailbox (its ring of DMA descriptors), completions and inbound queue. Nothing here
// waits, and each call says what it costs on the bus.
#pragma once

#include "weft/firmware/tables.hpp"

namespace weft::firmware {

using adapter::Operation;
using adapter::Outcome;

inline constexpr uint32_t kPacketPayload = 512;  // the most bytes in an inbound entry

// Whether an inbound entry's parameter is the offset of a later packet of a long message.
constexpr bool is_later_offset(uint32_t parameter) {
  return parameter != 0 && parameter % kPacketPayload == 0 && parameter < 1U << 24;
}

// A mailbox entry.
struct Request {
  Operation operation = Operation::kMessage;
  uint32_t peer = 0;  // below kMostNodes
  uint32_t id = 0;    // 16 bits, returned in the completion
  uint32_t local = 0;
  uint32_t bytes = 0;
  uint32_t remote = 0;  // or a message's parameter
  uint32_t key = 0;     // or a message's tag
  bool more = false;    // the next entry continues this request
};

struct Completion {
  uint32_t word = 0;

  explicit operator bool() const { return reg::Channel::Completion::kValid.get(word) != 0; }
  uint32_t id() const { return reg::Channel::Completion::kId.get(word); }
  Outcome outcome() const { return Outcome(reg::Channel::Completion::kOutcome.get(word)); }
};

// An entry of the inbound queue. Mailbox reads its other words on demand.
struct Inbound {
  static constexpr uint32_t kHeaderBytes = 16;

  uint32_t address = 0;
  uint32_t head = 0;

  explicit operator bool() const { return head != 0; }
  uint32_t source() const { return adapter::entry::Head::kSource.get(head); }
  Operation operation() const { return Operation(adapter::entry::Head::kOperation.get(head)); }
  uint32_t bytes() const { return adapter::entry::Head::kBytes.get(head); }
  bool more() const { return adapter::entry::Head::kMore.get(head) != 0; }
  uint32_t broadcast() const { return adapter::entry::Head::kBroadcast.get(head); }
  uint32_t payload() const { return address + kHeaderBytes; }
};

// Where a channel's two rings are: the mailbox at `address`, and then the inbound queue.
struct Rings {
  static constexpr uint32_t kEntryBytes = 32;

  uint32_t address = 0;       // a multiple of 32
  uint32_t mailbox_size = 5;  // 2^this entries; at most 7
  uint32_t queue_size = 2;    // 1,024 * 2^this bytes; at most 7

  constexpr uint32_t entries() const { return 1U << mailbox_size; }
  constexpr uint32_t queue() const { return address + entries() * kEntryBytes; }
  constexpr uint32_t queue_bytes() const { return 1024U << queue_size; }
  constexpr uint32_t bytes() const { return queue() - address + queue_bytes() + kPacketPayload; }
};

template <NodeBus Bus, Channel kChannel>
class Mailbox {
 public:
  constexpr Mailbox(Bus bus, const Rings& rings)
      : bus_(bus),
        rings_(rings),
        entry_mask_(rings.entries() - 1),
        queue_(rings.queue()),
        queue_mask_(rings.queue_bytes() - 1) {}

  // Empties both rings and enables the channel, which must be closed with nothing outstanding.
  void open() {
    posted_ = fetched_ = head_ = tail_ = 0;
    write<Regs::Mailbox>(rings_.address | Regs::Mailbox::kSize.put(rings_.mailbox_size));
    write<Regs::Queue>(queue_ | Regs::Queue::kSize.put(rings_.queue_size));
    write<Regs::Control>(Regs::Control::kEnable.put(1));
  }

  // Outstanding requests end as kCancelled, and must still be reaped.
  void close() { write<Regs::Control>(0); }

  void interrupt_on(bool completion, bool inbound) {
    write<Regs::Interrupts>(Regs::Interrupts::kCompletion.put(completion) |
                            Regs::Interrupts::kInbound.put(inbound));
  }

  // Whether `entries` more can be posted. Reads a register only if the ring last looked too full.
  bool has_room(uint32_t entries = 1) {
    if (known_room() < entries) fetched_ = read<Regs::Fetched>();
    return known_room() >= entries;
  }

  // Writes a descriptor, in five stores. There must be room. The adapter sees it after ring().
  void post(const Request& request) {
    namespace word = adapter::request;
    const uint32_t at = rings_.address + (posted_++ & entry_mask_) * Rings::kEntryBytes;
    bus_.store(at + word::Command::kOffset,
               word::Command::kId.put(request.id) | word::Command::kPeer.put(request.peer) |
                   word::Command::kMore.put(request.more) |
                   word::Command::kOperation.put(static_cast<uint32_t>(request.operation)));
    bus_.store(at + word::Length::kOffset, request.bytes);
    bus_.store(at + word::Local::kOffset, request.local);
    bus_.store(at + word::Remote::kOffset, request.remote);
    bus_.store(at + word::Key::kOffset, request.key);
  }

  // Rings the doorbell, so that the adapter fetches what was posted. One register write.
  void ring() { write<Regs::Doorbell>(Regs::Doorbell::kCount.put(posted_)); }

  // One register read. False if no completion waits.
  Completion reap() { return {read<Regs::Completion>()}; }

  // The oldest inbound entry; false if there is none. One load, after a register read if the queue
  // last looked empty.
  Inbound peek() {
    if (head_ == tail_) head_ = read<Regs::QueueHead>();
    return peek_known();
  }

  // Like peek(), but with no register read, so it sees only entries that peek() has seen arrive.
  Inbound peek_known() {
    if (head_ == tail_) return {};
    const uint32_t at = queue_ + (tail_ & queue_mask_);
    return {at, bus_.load(at + adapter::entry::Head::kOffset)};
  }

  // These read the other words of an entry's header, at one load each.
  uint32_t tag(const Inbound& entry) { return load<adapter::entry::Tag>(entry); }
  uint32_t parameter(const Inbound& entry) { return load<adapter::entry::Parameter>(entry); }
  uint32_t remaining(const Inbound& entry) { return load<adapter::entry::Remaining>(entry); }

  // Moves past the oldest entry, at no cost. Its bytes stay valid until the next release().
  void pop(const Inbound& entry) {
    tail_ =
        Regs::QueueTail::kBytes.put(tail_ + Inbound::kHeaderBytes + ((entry.bytes() + 15) & ~15U));
  }

  // Gives popped entries back: one register write. Until then they keep the interrupt high.
  void release() { write<Regs::QueueTail>(tail_); }

 private:
  using Regs = reg::Channel;

  uint32_t known_room() const {
    return entry_mask_ + 1 - Regs::Fetched::kCount.get(posted_ - fetched_);
  }
  template <typename Register>
  uint32_t read() {
    return bus_.read_register(registers_of(kChannel) + Register::kOffset);
  }
  template <typename Register>
  void write(uint32_t value) {
    bus_.write_register(registers_of(kChannel) + Register::kOffset, value);
  }
  template <typename Word>
  uint32_t load(const Inbound& entry) {
    return bus_.load(entry.address + Word::kOffset);
  }

  [[no_unique_address]] Bus bus_;
  Rings rings_;
  uint32_t entry_mask_;
  uint32_t queue_;
  uint32_t queue_mask_;
  uint32_t posted_ = 0;
  uint32_t fetched_ = 0;
  uint32_t head_ = 0;
  uint32_t tail_ = 0;
};

}  // namespace weft::firmware

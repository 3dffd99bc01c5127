// What a program on a RISC-V node can do. It defines weft_main(), and has the user channel to
// itself: give ProgramBus to a firmware::Endpoint or Mailbox. For RV32 only.
#pragma once

#include "weft/firmware/endpoint.hpp"
#include "weft/firmware/incarnation.hpp"
#include "weft/firmware/riscv/hardware.hpp"
#include "weft/firmware/riscv/services.hpp"

// Gets the start signal's parameter, and returns the exit status.
extern "C" uint32_t weft_main(uint32_t parameter);

namespace weft::riscv {

// What a remote call's entry points to. Returning answers the call and resumes the program.
using RemoteFunction = uint32_t(const firmware::Call& call);

inline uint32_t request(Service service, uint32_t first = 0, uint32_t second = 0) {
  register uint32_t a0 asm("a0") = first;
  register uint32_t a1 asm("a1") = second;
  register uint32_t a7 asm("a7") = static_cast<uint32_t>(service);
  asm volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a7) : "memory");
  return a0;
}

inline void print(const char* text) {
  for (; *text != '\0'; ++text) output(Output::kConsole, static_cast<uint8_t>(*text));
}

// The simulator records the value and the cycle. `number` is below kMarks.
inline void mark(uint32_t number, uint32_t value = 0) {
  asm volatile("" ::: "memory");
  output(Output(static_cast<uint32_t>(Output::kFirstMark) + number), value);
  asm volatile("" ::: "memory");
}

// In a remote call, this ends only the call.
[[noreturn]] inline void exit(uint32_t status) {
  request(Service::kExit, status);
  __builtin_unreachable();
}

// Sleeps until a user completion, an inbound entry or an external call waits, or the deadline.
inline void sleep(firmware::Time deadline = firmware::kNever) {
  request(Service::kSleep, static_cast<uint32_t>(deadline), static_cast<uint32_t>(deadline >> 32));
}

inline Identity identity() {
  Identity found;
  request(Service::kIdentify, address_of(&found));
  return found;
}

// A secret for a region, which no earlier program or incarnation of this node has been given.
inline uint32_t new_secret() {
  return firmware::secret_of(identity().node, firmware::secret_number_at(now()));
}

// Takes a waiting external call, or returns false. While one waits, others are answered kBusy.
inline bool take_external_call(ExternalCall& call) {
  return request(Service::kTakeExternalCall, address_of(&call)) != 0;
}

// The state that a remote call interrupted, and will return to. False outside a remote call.
inline bool read_interrupted_state(ProcessorState& state) {
  return request(Service::kReadInterrupted, address_of(&state)) != 0;
}
inline bool write_interrupted_state(const ProcessorState& state) {
  return request(Service::kWriteInterrupted, address_of(&state)) != 0;
}

// Sends an order through the firmware, and waits for it. Gives kDenied without kMayOrder.
inline const firmware::Tally& give(OrderBlock& order) {
  request(Service::kOrder, address_of(&order));
  return order.result;
}

inline firmware::Answer signal(uint32_t node, firmware::Signal what, uint32_t parameter = 0,
                               firmware::Time deadline = firmware::kNever) {
  if (node >= firmware::kMostNodes) return firmware::undelivered(firmware::Outcome::kBadNode);
  OrderBlock order{.deadline = deadline, .signal = what, .parameter = parameter};
  order.nodes.insert(node);
  return give(order).answer;
}

inline firmware::Answer call(uint32_t node, uint32_t entry,
                             const firmware::Arguments& arguments = {},
                             firmware::Time deadline = firmware::kNever) {
  OrderBlock order{.kind = OrderBlock::Kind::kCall,
                   .deadline = deadline,
                   .node = node,
                   .parameter = entry,
                   .arguments = arguments};
  return give(order).answer;
}

struct ProgramBus : BusWithoutSleep {
  // Entering the firmware takes longer than a short message does, so this polls for a while first.
  static void sleep(firmware::Time deadline) {
    using Status = firmware::reg::Status;
    constexpr uint32_t kWanted = Status::kUserCompletion.mask() | Status::kUserInbound.mask();
    for (uint32_t polls = 64; polls != 0; --polls) {
      if ((read_register(Status::kOffset) & kWanted) != 0) return;
    }
    riscv::sleep(deadline);
  }
};

// Memory for a channel's rings: 2^kMailboxSize entries, and 2^kQueueSize KB of queue.
template <uint32_t kMailboxSize = 0, uint32_t kQueueSize = 2>
struct RingMemory {
  firmware::Rings rings() { return {address_of(words), kMailboxSize, kQueueSize}; }

  alignas(32) uint32_t words[firmware::Rings{0, kMailboxSize, kQueueSize}.bytes() / 4];
};

}  // namespace weft::riscv

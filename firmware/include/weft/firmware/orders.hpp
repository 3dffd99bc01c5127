// Orders: the control requests that one node's firmware sends to another's, and their replies.
#pragma once

#include "weft/firmware/bus.hpp"
#include "weft/firmware/node_set.hpp"

namespace weft::firmware {

enum class Signal : uint8_t {
  kStart,         // run the installed program, or go on from where it was stopped
  kStop,          // keep its state
  kReset,         // stop, and make the next start run it from its beginning
  kSense,         // the answer's value is a ProgramState
  kExternalCall,  // give the program the parameter
};

enum class ProgramState : uint8_t { kStopped, kRunning, kExited, kTrapped };

// With this parameter, kSense reports a program that is stopped but can resume as kRunning.
inline constexpr uint32_t kSenseHeldAsRunning = 0x646c6568;  // "held"

enum class Status : uint8_t {
  kOk,
  kBusy,         // the node is still doing an earlier order of this kind
  kNoProgram,    // there is nothing to start, or to take the signal
  kNoHandler,    // a remote call's entry is not one
  kBadImage,     // the checksum differs, or the image is not where a program can be
  kBadOrder,     // an unknown order, or operands that make no sense
  kAborted,      // a remote call trapped, or was ended by a reset
  kDenied,       // this program may not give orders
  kUndelivered,  // the adapter failed the request: the value is its Outcome
  kTimedOut,     // no answer came by the deadline; the order may still be carried out
  kDeferred,     // from a hook only: it will call System::answer() later
};

struct Answer {
  Status status = Status::kOk;
  uint32_t value = 0;

  constexpr bool ok() const { return status == Status::kOk; }
  friend constexpr bool operator==(const Answer&, const Answer&) = default;
};

constexpr Answer undelivered(adapter::Outcome outcome) {
  return {Status::kUndelivered, static_cast<uint32_t>(outcome)};
}

// The combined result of an order to several nodes.
struct Tally {
  NodeSet done;       // those that answered kOk
  Answer answer;      // the first failure, or else the last answer
  uint32_t node = 0;  // the node that gave `answer`

  constexpr bool ok() const { return answer.ok(); }
  constexpr void record(uint32_t from, Answer given) {
    if (given.ok()) done.insert(from);
    if (!ok()) return;
    answer = given;
    node = from;
  }
};

// Where an order's answer goes.
struct Caller {
  uint32_t node = 0;
  uint32_t serial = 0;
};

struct Arguments {
  static constexpr uint32_t kMost = 8;

  uint32_t count = 0;
  uint32_t words[kMost] = {};
};

struct Call {
  Caller caller;
  uint32_t entry = 0;  // an address on a RISC-V node; a registered handler's number on a native one
  Arguments arguments;
};

// A program in a node's memory.
struct Image {
  static constexpr uint32_t kUnchecked = 0;

  uint32_t address = 0;  // a multiple of 4
  uint32_t bytes = 0;
  uint32_t checksum = kUnchecked;
};

// Fletcher's two sums, over little-endian words. A last part word is padded with zeros.
class Checksum {
 public:
  constexpr void add(uint32_t word) {
    sum_ += word;
    sum_of_sums_ += sum_;
  }
  constexpr uint32_t value() const {
    const uint32_t mixed = sum_ ^ (sum_of_sums_ << 15 | sum_of_sums_ >> 17);
    return mixed == Image::kUnchecked ? 1 : mixed;
  }

 private:
  uint32_t sum_ = 1;
  uint32_t sum_of_sums_ = 0;
};

template <NodeBus Bus>
uint32_t checksum(Bus bus, uint32_t address, uint32_t bytes) {
  Checksum sum;
  const uint32_t end = address + bytes / 4 * 4;
  for (; address != end; address += 4) sum.add(bus.load(address));
  if (bytes % 4 != 0) sum.add(bus.load(end) & ~(~0U << bytes % 4 * 8));
  return sum.value();
}

// What a node does when it is ordered to. A hook may itself give orders. Two more are optional:
// on_notice(Notice), and on_member(virtual number, real number) for each node of a join's list.
template <typename T>
concept OrderHooks = requires(T hooks, Answer answer, uint32_t word, Signal signal, Call call,
                              Image image) {
  answer = hooks.on_signal(/*source*/ word, signal, /*parameter*/ word);
  answer = hooks.on_call(call);
  answer = hooks.on_install(image);  // its checksum has passed
  hooks.on_partition(/*number*/ word, /*size, or 0 on leaving*/ word);
};

}  // namespace weft::firmware

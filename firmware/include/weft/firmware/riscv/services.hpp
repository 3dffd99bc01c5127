// How a program asks the resident firmware for something: ECALL, with a Service in a7 and its
// operands in a0 and a1. program.hpp wraps these.
#pragma once

#include "weft/firmware/orders.hpp"

namespace weft::riscv {

enum class Service : uint32_t {
  kExit,              // a0: the status
  kSleep,             // a1 and a0: the deadline
  kIdentify,          // a0 points to an Identity
  kTakeExternalCall,  // a0 points to an ExternalCall; returns 1 if there was one
  kReadInterrupted,   // a0 points to a ProcessorState; returns 1 in a remote call
  kWriteInterrupted,  // the same
  kOrder,             // a0 points to an OrderBlock
};

struct Identity {
  uint32_t node = 0;  // real
  uint32_t nodes = 0;
  uint32_t partition_number = 0;
  uint32_t partition_size = 0;  // 0 outside any partition
};

struct ExternalCall {
  uint32_t source = 0;
  uint32_t parameter = 0;
};

struct ProcessorState {
  enum Register : uint32_t { kPc = 0, kRa = 1, kSp = 2, kA0 = 10, kA1 = 11, kA7 = 17 };

  uint32_t x[32] = {};  // with the next instruction's address in place of x0
};

// The operands of one of firmware::System's calls, and its result.
struct OrderBlock {
  enum class Kind : uint32_t { kPut, kGet, kSignal, kCall, kJoin, kLeave, kLoad, kInstall, kBoot };

  Kind kind = Kind::kSignal;
  firmware::Time deadline = firmware::kNever;
  uint32_t node = 0;          // of a put, get or call
  firmware::NodeSet nodes{};  // the targets of every other kind of order
  firmware::Signal signal = firmware::Signal::kSense;
  uint32_t parameter = 0;    // or a call's entry, or the number of a join's members
  uint32_t local = 0;        // or where a join's members are, as 16-bit numbers on a word boundary
  firmware::Image remote{};  // also the far address and length of a put, get or load
  firmware::Arguments arguments{};
  firmware::Tally result{};
};

}  // namespace weft::riscv

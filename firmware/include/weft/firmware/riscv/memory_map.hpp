// The RISC-V node's addresses, and what its firmware expects to find in the RAM.
#pragma once

#include <stdint.h>

namespace weft::riscv {

// The firmware's code, data and stack are at 0. All below kProgramAddress needs privilege.
inline constexpr uint32_t kSystemAreaAddress = 0x8000;
inline constexpr uint32_t kConfigurationAddress = 0xa000;
inline constexpr uint32_t kProgramAddress = 0xc000;
inline constexpr uint32_t kAdapterAddress = 0x4000'0000;
inline constexpr uint32_t kPortsAddress = 0x5000'0000;

enum class Port : uint32_t {
  kTimeLow = 0x00,
  kTimeHigh = 0x04,
  kRamBytes = 0x08,
  kStart = 0x0c,       // privileged: reads 1, once, after a pulse on start_i
  kSleep = 0x10,       // privileged: a store lasts until the adapter interrupts, or a start
  kSleepUntil = 0x14,  // the same, or until the time's low word reaches the value
  kOutput = 0x100,     // plus 4 times an Output
};

// All but the console and marks are privileged.
enum class Output : uint32_t {
  kConsole = 0,  // a byte
  kReady = 1,    // the firmware has started; the value is a StartUp
  kBegun = 2,    // a program is starting from its beginning, with this parameter
  kExit = 3,     // it has returned this status
  kTrap = 4,     // it has faulted at this address
  kFirstMark = 32,
};
inline constexpr uint32_t kMarks = 32;

enum class StartUp : uint32_t { kOk, kNoConfiguration, kTooManyNodes, kRouteTooLong };

// Followed by each node's route in turn, as the words of its ROUTE entry that the count needs.
struct Configuration {
  static constexpr uint32_t kMagic = 0x31666577;  // "wef1"
  static constexpr uint32_t kCrossbar = 1;
  static constexpr uint32_t kMayOrder = 2;       // programs on this node may give orders
  static constexpr uint32_t kWholeMachine = 4;   // start in a partition of every node
  static constexpr uint32_t kResetTogether = 8;  // it is never reset alone, so it tells nobody

  uint32_t magic = kMagic;
  uint32_t number = 0;
  uint32_t nodes = 0;
  uint32_t flags = 0;
  uint32_t secret = 0;     // of system region 0
  uint32_t parameter = 0;  // for a program that start_i starts
};

}  // namespace weft::riscv

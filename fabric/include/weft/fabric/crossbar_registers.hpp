// Generated from fabric/crossbar/crossbar.rdl by the target `registers`. Do not edit.
#pragma once

#include "weft/firmware/field.hpp"

namespace weft {

enum class CrossbarRegister : uint16_t {
  kIdentity = 0x0,
  kPortCount = 0x1,
  kRestart = 0x2,
  kTimeout = 0x5,
  kDisabled = 0x40,
  kForceRelease = 0x44,
  kInputUp = 0x48,
  kOutputUp = 0x4c,
  kOutputBusy = 0x50,
  kOutputStalled = 0x54,
  kCrcErrors = 0x58,
  kFramingErrors = 0x5c,
  kDropped = 0x60,
  kTimedOut = 0x64,
  kLinkLost = 0x68,
  kCallCount = 0x100,
  kRefusedCount = 0x140,
  kLinkErrorCount = 0x180,
};

}  // namespace weft

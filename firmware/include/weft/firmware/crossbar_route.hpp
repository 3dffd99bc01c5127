// Generated from fabric/crossbar/crossbar.rdl by the target `registers`. Do not edit.
#pragma once

#include "weft/firmware/field.hpp"

namespace weft::crossbar_route {

using adapter::Field;

enum class Command : uint8_t {
  kBroadcast = 64,
  kRelease = 65,
  kHold = 128,
};

namespace route {
struct First {
  static constexpr uint32_t kOffset = 0x0;
  static constexpr Field kValue{0, 8, 0x0};
};
struct Audience {
  static constexpr uint32_t kOffset = 0x1;
  static constexpr uint32_t kEntries = 8;
  static constexpr uint32_t at(uint32_t index) { return kOffset + index * 1; }
  static constexpr Field kPorts{0, 8, 0x0};
};
}  // namespace route

}  // namespace weft::crossbar_route

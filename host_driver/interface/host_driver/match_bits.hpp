// Tags as libfabric and Portals have them: 64 bits, of which a receive may ignore any.
#pragma once

#include <cstdint>

namespace weft::driver {

// It adds 8 bytes to a message, since a packet's header holds only 32 of the bits.
struct WideTag {
  std::uint64_t bits = 0;
  std::uint32_t data = 0;  // for the receiver, which does not match it
};

struct MatchBits {
  std::uint64_t bits = 0;
  std::uint64_t ignore = 0;

  bool accepts(const WideTag& tag) const { return ((tag.bits ^ bits) & ~ignore) == 0; }
};

}  // namespace weft::driver

// Long broadcasts and scans, cut into segments that a member passes on while the next arrive.
#pragma once

#include "splitting.hpp"

namespace weft::driver {

// One packet, with room for a date. Longer segments were slower at every length, because each needs
// an offer and gets, and those wait behind the bytes of other segments.
inline constexpr std::size_t kSegmentBytes = firmware::kPacketPayload - 4;

// Every member gives a buffer of the same size, and the root's is copied to the others'.
void broadcast_in_segments(Collective& call, WritableBytes bytes);

struct Prefixes {
  Bytes inclusive;
  Bytes exclusive;
};

Prefixes scan_in_segments(Collective& call, const SplitOperand& operand);

}  // namespace weft::driver

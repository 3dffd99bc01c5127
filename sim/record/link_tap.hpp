// Reads packets off one link's forward wires, as docs/link.md describes them.
#pragma once

#include <cstdint>
#include <vector>

#include "weft/sim/pins.hpp"

namespace weft {

class LinkTap {
 public:
  static constexpr int kTrailerSymbols = 3;

  enum class Symbol {
    kNone,  // the link rests, in a packet or between two
    kFirstByte,
    kByte,
    kEnd,
    kCrcHigh,
    kCrcLow,  // the packet's last
    kCut,     // a resynchronisation has ended the packet early
  };

  Symbol sample(const LinkWires& wires);  // once a cycle

  // Of the latest packet.
  const std::vector<std::uint8_t>& bytes() const { return bytes_; }  // its route and body
  bool marked_bad() const;                                           // after kCrcLow

 private:
  enum class Expect { kPacket, kBody, kCrcHigh, kCrcLow };

  Expect expected_ = Expect::kPacket;
  std::vector<std::uint8_t> bytes_;
  std::uint8_t crc_low_ = 0;
};

}  // namespace weft

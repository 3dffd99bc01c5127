#include "record/link_tap.hpp"

#include <boost/crc.hpp>
#include <utility>

namespace weft {
namespace {

constexpr std::uint8_t kRestSymbol = 0x00;
constexpr std::uint8_t kEndSymbol = 0x0f;
constexpr std::size_t kMostTappedBytes = 2048;  // a broken sender may never end its packet

}  // namespace

LinkTap::Symbol LinkTap::sample(const LinkWires& wires) {
  if (wires.control) {
    if (expected_ == Expect::kPacket || (expected_ == Expect::kBody && wires.data == kRestSymbol)) {
      return Symbol::kNone;
    }
    const bool ends = expected_ == Expect::kBody && wires.data == kEndSymbol;
    expected_ = ends ? Expect::kCrcHigh : Expect::kPacket;
    return ends ? Symbol::kEnd : Symbol::kCut;
  }
  if (expected_ == Expect::kCrcHigh) {
    expected_ = Expect::kCrcLow;
    return Symbol::kCrcHigh;
  }
  if (expected_ == Expect::kCrcLow) {
    expected_ = Expect::kPacket;
    crc_low_ = wires.data;
    return Symbol::kCrcLow;
  }
  const bool first = std::exchange(expected_, Expect::kBody) == Expect::kPacket;
  if (first) bytes_.clear();
  if (bytes_.size() < kMostTappedBytes) bytes_.push_back(wires.data);
  return first ? Symbol::kFirstByte : Symbol::kByte;
}

bool LinkTap::marked_bad() const {
  boost::crc_ccitt_type crc;
  crc.process_bytes(bytes_.data(), bytes_.size());
  return (crc.checksum() & 0xffU) != crc_low_;
}

}  // namespace weft

#include "record/link_tap.hpp"

#include <boost/crc.hpp>
#include <utility>

namespace weft {
namespace {

constexpr std::uint8_t kRestSymbol = 0x00;
constexpr std::uint8_t kEndSymbol = 0x0f;
constexpr std::size_t kMostTappedBytes = 2048;  // a broken sender may never end its packet

}  // namespace

LinkTap::Symbol LinkTap::see(const LinkWires& wires) {
  if (wires.control) {
    if (due_ == Due::kPacket || (due_ == Due::kBody && wires.data == kRestSymbol)) {
      return Symbol::kNone;
    }
    const bool ends = due_ == Due::kBody && wires.data == kEndSymbol;
    due_ = ends ? Due::kCrcHigh : Due::kPacket;
    return ends ? Symbol::kEnd : Symbol::kCut;
  }
  if (due_ == Due::kCrcHigh) {
    due_ = Due::kCrcLow;
    return Symbol::kCrcHigh;
  }
  if (due_ == Due::kCrcLow) {
    due_ = Due::kPacket;
    crc_low_ = wires.data;
    return Symbol::kCrcLow;
  }
  const bool first = std::exchange(due_, Due::kBody) == Due::kPacket;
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

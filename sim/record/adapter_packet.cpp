#include "record/adapter_packet.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <map>

#include "weft/firmware/mailbox.hpp"
#include "weft/firmware/registers.hpp"

namespace weft {
namespace {

using adapter::Operation;
using adapter::PacketKind;

constexpr int kHeaderAndCrcBytes = 12;
constexpr int kAddressAndKeyBytes = 8;
constexpr std::uint32_t kNakFull = 15;  // an acknowledgment's code, from weft_dma_pkg.sv

// A header's kind is an Operation or a PacketKind.
constexpr unsigned code(auto kind) { return static_cast<unsigned>(kind); }

unsigned kind_of(PacketBytes body) {
  return adapter::packet::First::kKind.get(boost::endian::load_little_u32(body.data()));
}

}  // namespace

int adapter_payload_bytes(PacketBytes body) {
  if (body.size() <= kHeaderAndCrcBytes) return 0;
  const int rest = static_cast<int>(body.size()) - kHeaderAndCrcBytes;
  const bool has_address = kind_of(body) <= code(Operation::kBroadcast);
  return std::max(0, has_address ? rest - kAddressAndKeyBytes : rest);
}

std::string_view adapter_packet_kind(PacketBytes body) {
  static const std::map<unsigned, std::string_view> names{
      {code(Operation::kMessage), "message"},
      {code(Operation::kPut), "put"},
      {code(Operation::kGet), "get"},
      {code(Operation::kDatagram), "datagram"},
      {code(Operation::kBroadcast), "broadcast"},
      {code(Operation::kReceipt), "receipt"},
      {code(PacketKind::kOpen), "open"},
      {code(PacketKind::kProbe), "probe"},
      {code(PacketKind::kGetProbe), "probe"},
      {code(PacketKind::kAck), "answer"},
      {code(PacketKind::kOpened), "opened"},
      {code(PacketKind::kData), "data"}};
  if (body.size() < kHeaderAndCrcBytes) return "";
  const auto found = names.find(kind_of(body));
  return found == names.end() ? "" : found->second;
}

std::optional<StreamPacket> user_stream_packet(PacketBytes body) {
  using adapter::packet::First;
  using adapter::packet::Second;
  using Kind = StreamPacket::Kind;
  const auto word = [&](std::size_t index) {
    return boost::endian::load_little_u32(&body[4 * index]);
  };
  if (body.size() < kHeaderAndCrcBytes || First::kChannel.get(word(0)) != 0) return std::nullopt;

  StreamPacket packet{Kind::kAcknowledgment, NodeId{static_cast<int>(First::kSource.get(word(0)))},
                      NodeId{static_cast<int>(First::kDestination.get(word(0)))},
                      Second::kSequenceHigh.get(word(1)) * (First::kSequenceLow.max() + 1) +
                          First::kSequenceLow.get(word(0))};
  const std::uint32_t remaining = Second::kRemaining.get(word(1));  // or an acknowledgment's code
  switch (kind_of(body)) {
    case code(PacketKind::kOpen):
      packet.kind = Kind::kOpen;
      return packet;
    case code(Operation::kGet):
      packet.kind = Kind::kGet;
      packet.address = word(2);
      packet.last = remaining <= firmware::kPacketPayload;
      return packet;
    case code(PacketKind::kData):
      packet.kind = Kind::kData;
      return packet;
    case code(PacketKind::kAck):
      if (remaining == kNakFull) packet.kind = Kind::kRefusal;
      return packet;
    case code(PacketKind::kOpened):
      return packet;
    default:
      return std::nullopt;
  }
}

}  // namespace weft

#include "record/adapter_packet.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <map>

#include "weft/firmware/registers.hpp"

namespace weft {
namespace {

using adapter::Operation;
using adapter::PacketKind;

constexpr int kHeaderAndCrcBytes = 12;
constexpr int kAddressAndKeyBytes = 8;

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

}  // namespace weft

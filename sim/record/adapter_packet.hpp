// What an adapter's packet says about itself, after its route.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "fabric/switch_kind.hpp"

namespace weft {

int adapter_payload_bytes(PacketBytes body);
std::string_view adapter_packet_kind(PacketBytes body);  // empty if it is too short to have one

// A packet of the user channel that shows whether a transfer is moving.
struct StreamPacket {
  enum class Kind {
    kOpen,            // comes before the first request of a stream
    kGet,             // asks for one packet of data
    kData,            // answers the get that has its sequence number
    kRefusal,         // the source's inbound queue is full
    kAcknowledgment,  // any other answer to a request, or an invitation to send again
  };

  Kind kind;
  NodeId source;
  NodeId destination;
  std::uint32_t sequence = 0;
  std::uint32_t address = 0;  // of a get
  bool last = false;          // whether a get asks for all that remains
};

std::optional<StreamPacket> user_stream_packet(PacketBytes body);  // none if it is another kind

}  // namespace weft

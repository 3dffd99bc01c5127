// What an adapter's packet says about itself, after its route.
#pragma once

#include <string_view>

#include "fabric/switch_kind.hpp"

namespace weft {

int adapter_payload_bytes(PacketBytes body);
std::string_view adapter_packet_kind(PacketBytes body);  // empty if it is too short to have one

}  // namespace weft

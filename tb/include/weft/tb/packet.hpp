// The packets that the testbench sends.
#pragma once

#include "weft/topology/routes.hpp"

namespace weft {

inline constexpr int kMaxPacketBytes = 1024;
inline constexpr int kTrailerBytes = 3;  // the end symbol and the link CRC
inline constexpr int kTagBytes = 4;      // how the scoreboard knows a packet

// The smallest packet that every pair of nodes can exchange.
inline int smallest_packet_bytes(const Routes& routes) {
  return routes.longest() + kTagBytes + kTrailerBytes;
}

// Throws InputError unless the size is from that to kMaxPacketBytes.
void check_packet_bytes(int bytes, const Routes& routes);

struct Packet {
  NodeId source;
  NodeId destination;
  int bytes = 0;  // on the source's link: route, payload and trailer
  Cycles created{};
};

struct Delivery {
  Packet packet;
  Cycles injected;   // its first byte left the source
  Cycles delivered;  // its last byte arrived
  int hops = 0;
  std::uint64_t serial = 0;  // counts the packets given to the testbench
  int route_bytes = 0;       // one for each hop, except in a broadcast

  Cycles latency() const { return delivered - packet.created; }
  Cycles network_latency() const { return delivered - injected; }
  int payload_bytes() const { return packet.bytes - route_bytes - kTrailerBytes; }
};

}  // namespace weft

// The packets that the testbench sends.
#pragma once

#include "weft/topology/routes.hpp"

namespace weft {

inline constexpr int kMaxPacketBytes = 1024;
inline constexpr int kTrailerBytes = 3;  // the end symbol and the link CRC
inline constexpr int kTagBytes = 4;      // how the scoreboard knows a packet

inline constexpr int kMaxPacketFlits = 1024;  // on routers

// The smallest and largest packets that every pair of nodes can exchange.
inline int smallest_packet_bytes(const Routes& routes) {
  return routes.tables() ? 1 : routes.longest() + kTagBytes + kTrailerBytes;
}
inline int flit_bytes(const Topology& topology) {
  return topology.routers() ? topology.routers()->flit_bytes : 1;
}
inline int largest_packet_bytes(const Routes& routes) {
  return routes.tables() ? kMaxPacketFlits * flit_bytes(routes.topology()) : kMaxPacketBytes;
}

// The cycles for which a packet occupies a link. On a byte-wide link, a flit is a byte.
inline int packet_flits(const Topology& topology, int bytes) {
  return (bytes + flit_bytes(topology) - 1) / flit_bytes(topology);
}

// Throws InputError unless the size is from the smallest to the largest.
void check_packet_bytes(int bytes, const Routes& routes);

struct Packet {
  NodeId source;
  NodeId destination;
  int bytes = 0;  // on the source's link: route, payload and trailer; on routers, only payload
  Cycles created{};
};

struct Delivery {
  Packet packet;
  Cycles injected;   // its first byte left the source
  Cycles delivered;  // its last byte arrived
  int hops = 0;
  std::uint64_t serial = 0;           // counts the packets given to the testbench
  int route_bytes = 0;                // one for each hop, except in a broadcast or on routers
  int trailer_bytes = kTrailerBytes;  // none on routers

  Cycles latency() const { return delivered - packet.created; }
  Cycles network_latency() const { return delivered - injected; }
  int payload_bytes() const { return packet.bytes - route_bytes - trailer_bytes; }
};

}  // namespace weft

// What a packet's bytes say, from docs/element.md, docs/crossbar.md and docs/adapter.md.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "weft/topology/topology.hpp"

namespace weft {

using PacketBytes = std::span<const std::uint8_t>;  // without the link's trailer

struct Routed {
  std::size_t route_bytes = 0;
  std::vector<NodeId> destinations{};  // none if the route leads nowhere
};

// Of a packet as it leaves `source`.
Routed follow_route(const Topology& topology, NodeId source, PacketBytes packet);

// Of a packet as it reaches a switch.
std::size_t consumed_bytes(Fabric fabric, PacketBytes packet);
bool route_permits(Fabric fabric, PacketBytes packet, PortId output);

// Of an adapter's packet, after its route.
int adapter_payload_bytes(PacketBytes body);
std::string_view adapter_packet_kind(PacketBytes body);  // empty if it is too short to have one

}  // namespace weft

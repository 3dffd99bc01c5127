#include "packet_bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace weft {
namespace {

constexpr std::uint8_t kHoldBit = 0x80;
constexpr std::uint8_t kBroadcastRoute = 0x40;
constexpr std::size_t kBroadcastRouteBytes = 9;
constexpr int kHeaderAndCrcBytes = 12;
constexpr int kAddressAndKeyBytes = 8;
constexpr unsigned kLastKindWithAddress = 5;
constexpr std::array<std::string_view, 16> kKindNames{
    "",     "message", "put",   "get", "datagram", "broadcast", "receipt", "",
    "open", "probe",   "probe", "",    "answer",   "opened",    "data",    ""};

unsigned kind_of(PacketBytes body) { return body[2] >> 2U & 0xfU; }

Routed follow_circuit(const Topology& topology, PacketBytes packet) {
  Routed routed{consumed_bytes(Fabric::kCrossbar, packet)};
  for (int port = 0; port < topology.nodes(); ++port) {
    if (route_permits(Fabric::kCrossbar, packet, {port})) routed.destinations.push_back({port});
  }
  return routed;
}

// The outputs of one mask share the rest of the route, so any of them leads to the destination.
Routed follow_wormhole(const Topology& topology, NodeId source, PacketBytes packet) {
  std::optional<LinkId> link = topology.link_from(source);
  for (std::size_t hops = 0; link; ++hops) {
    const LinkEnd& end = topology.links()[link->value].to;
    if (const NodeId* node = std::get_if<NodeId>(&end)) return {hops, {*node}};
    if (hops == packet.size() || packet[hops] == 0) break;
    link = topology.link_from(
        ElementPort{std::get<ElementPort>(end).element, {std::countr_zero(packet[hops])}});
  }
  return {};
}

}  // namespace

Routed follow_route(const Topology& topology, NodeId source, PacketBytes packet) {
  return topology.fabric() == Fabric::kCrossbar ? follow_circuit(topology, packet)
                                                : follow_wormhole(topology, source, packet);
}

std::size_t consumed_bytes(Fabric fabric, PacketBytes packet) {
  const bool broadcast = fabric == Fabric::kCrossbar && packet.front() == kBroadcastRoute;
  return broadcast ? std::min(kBroadcastRouteBytes, packet.size()) : 1;
}

bool route_permits(Fabric fabric, PacketBytes packet, PortId output) {
  const int port = output.value;
  if (fabric == Fabric::kWormhole) return (packet.front() >> port & 1U) != 0;
  if (packet.front() != kBroadcastRoute) return (packet.front() & ~kHoldBit) == port;
  return packet.size() >= kBroadcastRouteBytes && (packet[1 + port / 8] >> port % 8 & 1U) != 0;
}

int adapter_payload_bytes(PacketBytes body) {
  if (body.size() <= kHeaderAndCrcBytes) return 0;
  const int rest = static_cast<int>(body.size()) - kHeaderAndCrcBytes;
  return std::max(0, kind_of(body) <= kLastKindWithAddress ? rest - kAddressAndKeyBytes : rest);
}

std::string_view adapter_packet_kind(PacketBytes body) {
  return body.size() < kHeaderAndCrcBytes ? "" : kKindNames.at(kind_of(body));
}

}  // namespace weft

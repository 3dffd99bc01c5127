// The virtual-channel router. It routes by table, and has no service port. The only packets that
// start with a route are those from an adapter to its gearbox, which name their destination.
#include <algorithm>

#include "fabric/switch_kind.hpp"

namespace weft {
namespace {

constexpr std::size_t kDestinationBytes = 2;

RouteEnd read_destination(const Topology& topology, NodeId /*source*/, PacketBytes packet) {
  if (packet.size() < kDestinationBytes) return {};
  const NodeId destination{packet[0] | packet[1] << 8};
  if (destination.value >= topology.nodes()) return {};
  return {kDestinationBytes, {destination}};
}

}  // namespace

const SwitchKind& router_kind() {
  static const SwitchKind kind{
      .name = "router",
      .route_byte_unit = "hex destination, low byte first",
      .is_matrix = false,
      .carries_flits = true,
      .start_up = {1},
      .first_credits = {0},
      .service = std::nullopt,
      .central_queue = std::nullopt,
      .shadow_mismatch = std::nullopt,
      .flags = {},
      .configure = [](const Topology&, ElementId,
                      const SwitchSettings&) { return std::vector<ServiceRequest>{}; },
      .consumed_bytes = [](PacketBytes) { return std::size_t{0}; },
      .permits = [](PacketBytes, PortId) { return true; },
      .follow_route = read_destination};
  return kind;
}

}  // namespace weft

// The SP2's wormhole element. Each route byte is the mask of outputs that a packet may take.
#include <bit>

#include "fabric/switch_kind.hpp"

namespace weft {
namespace {

std::vector<ServiceRequest> configure_element(const Topology& /*topology*/, ElementId element,
                                              const SwitchSettings& settings) {
  using enum ElementRegister;
  std::vector<ServiceRequest> writes;
  if (settings.timeout) writes.push_back({kTimeout, settings.timeout});
  if (settings.diagnostic) writes.push_back({kControl, *settings.diagnostic ? kDiagnosticMode : 0});
  if (settings.queue_chunks) writes.push_back({kQueueLimit, settings.queue_chunks});
  if (settings.disabled_outputs) writes.push_back({kOutputs, *settings.disabled_outputs});
  for (PortId input; settings.routes && input.value < kElementPorts; ++input.value) {
    writes.push_back({of_port(kForbiddenTurns, input),
                      0xffU ^ settings.routes->permitted_turns({element, input})});
  }
  return writes;
}

// The outputs of one mask share the rest of the route, so any of them leads to the destination.
RouteEnd follow_masks(const Topology& topology, NodeId source, PacketBytes packet) {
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

const SwitchKind& element_kind() {
  using enum ElementRegister;
  using namespace element_fields;
  static const SwitchKind kind{
      .name = "element",
      .route_byte_unit = "hex output masks",
      .is_matrix = false,
      .carries_flits = false,
      .start_up = {66},
      .first_credits = {0},
      // Congestion can stall a worm for a long time, hence the long time-out.
      .service = {{.restart = kRestart,
                   .timeout = kTimeout,
                   .managed_timeout = 65'000,
                   .refusals = {kRefusedCount},
                   .link_errors = {kLinkErrorCount}}},
      .central_queue = {{kQueueLimit, kQueueUsed}},
      .shadow_mismatch = {{kControl, kControlMismatch.lsb}},
      .flags = {{PortFlag::kInputUp, {kLinks, kLinksInputUp.lsb}},
                {PortFlag::kOutputUp, {kLinks, kLinksOutputUp.lsb}},
                {PortFlag::kStalled, {kOutputs, kOutputsStalled.lsb}},
                {PortFlag::kCrcError, {kInputErrors, kInputErrorsCrc.lsb}},
                {PortFlag::kFramingError, {kInputErrors, kInputErrorsFraming.lsb}},
                {PortFlag::kLinkLost, {kOutputErrors, kOutputErrorsLinkLost.lsb}},
                {PortFlag::kDropped, {kOutputErrors, kOutputErrorsDropped.lsb}},
                {PortFlag::kInputTimedOut, {kTimedOut, kTimedOutInput.lsb}},
                {PortFlag::kOutputTimedOut, {kTimedOut, kTimedOutOutput.lsb}}},
      .configure = configure_element,
      .consumed_bytes = [](PacketBytes) { return std::size_t{1}; },
      .permits = [](PacketBytes packet, PortId port) { return (packet[0] >> port.value & 1) != 0; },
      .follow_route = follow_masks};
  return kind;
}

}  // namespace weft

// The PPCS's matrix switch. A route is the number of an output, or a command.
#include <algorithm>

#include "fabric/switch_kind.hpp"
#include "weft/firmware/crossbar_route.hpp"

namespace weft {
namespace {

using crossbar_route::Command;
using Audience = crossbar_route::route::Audience;

constexpr std::size_t kBroadcastRouteBytes = Audience::at(Audience::kEntries);

std::vector<ServiceRequest> configure_crossbar(const Topology& topology, ElementId /*the only one*/,
                                               const SwitchSettings& settings) {
  std::vector<ServiceRequest> writes;
  if (settings.timeout) writes.push_back({CrossbarRegister::kTimeout, settings.timeout});
  for (PortId port; settings.disabled_outputs && port.value < topology.ports(); port.value += 16) {
    writes.push_back(
        {word_of(CrossbarRegister::kDisabled, port), *settings.disabled_outputs >> port.value});
  }
  return writes;
}

bool is_broadcast(PacketBytes packet) { return Command{packet.front()} == Command::kBroadcast; }

std::size_t call_bytes(PacketBytes packet) {
  return is_broadcast(packet) ? std::min(kBroadcastRouteBytes, packet.size()) : 1;
}

bool calls(PacketBytes packet, PortId output) {
  const int port = output.value;
  if (!is_broadcast(packet)) return (packet.front() & ~static_cast<int>(Command::kHold)) == port;
  return packet.size() >= kBroadcastRouteBytes &&
         (packet[Audience::at(port / 8)] >> port % 8 & 1U) != 0;
}

RouteEnd follow_call(const Topology& topology, NodeId /*source*/, PacketBytes packet) {
  RouteEnd end{call_bytes(packet)};
  for (int port = 0; port < topology.nodes(); ++port) {
    if (calls(packet, {port})) end.destinations.push_back({port});
  }
  return end;
}

}  // namespace

const SwitchKind& crossbar_kind() {
  using enum CrossbarRegister;
  static const SwitchKind kind{.name = "crossbar",
                               .route_byte_unit = "hex port number",
                               .is_matrix = true,
                               .carries_flits = false,
                               .start_up = {257},
                               .first_credits = {64},
                               // A circuit stalls for one packet at most, hence the short time-out.
                               .service = {{.restart = kRestart,
                                            .timeout = kTimeout,
                                            .managed_timeout = 8'192,
                                            .refusals = {kRefusedCount},
                                            .link_errors = {kLinkErrorCount}}},
                               .central_queue = std::nullopt,
                               .shadow_mismatch = std::nullopt,
                               .flags = {{PortFlag::kInputUp, {kInputUp}},
                                         {PortFlag::kOutputUp, {kOutputUp}},
                                         {PortFlag::kInCircuit, {kOutputBusy}},
                                         {PortFlag::kStalled, {kOutputStalled}},
                                         {PortFlag::kCrcError, {kCrcErrors}},
                                         {PortFlag::kFramingError, {kFramingErrors}},
                                         {PortFlag::kLinkLost, {kLinkLost}},
                                         {PortFlag::kDropped, {kDropped}},
                                         {PortFlag::kCircuitTimedOut, {kTimedOut}}},
                               .configure = configure_crossbar,
                               .consumed_bytes = call_bytes,
                               .permits = calls,
                               .follow_route = follow_call};
  return kind;
}

}  // namespace weft

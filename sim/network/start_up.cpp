#include "network/start_up.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fabric/switch_kind.hpp"

namespace weft {
namespace {

void clock_for(Network& network, Cycles duration) {
  for (std::int64_t cycle = 0; cycle < duration.value; ++cycle) network.step();
}

void set_resets(Network& network, bool level) {
  for (int n = 0; n < network.topology().nodes(); ++n) network.pins(NodeId{n}).reset = level;
  for (int e = 0; e < network.topology().elements(); ++e) network.pins(ElementId{e}).reset = level;
}

void configure_switches(Network& network, const SwitchSettings& settings) {
  const Topology& topology = network.topology();
  std::vector<std::vector<ServiceRequest>> writes;
  for (ElementId id; id.value < topology.elements(); ++id.value) {
    writes.push_back(switch_kind(topology).configure(topology, id, settings));
  }
  for (std::size_t i = 0; i < writes.front().size(); ++i) {
    network.service_all([&](ElementId id) { return writes[id.value][i]; }, [&] { network.step(); });
  }
}

void await_nodes(Network& network) {
  constexpr Cycles kTimeout{100'000};
  const Cycles deadline = network.now() + kTimeout;
  for (NodeId node; node.value < network.topology().nodes(); ++node.value) {
    // What a part drives before its reset may cost a long link further round trips.
    const auto& pins = network.pins(node);
    while ((pins.starting || !pins.link_up) && network.now() < deadline) network.step();
    if (!pins.link_up) {
      throw HardwareError{fmt::format("the link of node {} did not come up", node.value)};
    }
    if (pins.starting) {
      throw HardwareError{fmt::format("node {} did not finish its reset", node.value)};
    }
  }
}

}  // namespace

void start_up(Network& network, const Routes& routes, int queue_bytes) {
  constexpr Cycles kReset{8};
  set_resets(network, true);
  clock_for(network, kReset);
  set_resets(network, false);

  const SwitchKind& kind = switch_kind(network.topology());
  clock_for(network, kind.start_up);
  // An overloaded network stalls a packet for as long as the overload lasts, and must not drop it.
  configure_switches(network,
                     {.timeout = 0, .queue_chunks = queue_bytes / kChunkBytes, .routes = &routes});
  clock_for(network, kind.first_credits);

  // Short links came up meanwhile. A long one takes two round trips.
  clock_for(network, Cycles{4 * network.longest_delay().value});
  await_nodes(network);
}

}  // namespace weft

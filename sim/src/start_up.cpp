#include "start_up.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

void clock_for(Network& network, Cycles duration) {
  for (std::int64_t cycle = 0; cycle < duration.value; ++cycle) network.step();
}

void set_resets(Network& network, bool level) {
  for (int n = 0; n < network.topology().nodes(); ++n) network.pins(NodeId{n}).reset = level;
  for (int e = 0; e < network.topology().elements(); ++e) network.pins(ElementId{e}).reset = level;
}

template <typename ValueFor>
void write_all(Network& network, ServiceAddress address, ValueFor value_for) {
  std::vector<Network::ServiceAccess> accesses;
  accesses.reserve(network.topology().elements());
  for (int e = 0; e < network.topology().elements(); ++e) {
    accesses.push_back({ElementId{e}, {address, value_for(ElementId{e})}});
  }
  network.service(accesses, [&] { network.step(); });
}

void load_elements(Network& network, const Routes& routes, int queue_bytes) {
  write_all(network, ElementRegister::kQueueLimit,
            [&](ElementId) { return queue_bytes / kChunkBytes; });
  for (int port = 0; port < kElementPorts; ++port) {
    write_all(network, of_port(ElementRegister::kForbiddenTurns, PortId{port}),
              [&](ElementId element) {
                return 0xffU ^ routes.permitted_turns({element, PortId{port}});
              });
  }
}

}  // namespace

void start_up(Network& network, const Routes& routes, int queue_bytes) {
  constexpr Cycles kReset{8};
  constexpr Cycles kElementStart{66};
  constexpr Cycles kCrossbarStart{257};
  constexpr Cycles kFirstCredits{64};
  set_resets(network, true);
  clock_for(network, kReset);
  set_resets(network, false);

  // An overloaded network stalls a packet for as long as the overload lasts, and must not drop it.
  const auto never = [](ElementId) { return 0; };
  if (network.topology().fabric() == Fabric::kCrossbar) {
    clock_for(network, kCrossbarStart);
    write_all(network, CrossbarRegister::kTimeout, never);
    clock_for(network, kFirstCredits);
  } else {
    clock_for(network, kElementStart);
    write_all(network, ElementRegister::kTimeout, never);
    load_elements(network, routes, queue_bytes);
  }

  // Short links came up meanwhile. A long one takes two round trips.
  clock_for(network, Cycles{4 * network.longest_delay().value});
  for (int n = 0; n < network.topology().nodes(); ++n) {
    if (!network.pins(NodeId{n}).link_up) {
      throw HardwareError{fmt::format("the link of node {} did not come up", n)};
    }
  }
}

}  // namespace weft

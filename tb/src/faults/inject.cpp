// Breaks a running machine as a Fault says.
#include <algorithm>

#include "weft/tb/fault.hpp"
#include "weft/tb/random.hpp"

namespace weft {
namespace {

LinkWires wires_of(unsigned bits) {
  const auto has = [&](Wire wire) { return (bits >> static_cast<int>(wire) & 1U) != 0; };
  return {static_cast<std::uint8_t>(bits), has(Wire::kControl), has(Wire::kCredit),
          has(Wire::kCreditN)};
}

LinkWires either(const LinkWires& a, const LinkWires& b) {
  return {static_cast<std::uint8_t>(a.data | b.data), a.control || b.control, a.credit || b.credit,
          a.credit_n || b.credit_n};
}

// Wires that are stuck already stay so, whatever else strikes their link.
void add_link_fault(Network& network, LinkId link, LinkFault fault) {
  const LinkFault earlier = network.link_fault(link);
  fault.stuck_low = either(fault.stuck_low, earlier.stuck_low);
  fault.stuck_high = either(fault.stuck_high, earlier.stuck_high);
  network.break_link(link, fault);
}

void stop_flipping(Network& network, LinkId link) {
  const LinkFault fault = network.link_fault(link);
  if (either(fault.stuck_low, fault.stuck_high) == LinkWires{}) return network.mend_link(link);
  add_link_fault(network, link, {});
}

}  // namespace

void inject(Machine& machine, const Fault& fault, Cycles time, std::uint64_t seed,
            const Program& program) {
  links_of(machine.topology(), fault.component());
  Cluster& cluster = machine.cluster();
  Network& network = cluster.network();
  const LinkId link{fault.target};
  const LinkWires wire = wires_of(1U << static_cast<int>(fault.wire));
  const auto break_link = [&](Cycles when, const LinkFault& how) {
    cluster.at(when, [&network, link, how] { add_link_fault(network, link, how); });
  };

  switch (fault.type) {
    case FaultType::kFlip:
    case FaultType::kBurst: {
      Random random{seed};
      const bool burst = fault.type == FaultType::kBurst;
      const Cycles start = std::max(time, cluster.now());
      const Cycles end = start + (burst ? fault.burst : Cycles{1});
      for (Cycles when = start; when < end; ++when.value) {
        break_link(when, {.flipped = burst ? wires_of(random.next()) : wire});
      }
      return cluster.at(end, [&network, link] { stop_flipping(network, link); });
    }
    case FaultType::kStuckLow:
      return break_link(time, {.stuck_low = wire});
    case FaultType::kStuckHigh:
      return break_link(time, {.stuck_high = wire});
    case FaultType::kDeadLink:
      return break_link(time, {.stuck_low = wires_of(~0U)});
    case FaultType::kStateFlip:
      return cluster.at(time, [&network, fault] { network.flip({fault.target}, fault.bit); });
    case FaultType::kDeadElement:
      return cluster.at(time,
                        [&network, fault] { network.pins(ElementId{fault.target}).reset = true; });
    case FaultType::kDeadNode:
    case FaultType::kNodeReset:
      return cluster.at(time, [&machine, fault, program] {
        machine.kill({fault.target});
        if (fault.type == FaultType::kNodeReset) machine.restart({fault.target}, program);
      });
  }
}

}  // namespace weft

// Small networks, and the transactions and probes that the hardware tests share.
#pragma once

#include <set>
#include <vector>

#include "topology/helpers.hpp"
#include "weft/tb/testbench.hpp"
#include "weft/tb/traffic.hpp"

namespace weft::hardware_test {

using Register = ElementRegister;
using topology_test::at;
using topology_test::parse_anynet;

inline constexpr int kLinkCredits = 63;
inline constexpr LinkWires kEnd{.data = 0x0f, .control = true};

// One element, with node n on port n.
inline Topology star(int nodes = kElementPorts) {
  std::string text = "router 0";
  for (int n = 0; n < nodes; ++n) text += fmt::format(" node {}", n);
  return parse_anynet(text);
}

// Node 0, two elements and node 1 in a row. Every link has the same extra delay.
inline Topology line(int extra_delay = 0) {
  return parse_anynet(fmt::format(
      "router 0 node 0 {0} router 1 {0}\nrouter 1 node 1 {0} router 0 {0}", extra_delay + 1));
}

// Routers in a circle, with two nodes each.
inline Topology ring(int routers, int extra_delay = 0) {
  std::string text;
  for (int r = 0; r < routers; ++r) {
    text += fmt::format("router {} node {} node {} router {} {}\n", r, 2 * r, 2 * r + 1,
                        (r + 1) % routers, extra_delay + 1);
  }
  return parse_anynet(text);
}

inline Packet packet(int source, int destination, int bytes) {
  return {NodeId{source}, NodeId{destination}, bytes};
}

// The message of the HardwareError that `action` throws.
template <typename Action>
std::string failure_of(Action action) {
  try {
    action();
  } catch (const HardwareError& error) {
    return error.what();
  }
  return "no failure";
}

// A testbench that keeps what it delivers.
class Rig : public Testbench {
 public:
  explicit Rig(const Topology& topology, const SimOptions& options = {},
               Instruments instruments = {})
      : Rig{topology, Routes{topology, best_routing(topology)}, options, std::move(instruments)} {}

  Rig(const Topology& topology, const Routes& network_routes, const SimOptions& options = {},
      Instruments instruments = {})
      : Testbench{topology, network_routes, options, 1, std::move(instruments)},
        routes{network_routes} {
    on_delivery([this](const Delivery& delivery) { deliveries.push_back(delivery); });
  }

  const Topology& topology() { return network().topology(); }
  LinkId link_from(const LinkEnd& end) { return topology().link_from(end).value(); }
  void run(std::int64_t cycles) { run_until(now() + Cycles{cycles}); }

  // Sends one packet and waits for it.
  Delivery transfer(Packet one) {
    one.created = now();
    send(one);
    drain();
    return deliveries.back();
  }

  // Queues about this many bytes at every node: mostly small packets, and some of the extremes.
  void load(int bytes, Random& random, Traffic traffic = Traffic::kUniform) {
    const Destinations destinations{traffic, topology().nodes(), random.next()};
    const int smallest = smallest_packet_bytes(routes);
    for (NodeId source; source.value < topology().nodes(); ++source.value) {
      for (int left = bytes; left > 0;) {
        const int kind = random.below(32);
        const int size = kind == 0   ? kMaxPacketBytes
                         : kind == 1 ? smallest + random.below(kMaxPacketBytes - smallest)
                         : kind < 8  ? smallest
                                     : smallest + random.below(80);
        send({source, destinations.pick(source, random), size, now()});
        left -= size;
      }
    }
  }

  // Waits until nothing moves, and returns how many packets never arrived.
  std::size_t settle() {
    const Cycles limit = now() + Cycles{50'000};
    do {
      step();
      if (now() > limit) throw HardwareError{"the network never comes to rest"};
    } while (!network().idle());
    return write_off().size();
  }

  void flip_for_a_cycle(LinkId link, const LinkWires& wires) {
    network().break_link(link, {.flipped = wires});
    step();
    network().mend_link(link);
  }

  // Blocks a packet at its destination, and compares what its path swallows with full credit.
  void expect_all_credits(int source, int destination) {
    const auto hops = static_cast<int>(routes.route({source}, {destination}).size());
    const int full = kLinkCredits * (hops + 1) + hops;
    const auto cycles = full + 20 + 2 * (hops + 1) * network().longest_delay().value;
    const LinkId first = link_from(NodeId{source});
    set_sink_stalls({destination}, 1);
    send(packet(source, destination, full + 10));
    int swallowed = 0;
    for (int cycle = 0; cycle < cycles; ++cycle) {
      step();
      swallowed += network().wires(first).control ? 0 : 1;
    }
    EXPECT_EQ(swallowed, full) << "from node " << source << " to node " << destination;
    set_sink_stalls({destination}, 0);
    drain();
  }

  // The links whose receiver has recorded an error, or whose sender has seen them go down.
  std::set<int> blamed_links() {
    std::set<int> blamed;
    const auto blame = [&](bool flagged, std::optional<LinkId> link) {
      if (flagged) blamed.insert(link.value().value);
    };
    for (int e = 0; e < topology().elements(); ++e) {
      const unsigned inputs = read({e}, Register::kInputErrors);
      const unsigned outputs = read({e}, Register::kOutputErrors);
      for (int p = 0; p < kElementPorts; ++p) {
        blame((inputs >> p & 0x101U) != 0, topology().link_to(at(e, p)));
        blame((outputs >> p & 1U) != 0, topology().link_from(at(e, p)));
      }
    }
    for (NodeId node; node.value < topology().nodes(); ++node.value) {
      const NodePins& pins = network().pins(node);
      blame(pins.crc_errors + pins.framing_errors > 0, topology().link_to(node));
      blame(pins.links_lost > 0, topology().link_from(node));
    }
    return blamed;
  }

  void reset_element(ElementId element) {
    network().pins(element).reset = true;
    step();
    network().pins(element).reset = false;
  }

  Routes routes;
  std::vector<Delivery> deliveries;
};

// Each of a link's eleven wires alone: data 0 to 7, control, credit and credit_n.
inline constexpr int kLinkWires = 11;
inline LinkWires wire(int index) {
  return {static_cast<std::uint8_t>(1U << index), index == 8, index == 9, index == 10};
}

}  // namespace weft::hardware_test

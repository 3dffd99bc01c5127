// Sets of virtual channels, and the wiring in the form that routing needs.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "../graph.hpp"
#include "weft/topology/route_tables.hpp"

namespace weft::topo {

// Consecutive virtual channels.
struct VcRange {
  int first = 0;
  int count = 0;

  bool contains(int vc) const { return vc >= first && vc < first + count; }
  VcMask mask() const { return static_cast<VcMask>(((1U << count) - 1) << first); }

  // Classes `low` to `high` of `classes` that divide the range evenly. If there are too few
  // channels for that, every class is the whole range.
  VcRange classes(int low, int high, int classes) const {
    if (count < classes) return *this;
    const int start = low * count / classes;
    return {first + start, (high + 1) * count / classes - start};
  }
  VcRange lower_half() const { return classes(0, 0, 2); }
  VcRange upper_half() const { return classes(1, 1, 2); }
  int class_of(int vc, int classes) const { return ((vc - first + 1) * classes - 1) / count; }
};

template <typename Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// The set bit that has n others below it, counting round again if there are too few.
inline int nth_bit(std::uint64_t bits, unsigned n) {
  for (n %= std::popcount(bits); n > 0; --n) bits &= bits - 1;
  return std::countr_zero(bits);
}

inline OutputChannels on_ports(PortSet ports, VcMask vcs) {
  OutputChannels outputs{};
  for_each_bit(ports, [&](int port) { outputs[port] = vcs; });
  return outputs;
}

inline OutputChannels on_port(int port, VcMask vcs) { return on_ports(only_port(port), vcs); }

inline PortSet ports_of(const OutputChannels& outputs) {
  PortSet ports = 0;
  for (int port = 0; port < kMaxRouterPorts; ++port) ports |= PortSet{outputs[port] != 0} << port;
  return ports;
}

inline OutputChannels either(OutputChannels a, const OutputChannels& b) {
  for (int port = 0; port < kMaxRouterPorts; ++port) a[port] |= b[port];
  return a;
}

inline OutputChannels both(OutputChannels a, const OutputChannels& b) {
  for (int port = 0; port < kMaxRouterPorts; ++port) a[port] &= b[port];
  return a;
}

// A graph of routers in flat arrays, because routing looks at it many millions of times.
// Links are numbered as in the graph, and channel v of link l is l * vcs + v.
struct Wiring {
  static constexpr int kNone = -1;

  explicit Wiring(const Graph& network);

  int link_from(int router, int port) const { return outgoing[router * kMaxRouterPorts + port]; }
  int link_to(ElementPort input) const;  // kNone if there is no such input
  bool ends_at_node(int link) const { return far_end[link].element.value == kNone; }
  bool is_from_node(ElementPort input) const {
    return has_port(node_inputs[input.element.value], input.port.value);
  }
  int links() const { return static_cast<int>(far_end.size()); }
  VcRange all_vcs() const { return {0, vcs}; }

  const Graph& graph;
  int vcs;
  std::vector<ElementPort> far_end;     // by link
  std::vector<int> outgoing;            // by router and port
  std::vector<int> incoming;            // by router and port
  std::vector<int> entry_link;          // by node
  std::vector<ElementPort> exit;        // by node
  std::vector<PortSet> node_inputs;     // by router
  std::vector<PortSet> node_outputs;    // by router
  std::vector<PortSet> router_outputs;  // by router: the ports that lead to other routers
};

}  // namespace weft::topo

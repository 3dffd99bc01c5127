#include "flows.hpp"

#include <array>
#include <bit>
#include <limits>

#include "walk.hpp"

namespace weft::topo {
namespace {

// An oblivious route is the same on any virtual channel, so it is quicker to follow just one.
Walk walk_on_one_vc(const Wiring& wiring, const Outputs& outputs) {
  const auto lowest = [&outputs](ElementPort input, int vc, NodeId destination) {
    OutputChannels permitted = outputs(input, vc, destination);
    for (VcMask& vcs : permitted) vcs &= -vcs;
    return permitted;
  };
  return {wiring, lowest, 1};
}

// Adds up link loads, and the lengths of the longest routes from and to each node.
struct Follower {
  explicit Follower(const Wiring& network)
      : wiring{network},
        flows{.loads = std::vector<double>(network.links())},
        longest_from(network.graph.nodes()),
        longest_to(network.graph.nodes()) {}

  void follow(Walk walk, const TrafficMatrix& traffic) {
    for (NodeId to; to.value < wiring.graph.nodes(); ++to.value) {
      walk.go_to(to);
      std::vector<int> lengths(walk.decisions().size(), 1);
      for (const int id : walk.nearest_first()) {
        walk.for_each_step(walk.decisions()[id], [&](int, int, int next) {
          lengths[id] = std::max(lengths[id], lengths[next] + 1);
        });
      }
      std::vector<double> waiting(lengths.size());
      for (NodeId from; from.value < wiring.graph.nodes(); ++from.value) {
        const int link = wiring.entry_link[from.value];
        send(walk, link, walk.entry_vcs(), traffic(from, to), waiting);
        for_each_bit(walk.entry_vcs(), [&](int vc) {
          const int length = lengths[walk.decision_after(link, vc)];
          longest_from[from.value] = std::max(longest_from[from.value], length);
          longest_to[to.value] = std::max(longest_to[to.value], length);
        });
      }
      std::for_each(walk.nearest_first().rbegin(), walk.nearest_first().rend(), [&](int id) {
        const Walk::Decision& decision = walk.decisions()[id];
        const int ports = std::popcount(decision.ports);
        if (ports > 1) flows.has_choice = true;
        for_each_bit(decision.ports, [&](int port) {
          send(walk, wiring.link_from(decision.router, port), decision.outputs[port],
               waiting[id] / ports, waiting);
        });
      });
    }
  }

  void send(const Walk& walk, int link, VcMask vcs, double load, std::vector<double>& waiting) {
    flows.loads[link] += load;
    if (wiring.ends_at_node(link)) return;
    const double each = load / std::popcount(vcs);
    const PortSet ports = walk.decisions()[walk.decision_after(link, std::countr_zero(vcs))].ports;
    for_each_bit(vcs, [&](int vc) {
      const int next = walk.decision_after(link, vc);
      waiting[next] += each;
      if (walk.decisions()[next].ports != ports) flows.has_choice = true;
    });
  }

  const Wiring& wiring;
  Flows flows;
  std::vector<int> longest_from;
  std::vector<int> longest_to;
};

// Valiant's two phases add up to one pattern of traffic on the fixed routing.
Flows follow_by_waypoints(const Wiring& wiring, const Outputs& phase,
                          const TrafficMatrix& traffic) {
  const int nodes = wiring.graph.nodes();
  std::vector<double> sent(nodes);
  std::vector<double> received(nodes);
  for (int from = 0; from < nodes; ++from) {
    for (int to = 0; to < nodes; ++to) {
      const double share = traffic(NodeId{from}, NodeId{to});
      sent[from] += share;
      received[to] += share;
    }
  }
  Follower follower{wiring};
  follower.follow(walk_on_one_vc(wiring, phase), [&](NodeId from, NodeId to) {
    return (sent[from.value] + received[to.value]) / nodes;
  });
  Flows& flows = follower.flows;
  for (int node = 0; node < nodes; ++node) {
    // A packet turns round in its waypoint's router, and never takes that node's own links.
    flows.loads[wiring.entry_link[node]] = sent[node];
    flows.loads[wiring.graph.link_to(NodeId{node})->value] = received[node];
    flows.longest =
        std::max(flows.longest, follower.longest_to[node] + follower.longest_from[node] - 1);
  }
  return flows;
}

bool is_inner(const Wiring& wiring, int link) {
  return !wiring.ends_at_node(link) && !wiring.is_from_node(wiring.far_end[link]);
}

// A link carries at most its buffers' worth of flits in each round trip of a credit. A node's
// cable uses only the channels on which packets enter.
double capacity(const Wiring& wiring, VcMask entry_vcs, int link) {
  constexpr int kLeastRoundTrip = 4;
  const auto round_trip = 2 * wiring.graph.links()[link].extra_delay.value + kLeastRoundTrip;
  const int vcs = is_inner(wiring, link) ? wiring.vcs : std::popcount(entry_vcs);
  const int credits = vcs * wiring.graph.routers()->depth;
  return std::min(1.0, credits / static_cast<double>(round_trip));
}

// However routers choose, a packet crosses a set of links at least as often as on the permitted
// path that crosses it least. That traffic over the set's capacity bounds the load on one of them.
constexpr int kSets = 3;
using Crossings = std::array<int, kSets>;

double bound_by_sets(const Wiring& wiring, Walk walk, const TrafficMatrix& traffic,
                     const std::vector<Crossings>& membership) {
  std::array<double, kSets> demands{};
  for (NodeId to; to.value < wiring.graph.nodes(); ++to.value) {
    walk.go_to(to);
    std::vector<Crossings> least(walk.decisions().size());
    const auto offer = [&](Crossings& best, int link, int next) {
      for (int set = 0; set < kSets; ++set) {
        best[set] = std::min(best[set], membership[link][set] + least[next][set]);
      }
    };
    for (const int id : walk.nearest_first()) {
      const Walk::Decision& decision = walk.decisions()[id];
      if ((decision.ports & wiring.node_outputs[decision.router]) != 0) continue;
      least[id].fill(std::numeric_limits<int>::max());
      walk.for_each_step(decision, [&](int link, int, int next) { offer(least[id], link, next); });
    }
    for (NodeId from; from.value < wiring.graph.nodes(); ++from.value) {
      const int link = wiring.entry_link[from.value];
      Crossings best;
      best.fill(std::numeric_limits<int>::max());
      for_each_bit(walk.entry_vcs(),
                   [&](int vc) { offer(best, link, walk.decision_after(link, vc)); });
      const double share = traffic(from, to);
      for (int set = 0; set < kSets; ++set) demands[set] += share * best[set];
    }
  }
  double bound = 0;
  for (int set = 0; set < kSets; ++set) {
    double total = 0;
    for (int link = 0; link < wiring.links(); ++link) {
      total += membership[link][set] * capacity(wiring, walk.entry_vcs(), link);
    }
    if (total > 0) bound = std::max(bound, demands[set] / total);
  }
  return bound;
}

}  // namespace

Flows follow_traffic(const Wiring& wiring, const Algorithm& algorithm, VcMask entry_vcs,
                     const TrafficMatrix& traffic) {
  if (algorithm.has_waypoint) return follow_by_waypoints(wiring, algorithm.spread.front(), traffic);
  Follower follower{wiring};
  if (algorithm.spread.empty()) {
    follower.follow({wiring, algorithm.by_destination, entry_vcs}, traffic);
  }
  for (const Outputs& outputs : algorithm.spread) {
    follower.follow(walk_on_one_vc(wiring, outputs), [&](NodeId from, NodeId to) {
      return traffic(from, to) / static_cast<double>(algorithm.spread.size());
    });
  }
  follower.flows.longest = std::ranges::max(follower.longest_to);
  return follower.flows;
}

double busiest_link_load(const Wiring& wiring, const Algorithm& algorithm, VcMask entry_vcs,
                         const TrafficMatrix& traffic) {
  const auto most = [&](const Flows& flows, bool inner) {
    double load = 0;
    for (int link = 0; link < wiring.links(); ++link) {
      if (is_inner(wiring, link) == inner)
        load = std::max(load, flows.loads[link] / capacity(wiring, entry_vcs, link));
    }
    return load;
  };
  const Flows even = follow_traffic(wiring, algorithm, entry_vcs, traffic);
  const bool is_exact = !algorithm.spread.empty() || !even.has_choice;
  if (is_exact) return std::max(most(even, false), most(even, true));

  // The sets are all the links between routers, and the busiest of them under each of two
  // routings. On a mesh with uniform traffic, the fixed routing's busiest are the bisection.
  constexpr double kNearly = 0.999;
  const Flows usual = follow_traffic(wiring, fixed(wiring), entry_vcs, traffic);
  const double even_peak = kNearly * most(even, true);
  const double usual_peak = kNearly * most(usual, true);
  std::vector<Crossings> membership(wiring.links());
  for (int link = 0; link < wiring.links(); ++link) {
    if (!is_inner(wiring, link)) continue;
    membership[link] = {1, even.loads[link] >= even_peak * capacity(wiring, entry_vcs, link),
                        usual.loads[link] >= usual_peak * capacity(wiring, entry_vcs, link)};
  }
  return std::max(
      most(even, false),
      bound_by_sets(wiring, {wiring, algorithm.by_destination, entry_vcs}, traffic, membership));
}

}  // namespace weft::topo

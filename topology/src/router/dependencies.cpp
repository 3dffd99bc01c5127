#include "dependencies.hpp"

namespace weft::topo {

Dependencies::Dependencies(const Wiring& wiring, VcMask escape_vcs)
    : wiring_{wiring},
      escape_vcs_{escape_vcs},
      asked_for_(wiring.links() * wiring.vcs),
      first_edge_(asked_for_.size(), kNone) {}

void Dependencies::add_edge(int from, int to, int channel) {
  edges_.push_back({to, channel, first_edge_[from]});
  first_edge_[from] = static_cast<int>(edges_.size()) - 1;
}

void Dependencies::add(const Walk& walk) {
  const int first_decision = static_cast<int>(first_edge_.size());
  if (escape_vcs_ != 0) add_decisions(walk);
  for (int link = 0; link < wiring_.links(); ++link) {
    const VcMask reached = walk.reached()[link];
    if (reached == 0 || wiring_.is_from_node(wiring_.far_end[link])) continue;
    for_each_bit(escape_vcs_ == 0 ? reached : reached & escape_vcs_, [&](int vc) {
      const int channel = link * wiring_.vcs + vc;
      const int decision = walk.decision_after(link, vc);
      if (escape_vcs_ == 0) {
        asked_for_[channel] = either(asked_for_[channel], walk.decisions()[decision].outputs);
      } else {
        add_edge(channel, first_decision + decision, kNone);
      }
    });
  }
}

void Dependencies::add_decisions(const Walk& walk) {
  const int first = static_cast<int>(first_edge_.size());
  for (const Walk::Decision& decision : walk.decisions()) {
    const int vertex = static_cast<int>(first_edge_.size());
    first_edge_.push_back(kNone);
    bool can_escape = (decision.ports & wiring_.node_outputs[decision.router]) != 0;
    int previous = kNone;
    walk.for_each_step(decision, [&](int link, int vc, int next) {
      const int channel = link * wiring_.vcs + vc;
      if (has_port(escape_vcs_, vc)) {
        can_escape = true;
        add_edge(vertex, channel, channel);
      } else if (std::exchange(previous, next) != next) {
        add_edge(vertex, first + next, channel);
      }
    });
    if (!can_escape) walk.fail(decision.router, "can be offered no escape channel");
  }
}

std::vector<VirtualChannel> Dependencies::find_cycle() && {
  for (int channel = 0; channel < std::ssize(asked_for_); ++channel) {
    const int router = wiring_.far_end[channel / wiring_.vcs].element.value;
    for_each_bit(ports_of(asked_for_[channel]), [&](int port) {
      for_each_bit(asked_for_[channel][port], [&](int vc) {
        const int next = wiring_.link_from(router, port) * wiring_.vcs + vc;
        add_edge(channel, next, next);
      });
    });
  }
  // The first cycle found may wander, and a reader is better served by a short one.
  constexpr std::size_t kMaxStarts = 8;
  const std::vector<int> found = any_cycle();
  std::vector<VirtualChannel> best;
  for (std::size_t i = 0; i < found.size(); i += found.size() / kMaxStarts + 1) {
    std::vector<VirtualChannel> cycle = shortest_cycle_through(found[i]);
    if (best.empty() || cycle.size() < best.size()) best = std::move(cycle);
  }
  std::rotate(best.begin(), std::ranges::min_element(best, {}, &VirtualChannel::link), best.end());
  return best;
}

// A depth-first search, without recursion because a chain can be thousands of channels long.
std::vector<int> Dependencies::any_cycle() const {
  std::vector<int> untried = first_edge_;
  std::vector<bool> is_on_chain(untried.size());
  std::vector<int> chain;
  for (int first = 0; first < std::ssize(asked_for_); ++first) {
    chain.push_back(first);
    while (!chain.empty()) {
      const int vertex = chain.back();
      is_on_chain[vertex] = untried[vertex] != kNone;
      if (untried[vertex] == kNone) {
        chain.pop_back();
        continue;
      }
      const Edge& edge = edges_[untried[vertex]];
      untried[vertex] = edge.next;
      if (is_on_chain[edge.to]) return {std::ranges::find(chain, edge.to), chain.end()};
      chain.push_back(edge.to);
    }
  }
  return {};
}

// A breadth-first search from a vertex that is known to lie on a cycle.
std::vector<VirtualChannel> Dependencies::shortest_cycle_through(int start) const {
  struct Arrival {
    int from = kNone;
    int channel = kNone;
  };
  std::vector<Arrival> arrivals(first_edge_.size());
  std::vector<int> queue{start};
  for (std::size_t head = 0; arrivals[start].from == kNone; ++head) {
    for (int id = first_edge_[queue[head]]; id != kNone; id = edges_[id].next) {
      const Edge& edge = edges_[id];
      if (arrivals[edge.to].from != kNone) continue;
      arrivals[edge.to] = {queue[head], edge.channel};
      queue.push_back(edge.to);
    }
  }
  std::vector<VirtualChannel> cycle;
  int vertex = start;
  do {
    const auto [from, channel] = arrivals[vertex];
    if (channel != kNone) cycle.push_back({LinkId{channel / wiring_.vcs}, channel % wiring_.vcs});
    vertex = from;
  } while (vertex != start);
  std::ranges::reverse(cycle);
  return cycle;
}

}  // namespace weft::topo

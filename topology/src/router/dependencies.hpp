// The graph of which virtual channels can wait for which, and the search for a cycle in it.
#pragma once

#include <vector>

#include "walk.hpp"

namespace weft::topo {

// With `escape_vcs`, this is Duato's extended graph: an escape channel waits for every escape
// channel that its packet can ask for next, directly or after any number of adaptive channels.
class Dependencies {
 public:
  Dependencies(const Wiring& wiring, VcMask escape_vcs);

  // Adds those of one destination. Throws InputError if a packet can be offered no escape.
  void add(const Walk& walk);

  // A short cycle, with any adaptive channels that it passes through. Empty if there is none.
  std::vector<VirtualChannel> find_cycle() &&;

 private:
  static constexpr int kNone = -1;

  // The first vertices are the channels. Duato's graph has one more for each decision of each
  // destination, which stands for all the indirect dependencies through it.
  struct Edge {
    int to;
    int channel;  // that a packet takes on the way, or kNone
    int next;     // edge from the same vertex
  };

  void add_edge(int from, int to, int channel);
  void add_decisions(const Walk& walk);
  std::vector<int> any_cycle() const;
  std::vector<VirtualChannel> shortest_cycle_through(int start) const;

  const Wiring& wiring_;
  VcMask escape_vcs_;
  std::vector<OutputChannels> asked_for_;  // by channel; without escape channels, that is all
  std::vector<int> first_edge_;            // by vertex
  std::vector<Edge> edges_;
};

}  // namespace weft::topo

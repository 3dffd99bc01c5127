// The numbering of a dragonfly, which is that of BookSim's dragonflynew.
#pragma once

#include "graph.hpp"

namespace weft::topo {

// A router has p node ports, then 2p - 1 local ports, then p global ports.
struct Dragonfly {
  int p;

  int group_size() const { return 2 * p; }
  int groups() const { return group_size() * p + 1; }
  int group_of(int router) const { return router / group_size(); }

  int local_port(int from, int to) const { return p + to % group_size() - (to > from ? 1 : 0); }

  // Where the one cable between two groups leaves the first.
  ElementPort gateway(int from_group, int to_group) const {
    const int cable = to_group > from_group ? to_group - 1 : to_group;
    return port_of(from_group * group_size() + cable / p, 3 * p - 1 + cable % p);
  }
};

}  // namespace weft::topo

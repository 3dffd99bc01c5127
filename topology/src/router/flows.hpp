// How traffic spreads over the links between routers, in flits a cycle.
#pragma once

#include <vector>

#include "algorithm.hpp"

namespace weft::topo {

struct Flows {
  std::vector<double>
      loads;                // by link, if the outputs that are permitted share the traffic equally
  int longest = 0;          // the most routers that any route crosses
  bool has_choice = false;  // whether a router's choice of port or channel can change a path
};

// The algorithm must have passed its check, with packets entering on `entry_vcs`.
Flows follow_traffic(const Wiring& wiring, const Algorithm& algorithm, VcMask entry_vcs,
                     const TrafficMatrix& traffic);

// See Routes::busiest_link_load.
double busiest_link_load(const Wiring& wiring, const Algorithm& algorithm, VcMask entry_vcs,
                         const TrafficMatrix& traffic);

}  // namespace weft::topo

// Brings a network from power-on to ready, through its pins alone.
#pragma once

#include "weft/sim/network.hpp"

namespace weft {

void start_up(Network& network, const Routes& routes, int queue_bytes);

}  // namespace weft

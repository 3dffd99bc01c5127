// Sends a given list of packets.
#pragma once

#include <cstdint>
#include <vector>

#include "weft/sim/options.hpp"
#include "weft/tb/packet.hpp"

namespace weft {

struct ReplayResult {
  std::vector<Delivery> deliveries;  // in the order given
  Cycles cycles;
  double cpu_seconds = 0;
};

// Packets may be given in any order; a source sends those of one cycle in the order given.
// Throws InputError for a bad packet, and HardwareError if a check fails or the network sticks.
ReplayResult replay(const Topology& topology, const Routes& routes,
                    const std::vector<Packet>& packets, std::uint64_t seed = 1,
                    const SimOptions& options = {});

}  // namespace weft

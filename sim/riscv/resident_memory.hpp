// What a RISC-V node's RAM holds below kProgramAddress at power-up.
#pragma once

#include <cstddef>
#include <vector>

#include "weft/firmware/riscv/memory_map.hpp"
#include "weft/topology/routes.hpp"

namespace weft {

// The firmware, the configuration with the network's part filled in, and the routes.
// Throws InputError if those do not fit.
std::vector<std::byte> resident_memory(const Topology& topology, const Routes& routes,
                                       riscv::Configuration configuration);

}  // namespace weft

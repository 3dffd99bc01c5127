// Measures one load: warm-up, measurement and drain.
#pragma once

#include "weft/tb/sweep.hpp"

namespace weft {

SweepPoint measure_load(const Topology& topology, const Routes& routes,
                        const SweepSettings& settings, double load, const SimOptions& options,
                        const Progress& progress);

}  // namespace weft

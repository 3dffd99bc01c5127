// Measures one load: warm-up, measurement and drain, and the verdict.
#pragma once

#include "weft/tb/sweep.hpp"

namespace weft {

struct OfferedLoad {
  double each_node = 0;
  double busiest_link = 0;
};

Destinations destinations_of(const Topology& topology, const SweepSettings& settings);

SweepPoint measure_load(const Topology& topology, const Routes& routes,
                        const SweepSettings& settings, OfferedLoad load, const SimOptions& options,
                        const Progress& progress);

}  // namespace weft

// What a sweep is to run, from its flags and any BookSim config.
#pragma once

#include <string>
#include <vector>

#include "commands/sweep_results.hpp"

namespace weft::cli {

struct SweepPlan {
  std::vector<SweepRun> runs;  // one for each topology
  std::string config_path;     // or empty
};

SweepPlan planned_sweep(const Arguments& arguments);  // throws InputError

}  // namespace weft::cli

// What a sweep of a board, and a merge, share with one of the simulator.
#pragma once

#include <string>
#include <vector>

#include "commands/sweep_results.hpp"

namespace weft::cli {

std::vector<Flag> sweep_flags();                                  // for the traffic
std::vector<SweepRun> planned_sweep(const Arguments& arguments);  // throws InputError
void notice_undecided(const std::string& topology, const std::vector<SweepPoint>& points);

}  // namespace weft::cli

// What a sweep of a board, and a merge, share with one of the simulator.
#pragma once

#include <string>
#include <vector>

#include "commands/sweep_results.hpp"

namespace weft::cli {

std::vector<Flag> sweep_flags();  // for the traffic
Flag packet_flits_flag();
void notice_undecided(const std::string& topology, const std::vector<SweepPoint>& points);

}  // namespace weft::cli

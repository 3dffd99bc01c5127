// Asks the hardware what is wrong, and puts it into words: an indented line for each finding.
// `step` clocks the network while its service ports are read.
#pragma once

#include <functional>
#include <string>

#include "weft/sim/network.hpp"
#include "weft/tb/scoreboard.hpp"

namespace weft {

// Empty if all is well. A drained network must also have empty queues.
std::string describe_errors(Network& network, bool drained, const std::function<void()>& step);

std::string describe_blockage(Network& network, const Routes& routes, const Scoreboard& scoreboard,
                              const std::function<void()>& step);

}  // namespace weft

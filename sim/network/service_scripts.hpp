// Drives any number of service ports at once, through their two wires each.
#pragma once

#include <functional>
#include <vector>

#include "weft/sim/network.hpp"

namespace weft {

// `step` must clock the network once. A script ends early if a request has had no reply for
// `timeout` cycles.
std::vector<ServiceReplies> run_scripts(Network& network, const std::vector<ServiceScript>& scripts,
                                        int timeout, const std::function<void()>& step);

}  // namespace weft

// Runs one trial on a machine of its own.
#pragma once

#include "draw.hpp"

namespace weft::faults {

// The injections are in the order of their times, and `seed` decides the traffic.
Trial run_trial(const CampaignSettings& settings, const std::vector<Injection>& injections,
                std::uint64_t seed);

}  // namespace weft::faults

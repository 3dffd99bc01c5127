// Chooses a trial's faults, and when they strike.
#pragma once

#include <vector>

#include "weft/tb/campaign.hpp"
#include "weft/tb/random.hpp"

namespace weft::faults {

struct Strike {
  Fault fault;
  Cycles time;  // from the start of traffic
};

// The links, elements or nodes that this kind can strike, in the order that `each_target` takes
// them.
std::vector<int> targets_of(FaultKind kind, const Topology& topology);

class Draw {
 public:
  Draw(const CampaignSettings& settings, const std::vector<StateSignal>& state, Random& random)
      : settings_{settings}, state_{state}, random_{random} {}

  Strike first(int number);
  Strike next(const std::vector<Strike>& earlier);  // during the recovery from the last of them

 private:
  Fault fault(FaultType type, int target);

  const CampaignSettings& settings_;
  const std::vector<StateSignal>& state_;
  Random& random_;
};

}  // namespace weft::faults

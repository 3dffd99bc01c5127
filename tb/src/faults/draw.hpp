// Chooses a trial's faults, and when they strike.
#pragma once

#include <vector>

#include "weft/tb/campaign.hpp"
#include "weft/tb/random.hpp"

namespace weft::faults {

struct Injection {
  Fault fault;
  Cycles time;  // from the start of traffic
};

// The links, elements or nodes that this kind can break, in the order of `each_target`.
std::vector<int> targets_of(FaultKind kind, const Topology& topology);

class FaultPicker {
 public:
  FaultPicker(const CampaignSettings& settings, const std::vector<StateSignal>& state,
              Random& random)
      : settings_{settings}, state_{state}, random_{random} {}

  Injection first(int number);
  Injection next(const std::vector<Injection>& earlier);  // during the last one's recovery

 private:
  Fault fault(FaultType type, int target);

  const CampaignSettings& settings_;
  const std::vector<StateSignal>& state_;
  Random& random_;
};

}  // namespace weft::faults

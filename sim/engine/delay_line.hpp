// A long cable: delays a link's wires, both ways, by a whole number of cycles.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/part.hpp"
#include "weft/topology/types.hpp"

namespace weft {

class DelayLine final : public Part {
 public:
  // `slots.rx` is the sender's end of the cable, and `slots.tx` the receiver's.
  DelayLine(PortSlots slots, Cycles delay, SkipRule rule);

  bool tick(const Wires& now, Wires& next) override;
  bool still() const override { return rule_.still(); }

 private:
  struct Sample {
    std::uint16_t forward = kIdleSymbol;
    std::uint16_t credit = kCreditDown;
  };

  PortSlots slots_;
  SkipRule rule_;
  std::vector<Sample> ring_;
  std::size_t position_ = 0;
  std::size_t resting_cycles_ = 0;
};

}  // namespace weft

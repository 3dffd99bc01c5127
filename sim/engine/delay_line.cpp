#include "engine/delay_line.hpp"

namespace weft {

DelayLine::DelayLine(PortSlots slots, Cycles delay, SkipRule rule)
    : slots_{slots}, rule_{rule}, ring_(delay.value) {}

bool DelayLine::tick(const Wires& now, Wires& next) {
  const Sample entering{now.forward[slots_.rx], now.credit[slots_.tx]};
  const bool resting = entering.forward == kIdleSymbol && entering.credit == kCreditNone;
  resting_cycles_ = resting ? resting_cycles_ + 1 : 0;
  if (rule_.skip(resting_cycles_ > ring_.size())) return false;

  ring_[position_] = entering;
  position_ = (position_ + 1) % ring_.size();
  next.forward[slots_.tx] = ring_[position_].forward;
  next.credit[slots_.rx] = ring_[position_].credit;
  return true;
}

}  // namespace weft

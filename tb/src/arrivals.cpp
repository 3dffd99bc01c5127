#include "arrivals.hpp"

#include <algorithm>
#include <cmath>

#include "streams.hpp"

namespace weft {

Arrivals::Arrivals(NodeId source, const Destinations& destinations, int packet_bytes,
                   double packets_a_cycle, std::uint64_t seed)
    : destinations_{&destinations},
      random_{seed, kFirstNodeStream + source.value},
      log_no_packet_{std::log1p(-packets_a_cycle)},
      packet_{source, {}, packet_bytes, Cycles{-1}} {
  pop();
}

void Arrivals::pop() {
  // The gaps between Bernoulli events are geometric. The cap keeps a tiny load from overflowing.
  constexpr double kLongestGap = 0x1p60;
  const double gap = std::log1p(-random_.fraction()) / log_no_packet_;
  packet_.created.value += 1 + static_cast<std::int64_t>(gap < kLongestGap ? gap : kLongestGap);
  packet_.destination = destinations_->pick(packet_.source, random_);
}

}  // namespace weft

// The packets that one Bernoulli source creates, in order. They are drawn as they are needed, so
// an overloaded source's unbounded queue takes no memory.
#pragma once

#include "weft/tb/packet.hpp"
#include "weft/tb/traffic.hpp"

namespace weft {

class Arrivals {
 public:
  Arrivals(NodeId source, const Destinations& destinations, int packet_bytes,
           double packets_a_cycle, std::uint64_t seed);

  const Packet& front() const { return packet_; }
  void pop();

 private:
  const Destinations* destinations_;
  Random random_;
  double log_no_packet_;  // the log of the chance that a cycle creates no packet
  Packet packet_;
};

}  // namespace weft

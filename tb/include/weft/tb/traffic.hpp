// Synthetic traffic patterns.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "weft/tb/random.hpp"
#include "weft/topology/types.hpp"

namespace weft {

enum class Traffic {
  kUniform,
  kBitComplement,
  kTranspose,
  kBitReverse,
  kShuffle,
  kRandomPermutation,
  kShift,
  kHotspot,
};

Traffic parse_traffic(std::string_view name);  // any letter case; throws InputError
std::string_view to_string(Traffic traffic);

// Throws InputError if the pattern is not defined for this many nodes.
void check_traffic(Traffic traffic, int nodes);

// Where a pattern sends each packet.
class Destinations {
 public:
  Destinations(Traffic traffic, int nodes, std::uint64_t seed);  // throws as check_traffic()

  NodeId pick(NodeId source, Random& random) const;

  // The chance that pick() gives this destination.
  double share(NodeId source, NodeId destination) const;

  // What the busiest destination receives when every source sends 1.
  double busiest_share() const;

 private:
  Traffic traffic_;
  int nodes_;
  std::vector<int> permutation_;  // empty for the patterns that draw each packet
};

}  // namespace weft

#include "weft/tb/traffic.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <boost/algorithm/string/predicate.hpp>
#include <numeric>

namespace weft {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 8> kNames{"uniform", "bitcomp",  "transpose", "bitrev",
                                                 "shuffle", "randperm", "shift",     "hotspot"};

constexpr double kHotspotShare = 0.1;

int rotate_left(int value, int by, int bits) {
  return (value << by | value >> (bits - by)) & ((1 << bits) - 1);
}

int reverse(int value, int bits) {
  int reversed = 0;
  for (int bit = 0; bit < bits; ++bit) reversed = reversed << 1 | (value >> bit & 1);
  return reversed;
}

int partner(Traffic traffic, int source, int nodes) {
  const int bits = std::countr_zero(static_cast<unsigned>(nodes));
  switch (traffic) {
    case Traffic::kBitComplement:
      return nodes - 1 - source;
    case Traffic::kTranspose:
      return rotate_left(source, bits / 2, bits);
    case Traffic::kBitReverse:
      return reverse(source, bits);
    case Traffic::kShuffle:
      return rotate_left(source, 1, bits);
    case Traffic::kShift:
      return (source + 1) % nodes;
    default:
      return source;
  }
}

}  // namespace

Traffic parse_traffic(std::string_view name) {
  for (std::size_t index = 0; index < kNames.size(); ++index) {
    if (boost::iequals(name, kNames[index])) return static_cast<Traffic>(index);
  }
  throw InputError{
      fmt::format("unknown traffic '{}'; the choices are {}", name, fmt::join(kNames, ", "))};
}

std::string_view to_string(Traffic traffic) { return kNames.at(static_cast<std::size_t>(traffic)); }

void check_traffic(Traffic traffic, int nodes) {
  const bool on_bits = traffic == Traffic::kBitComplement || traffic == Traffic::kTranspose ||
                       traffic == Traffic::kBitReverse || traffic == Traffic::kShuffle;
  if (on_bits && !std::has_single_bit(static_cast<unsigned>(nodes))) {
    throw InputError{
        fmt::format("{} traffic needs a power of two nodes, not {}; uniform, randperm, shift and "
                    "hotspot take any number",
                    to_string(traffic), nodes)};
  }
}

Destinations::Destinations(Traffic traffic, int nodes, std::uint64_t seed)
    : traffic_{traffic}, nodes_{nodes} {
  check_traffic(traffic, nodes);
  if (traffic == Traffic::kUniform || traffic == Traffic::kHotspot) return;
  for (int source = 0; source < nodes; ++source) {
    permutation_.push_back(partner(traffic, source, nodes));
  }
  if (traffic != Traffic::kRandomPermutation) return;
  Random random{seed};
  for (int last = nodes - 1; last > 0; --last) {
    std::swap(permutation_[last], permutation_[random.below(last + 1)]);
  }
}

double Destinations::share(NodeId source, NodeId destination) const {
  if (!permutation_.empty()) return permutation_[source.value] == destination.value ? 1 : 0;
  const double hot = traffic_ == Traffic::kHotspot ? kHotspotShare : 0;
  return (destination.value == 0 ? hot : 0) + (1 - hot) / nodes_;
}

double Destinations::busiest_share() const {
  return traffic_ == Traffic::kHotspot ? kHotspotShare * nodes_ + 1 - kHotspotShare : 1;
}

NodeId Destinations::pick(NodeId source, Random& random) const {
  if (!permutation_.empty()) return {permutation_[source.value]};
  if (traffic_ == Traffic::kHotspot && random.chance(kHotspotShare)) return {0};
  return {random.below(nodes_)};
}

}  // namespace weft

#include "weft/tb/traffic.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <boost/algorithm/string/predicate.hpp>
#include <charconv>
#include <functional>
#include <numeric>

namespace weft {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 10> kNames{"uniform", "bitcomp",  "transpose", "bitrev",
                                                  "shuffle", "randperm", "shift",     "hotspot",
                                                  "tornado", "neighbor"};

template <typename Number>
bool read_number(std::string_view text, Number& number) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end;
}

int rotate_left(int value, int by, int bits) {
  return (value << by | value >> (bits - by)) & ((1 << bits) - 1);
}

int reverse(int value, int bits) {
  int reversed = 0;
  for (int bit = 0; bit < bits; ++bit) reversed = reversed << 1 | (value >> bit & 1);
  return reversed;
}

// Moves along every dimension at once, wrapping round. Where a router has several nodes, a packet
// goes to the one that has its source's place.
int moved(int source, int nodes, const std::vector<int>& dimensions, int (*steps)(int size)) {
  int stride = nodes / std::accumulate(dimensions.begin(), dimensions.end(), 1, std::multiplies{});
  int destination = source % stride;
  for (const int size : dimensions) {
    destination += (source / stride + steps(size)) % size * stride;
    stride *= size;
  }
  return destination;
}

int partner(Traffic traffic, int source, int nodes, const std::vector<int>& dimensions) {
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
    case Traffic::kTornado:
      return moved(source, nodes, dimensions, [](int size) { return (size - 1) / 2; });
    case Traffic::kNeighbor:
      return moved(source, nodes, dimensions, [](int /*size*/) { return 1; });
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

TrafficPattern parse_traffic_pattern(std::string_view text) {
  constexpr std::string_view kPrefix = "hotspot:";
  if (!boost::istarts_with(text, kPrefix)) return {parse_traffic(text)};
  const std::string_view numbers = text.substr(kPrefix.size());
  const std::size_t colon = numbers.find(':');
  Hotspot hotspot;
  if (colon == std::string_view::npos ||
      !read_number(numbers.substr(0, colon), hotspot.node.value) ||
      !read_number(numbers.substr(colon + 1), hotspot.share)) {
    throw InputError{fmt::format(
        "bad traffic '{}': use hotspot:NODE:SHARE, with SHARE a fraction, as in hotspot:5:0.2",
        text)};
  }
  return {Traffic::kHotspot, hotspot};
}

std::string to_string(const TrafficPattern& pattern) {
  if (pattern.traffic != Traffic::kHotspot || pattern.hotspot == Hotspot{}) {
    return std::string{to_string(pattern.traffic)};
  }
  return fmt::format("hotspot:{}:{}", pattern.hotspot.node.value, pattern.hotspot.share);
}

void check_traffic(Traffic traffic, int nodes) {
  const bool on_bits = traffic == Traffic::kBitComplement || traffic == Traffic::kTranspose ||
                       traffic == Traffic::kBitReverse || traffic == Traffic::kShuffle;
  if (on_bits && !std::has_single_bit(static_cast<unsigned>(nodes))) {
    throw InputError{
        fmt::format("{} traffic needs a power of two nodes, not {}; uniform, randperm, shift, "
                    "hotspot, tornado and neighbor take any number",
                    to_string(traffic), nodes)};
  }
}

void check_traffic(const TrafficPattern& pattern, int nodes) {
  check_traffic(pattern.traffic, nodes);
  if (pattern.traffic != Traffic::kHotspot) return;
  const auto [node, share] = pattern.hotspot;
  if (node.value < 0 || node.value >= nodes) {
    throw InputError{
        fmt::format("a hot spot is a node from 0 to {}, not {}", nodes - 1, node.value)};
  }
  if (!(share >= 0 && share <= 1)) {
    throw InputError{fmt::format("a hot spot's share is a fraction from 0 to 1, not {}", share)};
  }
}

Destinations::Destinations(Traffic traffic, int nodes, std::uint64_t seed)
    : Destinations{TrafficPattern{traffic}, nodes, {}, seed} {}

Destinations::Destinations(const TrafficPattern& pattern, const Topology& topology,
                           std::uint64_t seed)
    : Destinations{pattern, topology.nodes(), topology.dimensions(), seed} {}

Destinations::Destinations(const TrafficPattern& pattern, int nodes,
                           const std::vector<int>& dimensions, std::uint64_t seed)
    : pattern_{pattern}, nodes_{nodes} {
  check_traffic(pattern, nodes);
  const Traffic traffic = pattern.traffic;
  if (traffic == Traffic::kUniform || traffic == Traffic::kHotspot) return;
  const std::vector<int> sizes = dimensions.empty() ? std::vector{nodes} : dimensions;
  for (int source = 0; source < nodes; ++source) {
    permutation_.push_back(partner(traffic, source, nodes, sizes));
  }
  if (traffic != Traffic::kRandomPermutation) return;
  Random random{seed};
  for (int last = nodes - 1; last > 0; --last) {
    std::swap(permutation_[last], permutation_[random.below(last + 1)]);
  }
}

double Destinations::share(NodeId source, NodeId destination) const {
  if (!permutation_.empty()) return permutation_[source.value] == destination.value ? 1 : 0;
  return (destination == pattern_.hotspot.node ? hot_share() : 0) + (1 - hot_share()) / nodes_;
}

double Destinations::busiest_share() const { return hot_share() * nodes_ + 1 - hot_share(); }

double Destinations::hot_share() const {
  return pattern_.traffic == Traffic::kHotspot ? pattern_.hotspot.share : 0;
}

NodeId Destinations::pick(NodeId source, Random& random) const {
  if (!permutation_.empty()) return {permutation_[source.value]};
  if (hot_share() > 0 && random.chance(hot_share())) return pattern_.hotspot.node;
  return {random.below(nodes_)};
}

}  // namespace weft

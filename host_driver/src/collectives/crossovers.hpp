// When a call on a group of `size` is faster in parts. These come from timing both ways on
// elements.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "pipelines.hpp"

namespace weft::driver {

inline bool pays_to_split_broadcast(int size, std::size_t bytes) {
  return size > 2 && bytes >= 1536;
}

// With fewer elements than ranks, some ranks would have no part and others a large one.
inline bool halves_well(int size, const SplitOperand& operand) {
  return size > 2 &&
         operand.bytes.size() >= std::max<std::size_t>(256, size * operand.element_bytes);
}

// The root takes a message from every member, which must be worth its cost.
inline bool pays_to_split_reduce(int size, const SplitOperand& operand) {
  return halves_well(size, operand) && std::cmp_greater_equal(operand.bytes.size(), 16 * size);
}

// Four ranks save only a quarter of the bytes, in twice the steps.
inline bool pays_to_split_all_reduce(int size, const SplitOperand& operand) {
  return halves_well(size, operand) && (size != 4 || operand.bytes.size() >= 1536);
}

// A chain must pass every rank, so its crossover grows with the group. The estimates are in cycles.
inline bool pays_to_split_scan(int size, const SplitOperand& operand) {
  const auto bytes = static_cast<double>(operand.bytes.size());
  const double by_chain = 500 + 950 * (size - 2) + 1.85 * bytes;
  const double by_doubling = std::bit_width<unsigned>(size - 1) * (600 + 1.06 * bytes);
  return size > 2 && operand.element_bytes <= kSegmentBytes / 4 && bytes > kSegmentBytes * 2 &&
         by_chain < by_doubling;
}

}  // namespace weft::driver

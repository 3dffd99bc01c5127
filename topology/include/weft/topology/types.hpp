// The vocabulary that every layer shares.
#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>

namespace weft {

// A number that does not mix with numbers of another kind.
template <typename Kind>
struct Id {
  int value = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>
  friend constexpr auto operator<=>(Id, Id) = default;
};

using NodeId = Id<struct NodeKind>;
using ElementId = Id<struct ElementKind>;
using PortId = Id<struct PortKind>;
using LinkId = Id<struct LinkKind>;

// A time or a duration, in link cycles.
struct Cycles {
  std::int64_t value = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>
  friend constexpr auto operator<=>(Cycles, Cycles) = default;
  friend constexpr Cycles operator+(Cycles a, Cycles b) { return {a.value + b.value}; }
  friend constexpr Cycles operator-(Cycles a, Cycles b) { return {a.value - b.value}; }
};

// Something the user gave is wrong. The message names it and the valid choices.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace weft

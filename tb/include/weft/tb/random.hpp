// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform, and
// it is small enough to have one for each node and each packet.
#pragma once

#include <cstdint>

namespace weft {

class Random {
 public:
  // Different streams of one seed are independent.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_{mix(mix(seed + kStep) ^ stream)} {}

  std::uint64_t next() { return mix(state_ += kStep); }
  int below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }
  double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }  // below 1
  bool chance(double probability) { return fraction() < probability; }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
    return bits ^ bits >> 31U;
  }

  std::uint64_t state_;
};

}  // namespace weft

// Random backpressure on one channel of a bus. It is asked only while a transfer waits, so skipping
// idle cycles does not change its answers.
#pragma once

#include <cstdint>
#include <random>

namespace weft {

class Stalls {
 public:
  Stalls(double chance, std::uint64_t seed)
      : threshold_{static_cast<std::uint32_t>(chance * std::minstd_rand::max())},
        random_{static_cast<std::uint32_t>(seed % std::minstd_rand::modulus)} {}

  bool now() {
    if (threshold_ == 0) return false;
    if (left_ > 0) {
      --left_;
      return true;
    }
    if (random_() > threshold_) return false;
    // A few stalls are long enough to fill or drain a pipeline.
    if (random_() % kOneLongIn == 0) left_ = random_() % kLongest;
    return true;
  }

 private:
  static constexpr std::uint32_t kOneLongIn = 32;
  static constexpr std::uint32_t kLongest = 40;

  std::uint32_t threshold_;
  std::minstd_rand random_;
  std::uint32_t left_ = 0;
};

struct PortStalls {
  PortStalls(double chance, std::mt19937_64& seeds)
      : aw{chance, seeds()},
        w{chance, seeds()},
        b{chance, seeds()},
        ar{chance, seeds()},
        r{chance, seeds()} {}

  Stalls aw, w, b, ar, r;
};

}  // namespace weft

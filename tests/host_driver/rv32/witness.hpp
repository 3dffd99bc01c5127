// What the tests of restarts and their RV32 program agree on.
#pragma once

#include <stdint.h>

namespace weft::witness {

// Three packets, which an adapter admits as gets all at once.
inline constexpr uint32_t kRegionBytes = 1536;

// Tags from kFirstEchoTag on are sent back to their source.
inline constexpr uint32_t kGreetingTag = 0;
inline constexpr uint32_t kFirstEchoTag = 1;

// Word `index` of the region of the incarnation numbered `life`. Every byte depends on `life`.
constexpr uint32_t region_word(uint32_t life, uint32_t index) {
  return (life & 0x7fU) * 0x01010101U ^ ((index * 0x00010203U) & 0x7f7f7f7fU);
}

// Takes three packets, so that a reset can fall between them.
struct Greeting {
  uint32_t life;
  uint32_t address;
  uint32_t key;
  uint32_t slow_function;     // adds one to its second argument, after as many turns as its first
  uint32_t first_words[300];  // of the region
};

}  // namespace weft::witness

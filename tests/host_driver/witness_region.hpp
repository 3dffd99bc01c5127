// The bytes of a region that shows which incarnation of a node it belongs to.
#pragma once

#include "host_driver/fixture.hpp"
#include "host_driver/rv32/witness.hpp"

namespace weft::driver_test {

inline Bytes region_of_life(std::uint32_t life) {
  std::vector<std::uint32_t> words(witness::kRegionBytes / 4);
  for (std::uint32_t i = 0; i < words.size(); ++i) words[i] = witness::region_word(life, i);
  const ByteView bytes = bytes_of(words);
  return {bytes.begin(), bytes.end()};
}

inline RegionHandle handle_in(const Message& message) {
  const auto greeting = message.as<witness::Greeting>();
  return {message.source, greeting.address, witness::kRegionBytes, greeting.key};
}

}  // namespace weft::driver_test

// The bridge's frames as the manual describes them, apart from the driver's own coder.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>

namespace weft {

// Appends the CRC, with the bits of `error` inverted, and packs seven bits to a byte.
inline std::string frame_of(std::string bits, unsigned error = 0) {
  unsigned crc = 0xffff;
  for (const char bit : bits) crc = (crc << 1U ^ ((crc >> 15U & 1U) != (bit & 1U) ? 0x1021 : 0));
  bits += std::bitset<16>{crc ^ error}.to_string();
  std::string frame(bits.size() / 7, '\0');
  frame[0] = 1;
  for (std::size_t n = 0; n < bits.size(); ++n) {
    frame[n / 7] = static_cast<char>(frame[n / 7] | (bits[n] & 1) << (1 + n % 7));
  }
  return frame;
}

// A receiver may run the check value through its CRC register too, and expect zero. That spreads
// one wrong bit over the whole register. This is the error that instead leaves just `bit` set.
inline unsigned error_with_residue_in(int bit) {
  unsigned error = 1U << bit;
  for (int step_back = 0; step_back < 16; ++step_back) {
    error = (error & 1U) != 0 ? (error ^ 0x11021U) >> 1U : error >> 1U;
  }
  return error;
}

inline std::string reply_frame(unsigned number, std::uint32_t data, bool refused = false,
                               unsigned error = 0) {
  return frame_of((refused ? "0011" : "0010") + std::bitset<4>{number}.to_string() +
                      std::bitset<32>{data}.to_string(),
                  error);
}

inline std::string request_frame(unsigned number, std::uint32_t address,
                                 std::optional<std::uint32_t> write = {}, unsigned error = 0) {
  return frame_of((write ? "1" : "0") + std::bitset<4>{number}.to_string() +
                      std::bitset<17>{address / 4}.to_string() +
                      std::bitset<32>{write.value_or(0)}.to_string(),
                  error);
}

}  // namespace weft

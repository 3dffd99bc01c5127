// A CSV trace: a row for each packet to send.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "weft/tb/packet.hpp"

namespace weft::cli {

inline constexpr std::size_t kMaxTraceMebibytes = 128;
inline constexpr std::int64_t kMaxTraceCycle = 1'000'000'000'000;

struct TraceLimits {
  int nodes = 0;
  int smallest_bytes = 0;
  std::int64_t last_cycle = kMaxTraceCycle;
  std::size_t rows = 1'000'000;
  int largest_bytes = kMaxPacketBytes;
};

// The packets in file order. Gives a notice of the columns and rows that it passes over. Throws
// InputError, naming the file and line.
std::vector<Packet> read_trace(const std::string& path, const TraceLimits& limits);
std::vector<Packet> parse_trace(std::string_view text, std::string_view file_name,
                                const TraceLimits& limits);

}  // namespace weft::cli

// The bridge's requests and replies, as bytes on the line.
#pragma once

#include <cstdint>
#include <optional>

#include "serial_port.hpp"

namespace weft::serial {

inline constexpr unsigned kNumbers = 16;  // frames are numbered modulo this
inline constexpr unsigned kVersion = 1;
inline constexpr int kRequestBytes = 10;
inline constexpr int kReplyBytes = 8;

struct Request {
  std::uint32_t address = 0;
  std::optional<std::uint32_t> write{};
};

struct Reply {
  unsigned version = 0;
  bool refused = false;
  unsigned number = 0;  // of the last request that was carried out
  std::uint32_t data = 0;
};

void append_frame(Octets& bytes, const Request& request, unsigned number);

class ReplyDecoder {
 public:
  std::optional<Reply> take(std::uint8_t byte);  // gives a reply if this byte ends a valid one

 private:
  std::uint64_t bits_ = 0;
  int bytes_ = kReplyBytes;  // of this frame; no more are wanted until the next begins
};

}  // namespace weft::serial

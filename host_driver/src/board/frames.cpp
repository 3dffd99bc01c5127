#include "frames.hpp"

#include <boost/crc.hpp>

namespace weft::serial {
namespace {

// A byte's low bit, the first on the line, marks the start of a frame. The other seven carry data.
constexpr int kBitsInByte = 7;
constexpr int kCrcBits = 16;

std::uint16_t crc_of(std::uint64_t bits, int count) {
  boost::crc_basic<kCrcBits> crc{0x1021, 0xffff};
  while (count-- > 0) crc.process_bit((bits >> count & 1U) != 0);
  return crc.checksum();
}

}  // namespace

void append_frame(Octets& bytes, const Request& request, unsigned number) {
  constexpr int kBits = kRequestBytes * kBitsInByte - kCrcBits;
  const std::uint64_t body = std::uint64_t{request.write.has_value()} << 53U |
                             std::uint64_t{number % kNumbers} << 49U |
                             std::uint64_t{request.address / 4} << 32U | request.write.value_or(0);
  const std::uint64_t crc = crc_of(body, kBits);
  for (int n = 0; n < kBits + kCrcBits; ++n) {
    if (n % kBitsInByte == 0) bytes.push_back(n == 0 ? 1 : 0);
    const std::uint64_t bit =
        n < kBits ? body >> (kBits - 1 - n) : crc >> (kBits + kCrcBits - 1 - n);
    bytes.back() |= (bit & 1U) << (1 + n % kBitsInByte);
  }
}

std::optional<Reply> ReplyDecoder::take(std::uint8_t byte) {
  if ((byte & 1U) != 0) bits_ = bytes_ = 0;
  if (bytes_ == kReplyBytes) return std::nullopt;
  for (int n = 1; n <= kBitsInByte; ++n) bits_ = bits_ << 1U | (byte >> n & 1U);
  if (++bytes_ < kReplyBytes || crc_of(bits_, kReplyBytes * kBitsInByte) != 0) return std::nullopt;
  const std::uint64_t body = bits_ >> kCrcBits;
  return Reply{.version = static_cast<unsigned>(body >> 37U),
               .refused = (body >> 36U & 1U) != 0,
               .number = static_cast<unsigned>(body >> 32U) % kNumbers,
               .data = static_cast<std::uint32_t>(body)};
}

}  // namespace weft::serial

// The USB chip's end of a UART: bytes to and from the levels on two pins, a cycle at a time.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

namespace weft {

class UartPins {
 public:
  explicit UartPins(int cycles_per_bit) : bit_{cycles_per_bit} {}

  std::deque<std::uint8_t> to_send;

  bool drive() {
    if (to_send.empty()) return true;
    const unsigned frame = 1U << 9U | to_send.front() << 1U;
    const bool level = (frame >> sent_ / bit_ & 1U) != 0;
    if (++sent_ == 10 * bit_) {
      to_send.pop_front();
      sent_ = 0;
    }
    return level;
  }

  // A byte without its stop bit is dropped.
  std::optional<std::uint8_t> sample(bool level) {
    if (received_ == 0 && level) return std::nullopt;
    if (received_++ % bit_ != bit_ / 2) return std::nullopt;
    if (received_ < 9 * bit_) {
      byte_ = byte_ >> 1U | (level ? 0x80U : 0U);
      return std::nullopt;
    }
    received_ = 0;
    return level ? std::optional{byte_} : std::nullopt;
  }

 private:
  int bit_;
  int sent_ = 0;  // cycles of the present byte
  int received_ = 0;
  std::uint8_t byte_ = 0;
};

}  // namespace weft

// One cycle of an AXI4 port of 32 bits with no IDs. The defaults make it an AXI4-Lite port.
#pragma once

#include <cstdint>

namespace weft {

inline constexpr std::uint32_t kWordBytes = 4;

enum class AxiResponse : std::uint8_t { kOkay, kExclusiveOkay, kSlaveError, kDecodeError };

struct AxiAddress {
  static constexpr std::uint8_t kWholeWords = 2;
  static constexpr std::uint8_t kIncrementing = 1;

  std::uint32_t address = 0;
  std::uint8_t length = 0;  // beats, less one
  std::uint8_t size = kWholeWords;
  std::uint8_t burst = kIncrementing;
  std::uint8_t protection = 0;
  friend bool operator==(const AxiAddress&, const AxiAddress&) = default;
};

struct AxiWriteBeat {
  std::uint32_t data = 0;
  std::uint8_t strobe = 0xf;
  bool last = true;
  friend bool operator==(const AxiWriteBeat&, const AxiWriteBeat&) = default;
};

struct AxiReadBeat {
  std::uint32_t data = 0;
  AxiResponse response = AxiResponse::kOkay;
  bool last = true;
  friend bool operator==(const AxiReadBeat&, const AxiReadBeat&) = default;
};

template <typename Payload>
struct AxiChannel {
  bool valid = false;
  bool ready = true;
  Payload payload{};

  bool fires() const { return valid && ready; }
};

struct AxiWires {
  AxiChannel<AxiAddress> aw{};
  AxiChannel<AxiWriteBeat> w{};
  AxiChannel<AxiResponse> b{};
  AxiChannel<AxiAddress> ar{};
  AxiChannel<AxiReadBeat> r{};

  bool any_valid() const { return aw.valid || w.valid || b.valid || ar.valid || r.valid; }
};

}  // namespace weft

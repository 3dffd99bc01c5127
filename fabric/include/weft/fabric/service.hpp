// An access to a service port, and the addresses of a switch's registers for each of its ports.
#pragma once

#include <cstdint>
#include <optional>

#include "weft/fabric/crossbar_registers.hpp"
#include "weft/fabric/element_registers.hpp"
#include "weft/topology/types.hpp"

namespace weft {

// Bits of ElementRegister::kControl.
inline constexpr std::uint16_t kDiagnosticMode = element_fields::kControlDiagnostic.mask();
inline constexpr std::uint16_t kShadowMismatch = element_fields::kControlMismatch.mask();

// For the registers of which there is one for each port, such as the counters.
constexpr ElementRegister of_port(ElementRegister first, PortId port) {
  return static_cast<ElementRegister>(static_cast<int>(first) + port.value);
}

constexpr CrossbarRegister of_port(CrossbarRegister first, PortId port) {
  return static_cast<CrossbarRegister>(static_cast<int>(first) + port.value);
}

// For the crossbar's registers of four words, which have a bit for each port.
constexpr CrossbarRegister word_of(CrossbarRegister vector, PortId port) {
  return of_port(vector, PortId{port.value / 16});
}

constexpr std::uint16_t bit_of(PortId port) { return 1U << port.value % 16; }

// A register of either kind of switch, or by its offset one of an adapter's.
struct ServiceAddress {
  constexpr ServiceAddress(ElementRegister name) : value{static_cast<std::uint16_t>(name)} {}
  constexpr ServiceAddress(CrossbarRegister name) : value{static_cast<std::uint16_t>(name)} {}
  explicit constexpr ServiceAddress(std::uint32_t offset)
      : value{static_cast<std::uint16_t>(offset)} {}
  friend constexpr bool operator==(ServiceAddress, ServiceAddress) = default;

  std::uint16_t value;
};

struct ServiceRequest {
  ServiceAddress address;
  std::optional<std::uint16_t> write{};  // empty to read
};

}  // namespace weft

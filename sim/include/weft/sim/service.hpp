// An element's service registers, as docs/element.md describes them.
#pragma once

#include <cstdint>
#include <optional>

#include "weft/topology/types.hpp"

namespace weft {

enum class ElementRegister : std::uint16_t {
  kIdentity = 0x00,
  kControl = 0x01,
  kRestart = 0x02,
  kQueueLimit = 0x03,
  kQueueUsed = 0x04,
  kTimeout = 0x05,
  kOutputs = 0x06,
  kLinks = 0x07,
  kInputErrors = 0x08,
  kOutputErrors = 0x09,
  kTimedOut = 0x0a,

  // There is one of each of these for each port: see of_port().
  kForbiddenTurns = 0x10,
  kRoutedCount = 0x20,
  kRefusedCount = 0x28,
  kLinkErrorCount = 0x30,
};

constexpr ElementRegister of_port(ElementRegister first, PortId port) {
  return static_cast<ElementRegister>(static_cast<int>(first) + port.value);
}

struct ServiceRequest {
  ElementRegister address{};
  std::optional<std::uint16_t> write{};  // empty to read
};

// One request and its reply on a service port's two wires.
class ServiceExchange {
 public:
  explicit ServiceExchange(const ServiceRequest& request);

  // Called once a cycle with the port's output; gives the level for its input.
  bool next(bool service_out);

  bool done() const;
  std::uint16_t reply() const { return static_cast<std::uint16_t>(reply_); }

 private:
  std::uint32_t request_;
  int bits_left_;
  bool answered_;
  std::uint32_t reply_ = 0;
};

}  // namespace weft

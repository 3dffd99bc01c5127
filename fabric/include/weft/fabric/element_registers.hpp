// Generated from fabric/element/element.rdl by the target `registers`. Do not edit.
#pragma once

#include "weft/firmware/field.hpp"

namespace weft {

enum class ElementRegister : uint16_t {
  kIdentity = 0x0,
  kControl = 0x1,
  kRestart = 0x2,
  kQueueLimit = 0x3,
  kQueueUsed = 0x4,
  kTimeout = 0x5,
  kOutputs = 0x6,
  kLinks = 0x7,
  kInputErrors = 0x8,
  kOutputErrors = 0x9,
  kTimedOut = 0xa,
  kForbiddenTurns = 0x10,
  kRoutedCount = 0x20,
  kRefusedCount = 0x28,
  kLinkErrorCount = 0x30,
};

namespace element_fields {
inline constexpr adapter::Field kControlDiagnostic{0, 1, 0x0};
inline constexpr adapter::Field kControlMismatch{1, 1, 0x0};
inline constexpr adapter::Field kOutputsDisabled{0, 8, 0x0};
inline constexpr adapter::Field kOutputsStalled{8, 8, 0x0};
inline constexpr adapter::Field kLinksInputUp{0, 8, 0x0};
inline constexpr adapter::Field kLinksOutputUp{8, 8, 0x0};
inline constexpr adapter::Field kInputErrorsCrc{0, 8, 0x0};
inline constexpr adapter::Field kInputErrorsFraming{8, 8, 0x0};
inline constexpr adapter::Field kOutputErrorsLinkLost{0, 8, 0x0};
inline constexpr adapter::Field kOutputErrorsDropped{8, 8, 0x0};
inline constexpr adapter::Field kTimedOutInput{0, 8, 0x0};
inline constexpr adapter::Field kTimedOutOutput{8, 8, 0x0};
}  // namespace element_fields

}  // namespace weft

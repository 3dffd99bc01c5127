// What a switch's own signals say in one cycle.
#pragma once

#include <array>
#include <cstdint>

namespace weft {

struct SwitchState {
  using Ports = std::uint64_t;  // bit p is port p

  struct Call {
    int input = 0;
    Ports outputs = 0;
  };

  // Inputs.
  Ports empty = 0;       // it holds no part of a packet
  Ports route_read = 0;  // the next packet's route byte is being read
  Ports refused = 0;     // the packet whose route was read last is to be thrown away
  Ports spilled = 0;     // a byte of it is going into the central queue
  Ports crc_errors = 0;
  Ports framing_errors = 0;

  int queue_bytes = 0;
  bool idle = false;
  bool diagnostic = false;

  // The matrix.
  Ports connected = 0;               // outputs that are in a circuit
  std::array<Call, 2> connecting{};  // the circuits that this cycle makes
};

}  // namespace weft

// What a testbench can drive and see on a network of routers.
#pragma once

#include <array>
#include <cstdint>

#include "weft/topology/topology.hpp"

namespace weft {

// One cycle of a link's forward wires. The rest means nothing unless `valid` is set.
// The simulator's Verilog wrappers lay a flit out in the same order, so that it is copied whole.
struct Flit {
  bool valid = false;
  bool head = false;
  bool tail = false;
  std::uint8_t vc = 0;
  std::uint16_t destination = 0;
  std::uint16_t draw = 0;     // for the routers' second table
  std::uint32_t created = 0;  // the cycle, for arbitration by age

  // These three travel in the user bits.
  std::uint32_t tag = 0;      // names the packet
  std::uint16_t hops = 0;     // the routers that it has left
  std::uint16_t gearbox = 0;  // a gearbox's own eight bits

  std::array<std::uint8_t, kMaxFlitBytes> data{};
};

// The flit streams of a node's weft_router_terminal. As with NodePins, outputs hold their values
// for the cycle about to be clocked. The terminal chooses `head` and `vc` of what is sent.
struct TerminalPins {
  Flit send;
  bool receive_ready = true;

  bool send_ready = false;
  Flit receive;
};

}  // namespace weft

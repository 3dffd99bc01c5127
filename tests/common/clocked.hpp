// A fixture for one verilated module, whose pins the test works itself.
#pragma once

#include <gmock/gmock.h>
#include <verilated.h>

#include <cstdint>

#include "weft/tb/random.hpp"

namespace weft {

template <typename Model>
class Clocked : public testing::Test {
 protected:
  // Leaves the outputs as they are after the rising edge. After changing an input, call
  // dut.eval() to see the outputs that depend on it combinationally.
  void tick(int cycles = 1) {
    for (int cycle = 0; cycle < cycles; ++cycle) {
      for (const int level : {0, 1}) {
        dut.clk_i = level;
        dut.eval();
      }
    }
  }

  void pulse(std::uint8_t& pin, int cycles = 1) {
    pin = 1;
    tick(cycles);
    pin = 0;
  }

  // A model takes no input that is wider than its port.
  std::uint64_t bits(int width) { return random.next() >> (64 - width); }

  VerilatedContext context;
  Model dut{&context};
  Random random{1};
};

}  // namespace weft

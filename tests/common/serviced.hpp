// A fixture for a module of registers behind a service port.
#pragma once

#include <functional>
#include <optional>

#include "common/clocked.hpp"

namespace weft {

template <typename Model>
class Serviced : public Clocked<Model> {
 protected:
  // The reply, which is the register's value before any write.
  int access(int address, std::optional<int> value = {}, int unused_data = 0xffff) {
    Model& pins = this->dut;
    const int request = (value ? 3 : 2) << 26 | address << 16 | value.value_or(unused_data);
    int reply = 0;
    for (cycles_taken = 0; reply >> 16 == 0 && cycles_taken < 100; ++cycles_taken) {
      pins.service_i = cycles_taken < 28 && (request >> (27 - cycles_taken) & 1) != 0;
      reply = reply << 1 | pins.service_o;
      pins.eval();
      each_cycle();
      this->tick();
    }
    EXPECT_EQ(reply >> 16, 1) << "no reply from " << address;
    return reply & 0xffff;
  }

  std::function<void()> each_cycle = [] {};
  int cycles_taken = 0;
};

}  // namespace weft

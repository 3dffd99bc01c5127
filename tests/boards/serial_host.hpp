// A fixture for a module with a bridge, whose serial line the test works bit by bit.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/clocked.hpp"
#include "frames.hpp"
#include "uart_pins.hpp"

namespace weft {

template <typename Model>
class SerialHost : public Clocked<Model> {
 protected:
  static constexpr int kBitCycles = 12;
  static constexpr int kByteCycles = 10 * kBitCycles;

  SerialHost() { this->dut.uart_rx_i = 1; }

  void run(int cycles) {
    for (int cycle = 0; cycle < cycles; ++cycle) step(line.drive());
  }
  void step(bool level) {
    this->dut.uart_rx_i = level;
    each_cycle();
    this->tick();
    if (const auto byte = line.sample(this->dut.uart_tx_o)) heard += static_cast<char>(*byte);
  }

  void send(const std::string& bytes) {
    line.to_send.assign(bytes.begin(), bytes.end());
    run(static_cast<int>(bytes.size()) * kByteCycles);
  }
  // Waits for longer than a reply takes, and gives all that has been heard.
  std::string listen() {
    run(9 * kByteCycles);
    return std::exchange(heard, {});
  }
  std::string exchange(const std::string& bytes) {
    send(bytes);
    return listen();
  }

  std::function<void()> each_cycle = [] {};
  UartPins line{kBitCycles};
  std::string heard;
};

}  // namespace weft

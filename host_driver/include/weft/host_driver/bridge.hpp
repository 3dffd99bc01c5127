// Word accesses to an FPGA design over its serial port, each made exactly once and in order.
// docs/board_designs.md has the frames.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "weft/host_driver/device.hpp"

namespace weft {

// The board is silent, cannot be understood, or is stuck. The message says which.
class BoardError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Bridge {
 public:
  // Throws InputError if the port cannot be had. Any call throws BoardError after `patience` with
  // no answer, and BusError if the design refuses the access.
  explicit Bridge(const std::string& port,
                  std::chrono::milliseconds patience = std::chrono::seconds{5});
  ~Bridge();

  std::uint32_t read(std::uint32_t address);
  void write(std::uint32_t address, std::uint32_t value);

  // These two save round trips. A posted write is sent with the next call of another kind, and its
  // refusal may go unseen. The words of a block may be read more than once.
  void post(std::uint32_t address, std::uint32_t value);
  std::vector<std::uint32_t> read_block(std::uint32_t address, std::size_t words);

  std::int64_t resends() const;  // frames sent again, because the line lost something or was slow

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace weft

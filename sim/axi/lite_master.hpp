// The AXI4-Lite master through which a processor reaches its adapter's registers.
#pragma once

#include <cstdint>
#include <optional>

#include "axi/axi_wires.hpp"
#include "axi/stalls.hpp"

namespace weft {

struct RegisterAccess {
  std::uint32_t offset = 0;
  bool privileged = false;
  std::optional<std::uint32_t> write{};  // empty to read
  std::uint8_t strobe = 0xf;
};

struct RegisterReply {
  enum class Kind { kDone, kRefused, kCutByReset };
  Kind kind = Kind::kDone;
  std::uint32_t value = 0;
};

class LiteMaster {
 public:
  explicit LiteMaster(const PortStalls& stalls) : stalls_{stalls} {}

  void start(const RegisterAccess& access);  // only while not busy()
  bool busy() const { return busy_; }
  RegisterReply reply() const { return reply_; }

  // Call sample() before a clock edge, and drive() after it, with the slave's new outputs.
  void sample(AxiWires& wires);
  void drive(AxiWires& wires);
  void reset(AxiWires& wires);

 private:
  void finish(AxiResponse response, std::uint32_t value);

  PortStalls stalls_;
  bool busy_ = false;
  std::optional<AxiAddress> unsent_ar_;
  std::optional<AxiAddress> unsent_aw_;
  std::optional<AxiWriteBeat> unsent_w_;
  RegisterReply reply_;
};

}  // namespace weft

// The AXI4 slave through which an adapter reaches its node's memory.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "axi/axi_wires.hpp"
#include "axi/stalls.hpp"
#include "weft/sim/bus_timing.hpp"

namespace weft {

// What lies behind the slave. An access stays within one word.
class MemoryPort {
 public:
  struct Reply {
    AxiResponse response = AxiResponse::kOkay;
    Cycles delay{};  // beyond the beat's own cycle
  };

  virtual Reply read(std::uint32_t address, std::span<std::byte> bytes) = 0;
  virtual Reply write(std::uint32_t address, std::span<std::byte> bytes) = 0;

 protected:
  ~MemoryPort() = default;
};

class AxiSlave {
 public:
  AxiSlave(MemoryPort& memory, const BusTiming& timing, const PortStalls& stalls)
      : memory_{memory}, timing_{timing}, stalls_{stalls} {}

  // Call sample() before the clock edge that ends cycle `now`, and drive() after it, once the
  // master's new outputs are on the wires.
  void sample(AxiWires& wires, Cycles now);
  void drive(AxiWires& wires, Cycles now);
  void reset(AxiWires& wires);

  bool resting() const { return reads_.empty() && writes_.empty() && beats_.empty(); }
  std::optional<Cycles> last_write() const { return last_write_; }

 private:
  struct Burst {
    std::uint32_t address;  // of the next word to be read or stored
    int beats_left;         // on the bus
    Cycles due{};           // of the next read beat, or of the write's response
    AxiResponse response = AxiResponse::kOkay;
    std::vector<AxiWriteBeat> held{};  // beats that wait for the response, with late_writes
  };

  void match_beats(Cycles now);
  void store(Burst& burst, const AxiWriteBeat& beat, Cycles now);
  void offer_beat(AxiChannel<AxiReadBeat>& r, Cycles now);
  void offer_response(AxiChannel<AxiResponse>& b, Cycles now);

  MemoryPort& memory_;
  BusTiming timing_;
  PortStalls stalls_;
  std::deque<Burst> reads_;
  std::deque<Burst> writes_;
  std::deque<AxiWriteBeat> beats_;  // that no address has claimed yet
  std::optional<AxiReadBeat> fetched_;
  Cycles storing_until_;
  std::optional<Cycles> last_write_;
};

}  // namespace weft

// Checks both sides of an AXI4 or AXI4-Lite port against the protocol.
#pragma once

#include <cstdint>
#include <deque>

#include "axi/axi_wires.hpp"

namespace weft {

// A port may promise more than AXI asks.
struct AxiPromises {
  std::uint32_t boundary = 4096;  // no burst crosses a multiple of this
  bool one_at_a_time = false;     // a burst's address is taken only once the last one has ended
};

class AxiChecker {
 public:
  explicit AxiChecker(AxiPromises promises = {}) : promises_{promises} {}

  // Takes the wires just before each clock edge. Returns a rule that they break, or null.
  // Reset is synchronous, so its first cycle may still show what came before.
  const char* check(const AxiWires& wires, bool reset) {
    if (!reset && !was_reset_ && !wires.any_valid() && !last_.any_valid()) return nullptr;
    return check_active(wires, reset);
  }

 private:
  const char* check_active(const AxiWires& wires, bool reset);
  const char* check_holding(const AxiWires& wires) const;
  const char* check_burst(const AxiAddress& burst) const;
  const char* check_reads(const AxiWires& wires);
  const char* check_writes(const AxiWires& wires);

  AxiPromises promises_;
  AxiWires last_;
  bool was_reset_ = false;
  std::deque<int> read_beats_left_;   // for each open burst
  std::deque<int> write_beats_left_;  // likewise
  std::deque<bool> early_lasts_;      // WLAST of the beats that have come before their address
  int responses_owed_ = 0;
};

}  // namespace weft

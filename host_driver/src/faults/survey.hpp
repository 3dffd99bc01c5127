// One reading of every service port, which also clears the errors that it reads.
#pragma once

#include <set>
#include <vector>

#include "weft/host_driver/fault_manager.hpp"

namespace weft::faults {

struct LinkEvidence {
  bool crc_error = false;
  bool framing_error = false;
  bool lost = false;        // its sender saw it go down
  bool starved = false;     // its receiver timed out in mid-packet
  bool down = false;        // at the moment of reading
  bool in_circuit = false;  // likewise, of a crossbar's output

  bool has_error() const { return crc_error || framing_error || lost; }
  bool clean() const { return !has_error() && !starved && !down; }
};

struct ElementEvidence {
  bool silent = false;
  bool mismatch = false;
  bool was_reset = false;  // its time-out is not the one that it was given

  bool clean() const { return !silent && !mismatch && !was_reset; }
};

struct NodeEvidence {
  bool silent = false;
  bool was_reset = false;
  bool started = false;

  bool clean() const { return !silent && !was_reset; }
};

struct Survey {
  std::vector<LinkEvidence> links;
  std::vector<ElementEvidence> elements;
  std::vector<NodeEvidence> nodes;
  bool backpressure = false;  // some element's output was waiting for credit
  Cycles began{};
  Cycles ended{};
};

// What is `ignored` comes out clean, except for a node that answers again after a reset. Each node
// is also told whether the network is `congested`.
Survey take_survey(ServiceProcessor& processor, const Topology& topology,
                   const std::set<Component>& ignored, bool congested);

}  // namespace weft::faults

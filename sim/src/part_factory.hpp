// Chooses the verilated build for each part, and owns what the models share.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "part.hpp"
#include "wave_writer.hpp"
#include "weft/sim/network.hpp"

class VerilatedContext;

namespace weft {

// Must outlive the parts that it makes.
class PartFactory {
 public:
  PartFactory(SimOptions options, Instruments instruments);
  ~PartFactory();

  std::unique_ptr<Part> element(Fabric fabric, ElementId id, std::vector<PortSlots> slots,
                                ElementPins& pins);
  std::unique_ptr<Part> node(NodeId id, PortSlots slots, NodePins& pins, const Cycles& now);

  // Whether every part is skipped while it is still.
  bool skips_all() const { return options_.skip_idle && instruments_.injectable.empty(); }

  bool recording() const { return recording_; }

  // These do nothing unless the options name a waveform file.
  void open_wave();
  void record_wave(Cycles time);

  // Ends the waveform. Call it on the thread that destroys the parts, just before it does.
  void close();

  void flip(ElementId element, const StateBit& bit);

 private:
  bool injectable(ElementId element) const;
  VerilatedFstC* fst() const { return wave_ ? wave_->fst() : nullptr; }

  template <typename Model>
  std::unique_ptr<Model> build(const std::string& name);

  template <typename Model>
  std::unique_ptr<Part> element_of(ElementId id, const SwitchSocket& socket);

  template <typename Model>
  std::unique_ptr<Part> crossbar_of(const SwitchSocket& socket);

  SimOptions options_;
  Instruments instruments_;
  std::unique_ptr<VerilatedContext> context_;
  std::optional<WaveWriter> wave_;
  bool recording_ = false;
};

}  // namespace weft

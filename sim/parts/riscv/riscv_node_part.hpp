// Connects a verilated weft_riscv_node to the wires, and records what it reports.
#pragma once

#include <memory>
#include <span>

#include "axi/axi_checker.hpp"
#include "engine/part.hpp"
#include "weft/sim/riscv_node.hpp"

class RiscvNodeModel;

namespace weft {

class RiscvNodePart final : public Part {
 public:
  // Gives `node` its RAM, which must get the firmware before the first cycle.
  RiscvNodePart(const NodeSocket& socket, RiscvNode& node);
  ~RiscvNodePart() override;

  bool tick(const Wires& now, Wires& next) override;
  bool still() const override;
  void present(const Wires& now) override;

 private:
  struct AxiPort {
    const char* name;
    AxiChecker checker;
    bool active = false;
  };

  void apply(const Wires& now);
  void check_axi(AxiPort& port, std::span<const std::uint64_t, 5> channels);
  void record_output(std::uint32_t kind, std::uint32_t value);

  std::unique_ptr<RiscvNodeModel> model_;
  RiscvNode& node_;
  PortSlots slots_;
  NodePins& pins_;
  SkipRule rule_;
  const Cycles& now_;
  AxiPort lite_{"AXI4-Lite", AxiChecker{}};
  AxiPort memory_{"AXI4", AxiChecker{{.boundary = 1024}}};
};

}  // namespace weft

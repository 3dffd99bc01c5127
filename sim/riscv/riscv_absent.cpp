// Takes the place of riscv_bench.cpp in a build without the RISC-V node.
#include "weft/sim/riscv_bench.hpp"

namespace weft {
namespace {

[[noreturn]] void refuse() {
  throw InputError{
      "this build has no RISC-V node: use --cpu native, or run scripts/setup and configure with "
      "-DWEFT_RISCV=ON"};
}

}  // namespace

RiscvMeasurement riscv_latency(const RiscvBench& /*bench*/) { refuse(); }
RiscvMeasurement riscv_bandwidth(const RiscvBench& /*bench*/) { refuse(); }
RiscvMeasurement riscv_exchange(const RiscvBench& /*bench*/) { refuse(); }
RiscvMeasurement riscv_boot(const RiscvBench& /*bench*/) { refuse(); }

}  // namespace weft

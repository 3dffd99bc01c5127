// The faults that `weft mpirun` injects under a program.
#pragma once

#include <string>
#include <vector>

#include "shared/command_line.hpp"
#include "shared/reporting.hpp"
#include "weft/tb/fault.hpp"

namespace weft::cli {

class FaultPlan {
 public:
  FaultPlan(const Arguments& arguments, const Topology& topology);  // throws InputError

  void prepare(MachineOptions& options) const;
  void arm(Machine& machine, std::uint64_t seed);  // just before the run

  // After the run: what the fault manager found, and which faults came too late.
  std::vector<std::string> account(Machine& machine) const;

  Field setting() const;

 private:
  struct Planned {
    Fault fault;
    Cycles time;  // from the start of the run
  };

  std::vector<Planned> faults_;
  Cycles start_{};
};

}  // namespace weft::cli

// One run: alternates between the programs and the clock, and unwinds the programs at its end.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "cluster/adapter_network.hpp"
#include "cluster/processor.hpp"
#include "cluster/scheduled_work.hpp"

namespace weft {

class Scheduler {
 public:
  // The processors have their programs loaded.
  Scheduler(AdapterNetwork& hardware, std::vector<Processor*> processors, ScheduledWork& scheduled,
            const ClusterOptions& options);

  void run();
  void add(Processor& processor);  // from a scheduled action
  bool ending() const { return ending_; }

 private:
  void run_programs();
  void end_programs();
  bool resume_due();
  void advance(bool disturbed, Cycles horizon);
  bool stuck(bool disturbed) const;
  std::optional<Cycles> next_deadline() const;
  Cycles now() const { return network_.now(); }
  [[noreturn]] void give_up(const std::string& why) const;

  AdapterNetwork& hardware_;
  Network& network_;
  std::vector<Processor*> processors_;  // those that have not finished
  ScheduledWork& scheduled_;
  const ClusterOptions& options_;
  bool ending_ = false;
  std::exception_ptr failure_;
};

}  // namespace weft

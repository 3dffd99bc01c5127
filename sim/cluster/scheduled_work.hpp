// What acts on a cluster besides its nodes' programs: scheduled actions, and the service processor.
#pragma once

#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "weft/sim/network.hpp"

namespace weft {

class Fiber;

class ScheduledWork final : private ServiceProcessor {
 public:
  explicit ScheduledWork(Network& network);
  ~ScheduledWork() override;

  void schedule(Cycles time, std::function<void()> action);
  void start_service_processor(std::function<void(ServiceProcessor&)> program,
                               std::size_t stack_bytes);

  // Does what is due before this cycle is clocked, and returns whether anything was.
  bool run_due();

  std::optional<Cycles> next_action() const;
  Cycles next_before(Cycles horizon) const;  // when anything is next due

 private:
  struct ShutDown {};

  std::vector<ServiceReplies> run(const std::vector<ServiceScript>& scripts) override;
  Cycles now() const override { return network_.now(); }
  void pause(Cycles duration) override;

  Network& network_;
  std::multimap<Cycles, std::function<void()>> actions_;
  std::unique_ptr<Fiber> fiber_;
  std::optional<Cycles> wake_;
  bool shutting_down_ = false;
  std::exception_ptr failure_;
};

}  // namespace weft

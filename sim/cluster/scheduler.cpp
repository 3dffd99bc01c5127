#include "cluster/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace weft {
namespace {

constexpr Cycles kNever{std::numeric_limits<std::int64_t>::max()};

// How long a function that does not sleep is given to reach a point where it can be ended.
constexpr Cycles kGraceTime{10'000};

// How long destructors are given to finish with the hardware.
constexpr Cycles kTimeToUnwind{100'000};

Cycles later_by(Cycles time, Cycles duration) { return time + std::min(duration, kNever - time); }

std::string with_nodes(std::string text, const std::vector<WaitingNode>& nodes) {
  for (const WaitingNode& each : nodes) {
    text += fmt::format("\n  node {} {}", each.node.value, each.activity);
  }
  return text;
}

}  // namespace

DeadlockError::DeadlockError(const std::string& cause, std::vector<WaitingNode> nodes)
    : HardwareError{with_nodes(cause, nodes)}, cause_{cause}, nodes_{std::move(nodes)} {}

Scheduler::Scheduler(AdapterNetwork& hardware, std::vector<Processor*> processors,
                     ScheduledWork& scheduled, const ClusterOptions& options)
    : hardware_{hardware},
      network_{hardware.network()},
      processors_{std::move(processors)},
      scheduled_{scheduled},
      options_{options} {}

void Scheduler::add(Processor& processor) {
  processors_.insert(std::ranges::upper_bound(processors_, processor.id(), {}, &Processor::id),
                     &processor);
}

void Scheduler::run() {
  for (const auto stage : {&Scheduler::run_programs, &Scheduler::end_programs}) {
    try {
      (this->*stage)();
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
    }
  }
  if (failure_) std::rethrow_exception(failure_);
}

void Scheduler::run_programs() {
  const Cycles limit = later_by(now(), options_.time_limit.value_or(kNever));
  Cycles horizon = limit;
  Cycles last_progress = now();
  for (;;) {
    const bool acted = scheduled_.run_due();
    const bool ran = resume_due();
    if (failure_) return;
    if (std::ranges::none_of(processors_, &Processor::in_main)) {
      horizon = std::min(horizon, now() + kGraceTime);
      if (now() >= horizon || std::ranges::all_of(processors_, &Processor::asleep)) return;
    } else if (now() >= limit) {
      give_up(fmt::format("the run reached its time limit at cycle {}", now().value));
    }
    if (stuck(ran || acted)) {
      give_up(fmt::format("deadlock at cycle {}: every program waits, and nothing is on its way",
                          now().value));
    }
    if (hardware_.take_memory_written() || ran) last_progress = now();
    if (now() - last_progress > options_.watchdog && !next_deadline()) {
      give_up(fmt::format(
          "stuck at cycle {}: the hardware is busy, but for {} cycles it has woken no program and "
          "written no memory. A full inbound queue that nobody reads, or a dead peer, does that",
          now().value, options_.watchdog.value));
    }
    advance(ran || acted, horizon);
  }
}

void Scheduler::end_programs() {
  ending_ = true;
  const Cycles force_at = now() + kGraceTime;
  const Cycles horizon = now() + kTimeToUnwind;
  for (Processor* processor : processors_) processor->end(force_at);
  for (;;) {
    const bool ran = resume_due();
    if (processors_.empty()) return;
    const bool acted = scheduled_.run_due();
    if (stuck(ran || acted) || now() >= horizon) give_up("a program did not end when its run did");
    advance(ran || acted, now() < force_at ? force_at : horizon);
  }
}

bool Scheduler::resume_due() {
  const Cycles time = now();
  bool ran = false;
  for (Processor* processor : processors_) {
    if (!processor->due(time)) continue;
    ran = true;
    if (auto failure = processor->resume(); failure && !failure_) failure_ = std::move(failure);
  }
  if (ran) std::erase_if(processors_, [](const Processor* one) { return one->finished(); });
  return ran;
}

// `disturbed`: a program has run since the last step, and may have changed a pin.
bool Scheduler::stuck(bool disturbed) const {
  return !disturbed && network_.still() && !next_deadline();
}

void Scheduler::advance(bool disturbed, Cycles horizon) {
  if (disturbed || !network_.idle()) return hardware_.step();
  network_.skip_to(scheduled_.next_before(std::min(next_deadline().value_or(kNever), horizon)));
}

std::optional<Cycles> Scheduler::next_deadline() const {
  std::optional<Cycles> next = scheduled_.next_action();
  for (const Processor* processor : processors_) {
    const auto deadline = processor->deadline();
    if (deadline && (!next || *deadline < *next)) next = deadline;
  }
  return next;
}

void Scheduler::give_up(const std::string& why) const {
  std::vector<WaitingNode> nodes;
  for (const bool main : {true, false}) {
    for (const Processor* processor : processors_) {
      if (processor->in_main() != main) continue;
      if (auto node = processor->describe()) nodes.push_back(std::move(*node));
    }
  }
  throw DeadlockError{why, std::move(nodes)};
}

}  // namespace weft

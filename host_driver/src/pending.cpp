#include "weft/host_driver/pending.hpp"

#include <utility>

#include "engine.hpp"

namespace weft {
namespace {

driver::Task& active_task(const std::shared_ptr<driver::Task>& task) {
  if (task) return *task;
  throw UsageError{"this operation is not active: it was moved, or has been waited for already"};
}

}  // namespace

Waitable::Waitable(std::weak_ptr<driver::Engine> engine, std::shared_ptr<driver::Task> task)
    : engine_{std::move(engine)}, task_{std::move(task)} {}

Waitable& Waitable::operator=(Waitable&& other) noexcept {
  if (this == &other) return *this;
  abandon();
  engine_ = std::move(other.engine_);
  task_ = std::move(other.task_);
  return *this;
}

Waitable::~Waitable() { abandon(); }

void Waitable::abandon() {
  if (const auto engine = engine_.lock(); engine && task_) engine->abandon(*task_);
}

bool Waitable::ready() {
  const driver::Task& task = active_task(task_);
  const auto engine = driver::Engine::of(engine_);
  engine->enter();
  return engine->poll([&] { return engine->is_over(task); });
}

bool Waitable::try_cancel() {
  if (!active_task(task_).may_cancel()) return false;
  *this = {};
  return true;
}

void Waitable::recall() {
  const driver::Task& task = active_task(task_);
  const auto engine = driver::Engine::of(engine_);
  engine->enter();
  engine->sender.recall(task);
}

Message Waitable::finish(Timeout timeout) {
  const driver::Task& task = active_task(task_);
  const auto engine = driver::Engine::of(engine_);
  engine->enter();
  const driver::ActivityScope doing{engine->meter, engine->waiting_for({task_})};
  engine->wait([&] { return engine->is_over(task); }, timeout, [&] { return task.awaited(); });
  const std::shared_ptr<driver::Task> over = std::exchange(task_, nullptr);
  if (over->finished()) return over->collect();
  const std::string action = "waiting for " + over->awaited();
  const NodeId peer = over->awaited_peer();
  over->give_up();
  throw TransferError{action, peer, Outcome::kUnreachable};
}

}  // namespace weft

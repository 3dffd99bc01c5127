// Begins operations for a program that has entered the engine.
#pragma once

#include "engine.hpp"

namespace weft::driver {

// These throw unless `peer` is a member of the partition, and for a destination, is not lost.
void check_peer(Engine& engine, NodeId peer);
void check_destination(Engine& engine, NodeId peer);

std::shared_ptr<SendTask> begin_send(Engine& engine, const Outgoing& message);

template <typename Result>
Pending<Result> launch(const std::shared_ptr<Engine>& engine, std::shared_ptr<Task> task) {
  task->started = engine->device.now();
  const ActivityScope posting{engine->meter, task->activity(engine->traffic) == Activity::kReceiving
                                                 ? Activity::kReceiving
                                                 : Activity::kSending};
  engine->outbox.post();
  return {engine, std::move(task)};
}

Pending<Message> launch_request(const std::shared_ptr<Engine>& engine, const Outgoing& request);

}  // namespace weft::driver

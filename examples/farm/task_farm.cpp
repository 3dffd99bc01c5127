#include "task_farm.hpp"

#include <algorithm>

namespace weft::farm {
namespace {

enum MessageKind { kBlocks, kOrder, kStopped };

Tag tag_of(MessageKind kind, const Library& library) { return {kind, library.context}; }

UsageError refusal(NodeId task, const std::string& why) {
  return UsageError{"task " + std::to_string(task.value) + " " + why};
}

}  // namespace

SatelliteProgram Subtask::program(const Library& library) {
  return [&library](Node& node, std::uint32_t parent) {
    Subtask{node, NodeId{static_cast<int>(parent)}, library}.serve();
  };
}

Subtask::Subtask(Node& node, NodeId parent, const Library& library)
    : node_{node}, parent_{parent}, library_{library} {
  std::vector<RegionHandle> handles;
  for (const auto& [name, bytes] : library.blocks) {
    handles.push_back(blocks_.emplace(name, node.register_memory(bytes)).first->second.handle());
  }
  node.send(parent, tag_of(kBlocks, library), bytes_of(handles));
}

// Runs the subroutines that the parent names, until Farm::end() resets the node.
void Subtask::serve() {
  for (;;) {
    library_.subroutines.at(node_.receive(parent_, tag_of(kOrder, library_)).text())(*this);
    node_.send(parent_, tag_of(kStopped, library_), bytes_of(TaskState::kIdle));
  }
}

void Subtask::rendezvous() {
  node_.send(parent_, tag_of(kStopped, library_), bytes_of(TaskState::kAtRendezvous));
  node_.receive(parent_, tag_of(kOrder, library_));
}

Farm::Farm(Node& node, const Library& library, std::vector<NodeId> satellites)
    : node_{node}, library_{library}, free_{satellites.begin(), satellites.end()} {}

NodeId Farm::create() {
  if (free_.empty()) throw LimitError{"every satellite has a task; end one first"};
  const NodeId task = free_.front();
  node_.signal(task, Signal::kStart, node_.id().value);
  free_.pop_front();
  const auto handles =
      values_of<RegionHandle>(node_.receive(task, tag_of(kBlocks, library_)).bytes);
  Task& created = tasks_[task];
  for (const auto& [name, bytes] : library_.blocks) {
    created.blocks.emplace(name, handles.at(created.blocks.size()));
  }
  return task;
}

void Farm::end(NodeId task) {
  stopped(task);
  node_.signal(task, Signal::kReset);
  tasks_.erase(task);
  std::erase(unreported_, task);
  free_.push_back(task);
}

void Farm::schedule(NodeId task, const std::string& subroutine) {
  if (!library_.subroutines.contains(subroutine)) {
    throw refusal(task, "has no subroutine " + subroutine);
  }
  start(task, TaskState::kIdle, subroutine);
}

void Farm::resume(NodeId task) { start(task, TaskState::kAtRendezvous, ""); }

void Farm::start(NodeId task, TaskState from, const std::string& order) {
  TaskState& state = stopped(task).state;
  if (state != from) {
    throw refusal(task, state == TaskState::kIdle ? "is not at a rendezvous" : "awaits resume()");
  }
  node_.send(task, tag_of(kOrder, library_), bytes_of(order));
  state = TaskState::kRunning;
  std::erase(unreported_, task);
}

TaskState Farm::query(NodeId task) {
  const TaskState& state = find(task).state;
  if (state == TaskState::kRunning && node_.try_probe(task, tag_of(kStopped, library_))) {
    receive_stop(task);
  }
  return state;
}

TaskState Farm::wait(NodeId task) {
  if (find(task).state == TaskState::kRunning) receive_stop(task);
  std::erase(unreported_, task);
  return find(task).state;
}

NodeId Farm::wait_any() {
  const auto is_running = [](const auto& each) { return each.second.state == TaskState::kRunning; };
  if (unreported_.empty()) {
    if (std::ranges::none_of(tasks_, is_running)) throw UsageError{"there is no task to wait for"};
    receive_stop(kAnyNode);
  }
  const NodeId task = unreported_.front();
  unreported_.pop_front();
  return task;
}

void Farm::wait_all() {
  for (const auto& [task, state] : tasks_) wait(task);
}

void Farm::copy_in(NodeId task, const std::string& block, ByteView bytes, std::size_t offset) {
  node_.put(handle_of(task, block), offset, bytes);
}

void Farm::copy_out(NodeId task, const std::string& block, WritableBytes bytes,
                    std::size_t offset) {
  node_.get({{handle_of(task, block), offset, bytes}});
}

Farm::Task& Farm::find(NodeId task) {
  if (!tasks_.contains(task)) throw refusal(task, "does not exist");
  return tasks_.at(task);
}

Farm::Task& Farm::stopped(NodeId task) {
  if (query(task) == TaskState::kRunning) throw refusal(task, "is running; wait for it first");
  return find(task);
}

RegionHandle Farm::handle_of(NodeId task, const std::string& block) {
  if (!library_.blocks.contains(block)) throw refusal(task, "has no block " + block);
  return stopped(task).blocks.at(block);
}

void Farm::receive_stop(NodeId task) {
  const Message message = node_.receive(task, tag_of(kStopped, library_));
  find(message.source).state = message.as<TaskState>();
  unreported_.push_back(message.source);
}

}  // namespace weft::farm

// A task library after the Compute Server Library of IBM's PPCS. A main task runs named subroutines
// in subtasks, one on each satellite, and copies their named blocks of memory in and out.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "weft/host_driver/node.hpp"

namespace weft::farm {

class Subtask;

// What the main task and its subtasks share, like a FORTRAN library that is linked with both.
struct Library {
  std::map<std::string, std::size_t> blocks;  // their sizes; at most kMaxRegions of them
  std::map<std::string, std::function<void(Subtask&)>> subroutines;
  Context context{1};  // of the farm's messages
};

// What a subroutine is given.
class Subtask {
 public:
  // For on_start(), on every satellite. `library` must outlast it.
  static SatelliteProgram program(const Library& library);

  Node& node() { return node_; }
  Region& block(const std::string& name) { return blocks_.at(name); }  // zeros in a new task
  void rendezvous();  // waits until the main task calls resume()

 private:
  Subtask(Node& node, NodeId parent, const Library& library);
  [[noreturn]] void serve();

  Node& node_;
  NodeId parent_;
  const Library& library_;
  std::map<std::string, Region> blocks_;
};

enum class TaskState { kIdle, kRunning, kAtRendezvous };

// The main task's side, in the partition of the whole machine. A task is named by its node. A call
// that does not suit the task's state throws UsageError.
class Farm {
 public:
  Farm(Node& node, const Library& library, std::vector<NodeId> satellites);

  int free_satellites() const { return static_cast<int>(free_.size()); }
  NodeId create();  // throws LimitError if none is free
  void end(NodeId task);

  void schedule(NodeId task, const std::string& subroutine);
  void resume(NodeId task);
  TaskState query(NodeId task);

  // These wait until tasks have finished, or are at a rendezvous.
  TaskState wait(NodeId task);
  NodeId wait_any();  // the first to stop that no wait has reported
  void wait_all();

  // By DMA, and only while the task is not running.
  void copy_in(NodeId task, const std::string& block, ByteView bytes, std::size_t offset = 0);
  void copy_out(NodeId task, const std::string& block, WritableBytes bytes, std::size_t offset = 0);

 private:
  struct Task {
    TaskState state = TaskState::kIdle;
    std::map<std::string, RegionHandle> blocks{};
  };

  Task& find(NodeId task);
  Task& stopped(NodeId task);
  RegionHandle handle_of(NodeId task, const std::string& block);
  void start(NodeId task, TaskState from, const std::string& order);
  void receive_stop(NodeId task);

  Node& node_;
  const Library& library_;
  std::deque<NodeId> free_;
  std::map<NodeId, Task> tasks_;
  std::deque<NodeId> unreported_;
};

}  // namespace weft::farm

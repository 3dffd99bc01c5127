// One node's driver: its parts, and the progress engine that serves them while the program waits.
#pragma once

#include <deque>
#include <functional>
#include <set>

#include "inbox.hpp"
#include "membership.hpp"
#include "meter.hpp"
#include "program_control.hpp"
#include "remote_memory.hpp"
#include "traffic.hpp"
#include "weft/firmware/system.hpp"

namespace weft::driver {

using Condition = std::function<bool()>;
using Description = std::function<std::string()>;  // of what is awaited

class Engine : public std::enable_shared_from_this<Engine> {
 public:
  Engine(Device& its_device, NodeId id, const Topology& topology, const Routes& routes,
         std::uint64_t seed, std::optional<Cycles> reset_at);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // Throws UsageError if the node is gone.
  static std::shared_ptr<Engine> of(const std::weak_ptr<Engine>& handle);

  NodeId id() { return NodeId{static_cast<int>(system.partition().number())}; }
  int size() { return static_cast<int>(system.partition().size()); }
  NodeId real_id() const { return NodeId{static_cast<int>(system.setup().number)}; }
  int machine_size() const { return static_cast<int>(system.setup().nodes); }

  DeviceBus bus(Privilege privilege) { return {&device, privilege, &sleeper_}; }

  // Destructors neither wait nor throw: they leave their work for enter(), with which every call
  // that takes time begins.
  void defer(std::function<void()> work) { deferred_.push_back(std::move(work)); }
  void abandon(Task& task);
  void enter();

  std::optional<Cycles> deadline_after(Timeout timeout) const;
  void check_may_wait() const;

  // Whether the task has finished, or never will because its peer is lost.
  bool is_over(const Task& task) const {
    return task.finished() || membership.lost_since(task.awaited_peer(), task.started);
  }

  // The activity of a program that waits for any of these tasks.
  Meter::Rule waiting_for(std::vector<std::shared_ptr<const Task>> tasks) const;

  // Serves until `done`. Throws TimeoutError.
  void wait(const Condition& done, Timeout timeout, const Description& awaited);
  // Serves what has arrived, without blocking, and returns `done()`.
  bool poll(const Condition& done);
  void compute(Cycles cycles);
  // Like enter(), but also serves once, so that a program that spins on its memory makes progress.
  void enter_to_load();
  // The program's own memory accesses. load() calls enter(); the caller of store() must have.
  Bytes load(Address address, std::size_t bytes);
  void store(Address address, ByteView bytes);

  void run(const std::function<void()>& program, bool satellite);
  [[noreturn]] void serve(Node& node);

  Device& device;
  Memory memory;
  Meter meter;

 private:
  const DeviceBus::Sleep sleeper_;
  const Block rings_;
  const Block system_area_;
  UserMailbox mailbox_;

 public:
  Incarnations incarnations;
  Obligations obligations;
  Outbox outbox;
  Traffic traffic{outbox, incarnations};
  Sender sender;
  Inbox inbox;
  RemoteMemory remote_memory;
  ProgramControl control;
  firmware::System<DeviceBus, ProgramControl> system;
  Membership membership{device, system, control};

  // Throws if the collective that the program is in can no longer end.
  std::function<void()> check_collective;
  std::set<NodeId> group_members;    // the program's groups' members, to notify on a reset
  std::string_view collective;       // the name of the collective under way, if any
  std::string order_awaited;         // describes the order that the firmware is waiting for
  std::vector<Block> order_buffers;  // held while the system channel may still use them
  std::set<NodeId> allocated;        // the nodes in partitions that this node hosts

 private:
  // Which events on the user channel may interrupt the program.
  enum class Listen { kNothing, kCompletions, kEverything };

  void write_routes(const Routes& routes, std::uint64_t seed);
  void open_channel();

  // restart.cpp
  void announce_reset(Cycles reset_at);
  void restart_channel(std::optional<std::uint32_t> new_partition_size);
  void renew_offers();
  void handle_restarts();
  void take_known_entries();

  Listen listen_in_wait() const;
  Listen listen_in_work() const;
  std::optional<Cycles> next_due(Listen listen) const;  // of the driver's own timers
  bool sleep(std::optional<Cycles> deadline, Listen listen, const Description& awaited);
  void sleep_in_order(firmware::Time deadline);
  bool serve_arrived(const Condition& done);  // stops early once `done`, and returns that
  void step(Listen listen);
  std::uint32_t serve_system();
  void handle_signals();
  void flush();
  void take(const firmware::Inbound& entry);
  void release_entries();

  std::deque<std::function<void()>> deferred_;
  Listen listening_ = Listen::kNothing;
  bool owes_release_ = false;
  bool waiting_ = false;
};

}  // namespace weft::driver

// A network whose nodes are verilated adapters, each with a memory and a processor that runs
// blocking C++. docs/simulation.md is its manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "weft/host_driver/device.hpp"
#include "weft/sim/bus_timing.hpp"
#include "weft/sim/network.hpp"
#include "weft/sim/node_memory.hpp"

namespace weft {

class NodeBus;
struct NodeSocket;

struct ClusterOptions {
  SimOptions network{};
  BusTiming bus{};
  std::uint32_t memory_bytes = 64U << 20U;  // of each node: a multiple of 4
  std::size_t stack_bytes = 1U << 20U;      // of each program

  // For how long the hardware may stay busy while every program waits with no deadline, none is
  // woken and no memory is written. An adapter needs 4.2 million to give up on a silent peer.
  Cycles watchdog{5'000'000};
  std::optional<Cycles> time_limit{};  // of each run, for programs that might poll for ever

  Instruments instruments{};
  // For Weft's own nodes: gives a node's part, or null for the usual adapter.
  std::function<std::unique_ptr<Part>(const NodeSocket&, NodeBus&)> make_node{};
};

// What one node does in a run: `main`, then `background`. Either may be empty.
struct NodeProgram {
  NodeId node;
  std::function<void(Device&)> main{};
  // Goes on until every `main` has returned, and every background function sleeps in
  // wait_for_interrupt(). That call then throws RunEnded.
  std::function<void(Device&)> background{};
};

// Unwinds a function that its run no longer needs. It is not a std::exception: let it pass.
// Destructors may still use the Device meanwhile.
struct RunEnded {};

// What one node was doing when its run could not finish.
struct WaitingNode {
  NodeId node;
  std::string activity;    // such as "waits for a message from node 3"
  std::string unreceived;  // the part of that which tells of messages it has not received, if any
};

// A run cannot finish. The message gives the cause, and then a line for each node that waits.
class DeadlockError : public HardwareError {
 public:
  using HardwareError::HardwareError;
  DeadlockError(const std::string& cause, std::vector<WaitingNode> nodes);

  const std::string& cause() const { return cause_; }
  const std::vector<WaitingNode>& nodes() const { return nodes_; }

 private:
  std::string cause_ = what();
  std::vector<WaitingNode> nodes_;
};

class Cluster {
 public:
  // Starts the network, and waits until the adapters have cleared their tables. That done, it is
  // cycle 0, and every register has its reset value.
  Cluster(const Topology& topology, const Routes& routes, ClusterOptions options = {});
  ~Cluster();

  const Topology& topology() const;
  Cycles now() const;

  // Runs the programs side by side, at most one a node; those due in the same cycle go in the order
  // of their nodes. Time, memory and hardware carry on from the last run. Once every function has
  // been unwound, it throws the first exception that left one, or DeadlockError, or HardwareError
  // for a broken AXI rule.
  void run(std::vector<NodeProgram> programs);
  void run(const std::vector<NodeId>& nodes, const std::function<void(NodeId, Device&)>& main);

  // Clock the hardware with no programs, for at most `limit` cycles. They return whether `done`
  // came true, or the hardware came to rest. `done` is not asked about cycles that are skipped.
  bool run_until(const std::function<bool()>& done, Cycles limit);
  bool settle(Cycles limit);

  // The Device that the node's programs are given. It lasts as long as the cluster, and only those
  // programs may make the calls that take time.
  Device& device(NodeId node);

  // The rest take no time, and may be called from a program, from a probe or between runs.

  NodeMemory& memory(NodeId node);

  // The end of the cycle in which the adapter last wrote the node's memory.
  std::optional<Cycles> last_write(NodeId node) const;

  // Makes the node's wait_for_interrupt() return early, or else its next one, so that its program
  // looks again at something outside the network.
  void wake(NodeId node);

  // Resets the adapter and its buses for the next few cycles. Memory is kept. A register access
  // that is under way throws BusError.
  void reset_adapter(NodeId node);

  // Holds the node in reset, and ends its program as the end of a run would. It runs no program
  // until revive(), which releases the reset and starts `program`, if there is a run to start it
  // in.
  void kill(NodeId node);
  void revive(NodeProgram program);
  bool dead(NodeId node) const;

  // Calls `action` just before cycle `time` is clocked, or as soon after as the cluster is running.
  void at(Cycles time, std::function<void()> action);

  // Starts the service processor, of which there is one. It runs `program` whenever the cluster is
  // clocked, for as long as the cluster lasts, and does not keep a run from ending.
  void attend(std::function<void(ServiceProcessor&)> program);

  Network& network();  // to break links or watch wires; not to clock it

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weft

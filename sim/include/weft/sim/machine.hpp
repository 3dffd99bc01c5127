// A simulated machine that runs a program on each node. docs/driver.md is its manual.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <vector>

#include "weft/host_driver/fault_manager.hpp"
#include "weft/host_driver/node.hpp"
#include "weft/sim/cluster.hpp"
#include "weft/sim/profile.hpp"

namespace weft {

enum class Cpu {
  kNative,  // runs C++ programs, and counts the cycles of its bus accesses
  kRiscv,   // runs RV32 images, and counts every instruction
};

struct MachineOptions {
  ClusterOptions cluster{};           // memory, bus timing, limits and waveform
  Routing routing = Routing::kFixed;  // or kRandom, for which `seed` draws one route a pair
  std::uint64_t seed = 1;

  Cpu cpu = Cpu::kNative;
  std::vector<NodeId> hosts{NodeId{0}};  // these are native whatever `cpu` is

  std::optional<FaultManagerOptions> fault_manager{};  // there is none unless this is set

  bool profile = false;  // record each run for profile(), which changes no cycle

  std::optional<Routes> routes{};  // in place of `routing`; on routers they must be ordered
};

// An exception left a node's program. std::rethrow_if_nested() throws the original.
class ProgramError : public std::runtime_error, public std::nested_exception {
 public:
  ProgramError(NodeId node, const std::string& what);

  NodeId node() const { return node_; }  // a real number

 private:
  NodeId node_;
};

class Machine {
 public:
  // Starts every node, in one partition whose numbers are the real ones. Throws InputError.
  explicit Machine(const Topology& topology, MachineOptions options = {});
  Machine(Machine&&) noexcept;
  Machine& operator=(Machine&&) noexcept;
  ~Machine();

  // Runs the program on these nodes, or on every native one, while the rest serve. Time, memory and
  // unreceived messages carry over to the next run, unless this one throws ProgramError or
  // DeadlockError: then the next starts with a fresh machine.
  void run(const std::vector<NodeId>& nodes, const Program& program);
  void run(std::initializer_list<int> nodes, const Program& program);
  void run(const Program& program);

  // What each native node runs when a host starts it.
  void on_start(const SatelliteProgram& program);

  // The node stops, and its program with it, until restart() starts it afresh with `program`, if
  // any. Both may be called from a program, from Cluster::at() or between runs.
  void kill(NodeId node);
  void restart(NodeId node, const Program& program = {});

  FaultManager& fault_manager();  // throws UsageError if there is none

  // Of the last run, even one that threw, or of this one so far. Throws UsageError unless
  // MachineOptions::profile is set.
  Profile profile() const;
  Profile::Times times(NodeId node) const;  // a native node's part of that, which costs little

  const Topology& topology() const;
  Cycles now() const;
  Cluster& cluster();  // to look at memory, or break something

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weft

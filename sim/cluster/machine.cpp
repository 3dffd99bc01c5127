#include "weft/sim/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "cluster/known_node.hpp"
#include "cluster/routes_in_order.hpp"
#include "fabric/switch_kind.hpp"
#include "host_driver/link_news.hpp"
#include "record/profiler.hpp"
#include "record/recorder.hpp"
#include "record/transfer_tap.hpp"
#include "weft/sim/riscv_cluster.hpp"

namespace weft {
namespace {

template <typename Work>
void as_program_error(NodeId node, Work work) {
  try {
    work();
  } catch (const std::exception& error) {
    throw ProgramError{node, error.what()};
  }
}

}  // namespace

ProgramError::ProgramError(NodeId node, const std::string& what)
    : std::runtime_error{fmt::format("node {}: {}", node.value, what)}, node_{node} {}

struct Machine::State {
  State(const Topology& its_topology, MachineOptions its_options)
      : topology{its_topology},
        options{std::move(its_options)},
        routes{options.routes ? *options.routes : routes_in_order(topology, options.routing)} {
    if (options.fault_manager) require_faults(topology);
    for (const NodeId host : options.hosts) known_node(topology, host);
    for (NodeId id; id.value < topology.nodes(); ++id.value) {
      if (options.cpu == Cpu::kNative || std::ranges::count(options.hosts, id) > 0) {
        native.push_back(id);
      }
    }
  }

  ClusterOptions start_observers() {
    if (options.profile) profiler = std::make_unique<Profiler>(topology, native);
    transfer_tap = std::make_unique<TransferTap>(topology, nodes);
    ClusterOptions watched = options.cluster;
    watched.instruments.probe = [this](const Network& network) {
      transfer_tap->watch(network);
      if (profiler) profiler->watch(network);
      if (options.cluster.instruments.probe) options.cluster.instruments.probe(network);
    };
    return watched;
  }

  void make_cluster() {
    check_riscv_nodes = [] {};
    cluster.reset();  // first, since both would write the same waveform
    ClusterOptions chosen = observed() ? start_observers() : options.cluster;
    // A crossbar's size sets how long it takes to restart and to count errors. A recovery must take
    // the same cycles when it is replayed with a waveform, for which only the largest is built.
    chosen.instruments.largest_crossbar |= options.fault_manager.has_value();
    if (options.cpu == Cpu::kNative) {
      cluster = std::make_shared<Cluster>(topology, routes, chosen);
      return;
    }
#ifdef WEFT_HAS_RISCV
    const auto mixed = std::make_shared<RiscvCluster>(
        topology, routes, RiscvOptions{.cluster = chosen, .native = native, .hosts = {}});
    cluster = {mixed, &mixed->cluster()};
    check_riscv_nodes = [mixed] { mixed->check(); };
#else
    throw InputError{"this build has no RISC-V node: configure it with -DWEFT_RISCV=ON"};
#endif
  }

  void start() {
    nodes.clear();
    make_cluster();
    killed_at.clear();
    try {
      cluster->run(native, [this](NodeId id, Device& device) { boot(id, device); });
    } catch (const LimitError& error) {
      throw InputError{error.what()};
    }
    failed = false;
    if (!options.fault_manager) return;
    FaultManagerOptions chosen = *options.fault_manager;
    chosen.nodes_start_fixed = !options.routes && options.routing == Routing::kFixed;
    manager = std::make_shared<FaultManager>(topology, chosen);
    cluster->attend([held = manager](ServiceProcessor& processor) { held->run(processor); });
  }

  void boot(NodeId id, Device& device) {
    std::optional<Cycles> reset_at;
    if (killed_at.contains(id)) reset_at = killed_at.at(id);
    nodes[id] = std::make_unique<Node>(device, id, topology, routes, options.seed, reset_at);
    nodes[id]->on_start(satellite_program);
    killed_at.erase(id);
    if (!observed()) return;
    driver::LinkNews{*nodes[id]}.begin();
    nodes[id]->on_activity([this, id, &device](Activity activity) {
      if (profiler) profiler->on_activity(id, activity, device.now());
      if (recorder()) recorder()->on_activity(id, activity, device.now());
    });
  }

  const Profiler& required_profiler() const {
    if (profiler) return *profiler;
    throw UsageError{"this machine records no profile: set MachineOptions::profile"};
  }

  Recorder* recorder() const { return options.cluster.network.recorder.get(); }
  bool observed() const { return options.profile || recorder() != nullptr; }

  void begin_watching() const {
    if (profiler) profiler->begin(cluster->now());
    if (recorder()) recorder()->begin_programs(native, cluster->now());
  }

  void end_watching() const {
    if (profiler) profiler->end(cluster->now());
    if (!recorder() || !manager) return;
    for (const Incident& incident : manager->incidents()) recorder()->on_incident(incident);
  }

  // The node runs `program`, if there is one, and then serves.
  NodeProgram program_for(NodeId id, Program program) {
    NodeProgram result{id};
    if (!std::ranges::binary_search(native, id)) return result;
    if (program || killed_at.contains(id)) {
      result.main = [this, id, program = std::move(program)](Device& device) {
        as_program_error(id, [&] {
          if (killed_at.contains(id)) boot(id, device);
          if (program) nodes[id]->run(program);
        });
      };
    }
    result.background = [this, id](Device&) { as_program_error(id, [&] { nodes[id]->serve(); }); };
    return result;
  }

  const Topology topology;
  const MachineOptions options;
  const Routes routes;
  std::vector<NodeId> native;
  SatelliteProgram satellite_program;
  std::unique_ptr<Profiler> profiler;
  std::unique_ptr<TransferTap> transfer_tap;
  std::shared_ptr<Cluster> cluster;
  std::function<void()> check_riscv_nodes;
  std::map<NodeId, std::unique_ptr<Node>> nodes;
  std::map<NodeId, Cycles> killed_at;  // nodes whose driver has yet to start again
  std::shared_ptr<FaultManager> manager;
  bool running = false;
  bool failed = false;
};

Machine::Machine(const Topology& topology, MachineOptions options)
    : state_{std::make_unique<State>(topology, std::move(options))} {
  state_->start();
}

Machine::Machine(Machine&&) noexcept = default;
Machine& Machine::operator=(Machine&&) noexcept = default;
Machine::~Machine() = default;

void Machine::run(const std::vector<NodeId>& nodes, const Program& program) {
  if (state_->running) throw UsageError{"a program may not call run() on its own machine"};
  if (!program) throw InputError{"run() needs a program"};
  std::set<NodeId> chosen;
  for (const NodeId id : nodes) {
    if (!chosen.insert(known_node(state_->topology, id)).second)
      throw InputError{fmt::format("node {} is given twice", id.value)};
    if (std::ranges::binary_search(state_->native, id)) continue;
    throw InputError{fmt::format(
        "node {} is a RISC-V node: load it through a Partition, or list it in hosts", id.value)};
  }
  if (state_->failed) state_->start();

  std::vector<NodeProgram> programs;
  programs.reserve(state_->native.size());
  for (const NodeId id : state_->native) {
    programs.push_back(
        state_->program_for(id, chosen.contains(id) ? Program{std::cref(program)} : Program{}));
  }
  state_->running = state_->failed = true;
  state_->begin_watching();
  std::exception_ptr failure;
  try {
    state_->cluster->run(std::move(programs));
  } catch (...) {
    failure = std::current_exception();
  }
  state_->running = false;
  state_->end_watching();
  state_->check_riscv_nodes();  // first, since a fault there would explain the failure
  if (failure) std::rethrow_exception(failure);
  state_->failed = false;
}

void Machine::run(std::initializer_list<int> nodes, const Program& program) {
  std::vector<NodeId> ids;
  for (const int node : nodes) ids.push_back(NodeId{node});
  run(ids, program);
}

void Machine::run(const Program& program) { run(state_->native, program); }

void Machine::on_start(const SatelliteProgram& program) {
  state_->satellite_program = program;
  for (const auto& [id, node] : state_->nodes) node->on_start(program);
}

void Machine::kill(NodeId node) {
  state_->cluster->kill(node);
  state_->killed_at.emplace(node, now());
}

void Machine::restart(NodeId node, const Program& program) {
  state_->cluster->revive(state_->program_for(node, program));
}

FaultManager& Machine::fault_manager() {
  if (state_->manager) return *state_->manager;
  throw UsageError{"this machine has no fault manager: set MachineOptions::fault_manager"};
}

Profile Machine::profile() const { return state_->required_profiler().profile(now()); }

Profile::Times Machine::times(NodeId node) const {
  return state_->required_profiler().times(known_node(state_->topology, node), now());
}

const Topology& Machine::topology() const { return state_->topology; }
Cycles Machine::now() const { return state_->cluster->now(); }
Cluster& Machine::cluster() { return *state_->cluster; }

}  // namespace weft

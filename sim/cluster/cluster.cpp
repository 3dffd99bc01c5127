#include "weft/sim/cluster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "cluster/adapter_network.hpp"
#include "cluster/known_node.hpp"
#include "cluster/processor.hpp"
#include "cluster/scheduled_work.hpp"
#include "cluster/scheduler.hpp"

namespace weft {
namespace {

class NodeMemoryPort final : public MemoryPort {
 public:
  explicit NodeMemoryPort(std::uint32_t bytes) : memory{bytes} {}

  Reply read(std::uint32_t address, std::span<std::byte> bytes) override {
    const AxiResponse response = response_for(address, bytes.size());
    if (response == AxiResponse::kOkay) memory.read(address, bytes);
    return {response};
  }

  Reply write(std::uint32_t address, std::span<std::byte> bytes) override {
    const AxiResponse response = response_for(address, bytes.size());
    if (response == AxiResponse::kOkay) memory.write(address, bytes);
    return {response};
  }

  NodeMemory memory;

 private:
  AxiResponse response_for(Address address, std::uint32_t bytes) const {
    if (!memory.holds(address, bytes)) return AxiResponse::kDecodeError;
    return memory.fails({address, bytes}) ? AxiResponse::kSlaveError : AxiResponse::kOkay;
  }
};

ClusterOptions checked(ClusterOptions options) {
  constexpr std::size_t kSmallestStack = 64U << 10U;
  if (options.memory_bytes == 0 || options.memory_bytes % kWordBytes != 0) {
    throw InputError{
        fmt::format("a memory of {} bytes is not a positive multiple of 4", options.memory_bytes)};
  }
  if (options.stack_bytes < kSmallestStack) {
    throw InputError{fmt::format("a program's stack needs at least {} bytes", kSmallestStack)};
  }
  if (options.watchdog.value < 1 || options.time_limit.value_or(Cycles{1}).value < 1) {
    throw InputError{"the watchdog and the time limit must each be at least 1 cycle"};
  }
  return options;
}

}  // namespace

struct Cluster::State {
  State(const Topology& topology, const Routes& routes, ClusterOptions chosen)
      : options{checked(std::move(chosen))},
        ports(topology.nodes(), NodeMemoryPort{options.memory_bytes}),
        hardware{topology,
                 routes,
                 options.network,
                 options.bus,
                 [this](NodeId node) -> MemoryPort& { return ports[node.value]; },
                 options.instruments,
                 options.make_node},
        scheduled{hardware.network()} {
    for (NodeId node; node.value < topology.nodes(); ++node.value) {
      processors.emplace_back(node, hardware.network(), hardware.bus(node),
                              ports[node.value].memory);
    }
  }

  NodeId known(NodeId node) const { return known_node(hardware.network().topology(), node); }

  // Marks the cluster as being clocked, and leaves no program loaded.
  class Running {
   public:
    explicit Running(State& state) : state_{state} {
      if (std::exchange(state_.running, true)) throw std::logic_error{"the cluster is running"};
    }
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() {
      for (Processor& processor : state_.processors) processor.unload();
      state_.running = false;
      state_.scheduler = nullptr;
    }

   private:
    State& state_;
  };

  ClusterOptions options;
  std::vector<NodeMemoryPort> ports;
  AdapterNetwork hardware;
  std::deque<Processor> processors;
  ScheduledWork scheduled;
  Scheduler* scheduler = nullptr;  // of the run under way
  bool running = false;
};

Cluster::Cluster(const Topology& topology, const Routes& routes, ClusterOptions options)
    : state_{std::make_unique<State>(topology, routes, std::move(options))} {}

Cluster::~Cluster() = default;

const Topology& Cluster::topology() const { return state_->hardware.network().topology(); }
Cycles Cluster::now() const { return state_->hardware.network().now(); }
Network& Cluster::network() { return state_->hardware.network(); }

void Cluster::run(std::vector<NodeProgram> programs) {
  const State::Running running{*state_};
  for (NodeProgram& program : programs) {
    Processor& processor = state_->processors[state_->known(program.node).value];
    if (dead(program.node)) continue;
    if (!processor.finished()) {
      throw InputError{fmt::format("node {} was given two programs", program.node.value)};
    }
    processor.load(std::move(program), state_->options.stack_bytes);
  }
  std::vector<Processor*> loaded;
  for (Processor& processor : state_->processors) {
    if (!processor.finished()) loaded.push_back(&processor);
  }
  Scheduler scheduler{state_->hardware, std::move(loaded), state_->scheduled, state_->options};
  state_->scheduler = &scheduler;
  scheduler.run();
}

void Cluster::run(const std::vector<NodeId>& nodes,
                  const std::function<void(NodeId, Device&)>& main) {
  std::vector<NodeProgram> programs;
  programs.reserve(nodes.size());
  for (const NodeId node : nodes) {
    programs.push_back({node, [&main, node](Device& device) { main(node, device); }});
  }
  run(std::move(programs));
}

bool Cluster::run_until(const std::function<bool()>& done, Cycles limit) {
  const State::Running running{*state_};
  const Cycles start = now();
  while (!done()) {
    if (now() - start >= limit) return false;
    // The first step shows whether a pin has changed since the last.
    if (!state_->scheduled.run_due() && now() > start && network().idle()) {
      network().skip_to(state_->scheduled.next_before(start + limit));
    } else {
      state_->hardware.step();
    }
  }
  return true;
}

bool Cluster::settle(Cycles limit) {
  const Cycles start = now();
  return run_until([&] { return now() > start && network().still(); }, limit);
}

Device& Cluster::device(NodeId node) { return state_->processors[state_->known(node).value]; }

void Cluster::wake(NodeId node) { state_->processors[state_->known(node).value].wake(); }

NodeMemory& Cluster::memory(NodeId node) { return state_->ports[state_->known(node).value].memory; }

std::optional<Cycles> Cluster::last_write(NodeId node) const {
  return state_->hardware.bus(state_->known(node)).last_write();
}

void Cluster::kill(NodeId node) {
  network().pins(state_->known(node)).reset = true;
  Processor& processor = state_->processors[node.value];
  if (!processor.finished()) processor.end(now());
}

bool Cluster::dead(NodeId node) const {
  return state_->hardware.network().pins(state_->known(node)).reset;
}

void Cluster::revive(NodeProgram program) {
  const NodeId node = program.node;
  if (!dead(node)) throw InputError{fmt::format("node {} has not been killed", node.value)};
  // A reset lasts for a few cycles at least, in which the old program unwinds.
  constexpr Cycles kShortestReset{4};
  at(now() + kShortestReset, [this, node, program = std::move(program)] {
    Processor& processor = state_->processors[node.value];
    if (!dead(node)) return;
    if (!processor.finished()) return revive(program);
    network().pins(node).reset = false;
    if (!state_->scheduler || state_->scheduler->ending()) return;
    processor.unload();
    processor.load(program, state_->options.stack_bytes);
    state_->scheduler->add(processor);
  });
}

void Cluster::at(Cycles time, std::function<void()> action) {
  state_->scheduled.schedule(time, std::move(action));
}

void Cluster::attend(std::function<void(ServiceProcessor&)> program) {
  state_->scheduled.start_service_processor(std::move(program), state_->options.stack_bytes);
}

void Cluster::reset_adapter(NodeId node) {
  NodeBus& bus = state_->hardware.bus(state_->known(node));
  if (!bus.has_adapter) {
    throw InputError{fmt::format("node {} is not native: use its reset pin", node.value)};
  }
  bus.pulse_reset();
}

}  // namespace weft

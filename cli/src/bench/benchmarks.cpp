#include "bench/benchmarks.hpp"

#include <algorithm>
#include <random>

#include "weft/sim/riscv_bench.hpp"

namespace weft::cli {
namespace {

constexpr Tag kBenchTag{1};

// No byte is zero, so that a byte which has arrived differs from fresh memory.
Bytes payload(std::uint32_t bytes, std::uint64_t seed, int which) {
  std::mt19937_64 random{seed * 4 + which};
  Bytes data(bytes);
  for (std::byte& byte : data) byte = std::byte(1 + random() % 255);
  return data;
}

// Times the second of two round trips, since the first request to a peer also opens a stream.
Measurement measure_latency(const BenchSetup& setup, std::uint32_t bytes) {
  const NodePair pair = setup.pair;
  Measurement result{bytes, 0, true};
  Machine{setup.topology, setup.options}.run({pair.from, pair.to}, [&](Node& node) {
    for (int trip = 0; trip < 2; ++trip) {
      if (node.id() == pair.to) {
        node.send(pair.from, kBenchTag, node.receive(pair.from, kBenchTag).bytes);
        continue;
      }
      const Bytes sent = payload(bytes, setup.options.seed, trip);
      const Cycles start = node.now();
      node.send(pair.to, kBenchTag, sent);
      result.verified &= node.receive(pair.to, kBenchTag).bytes == sent;
      result.cycles = static_cast<double>((node.now() - start).value) / 2;
    }
  });
  return result;
}

// One message, or two that cross. All programs of a run begin in the same cycle.
Measurement measure_transfer(const BenchSetup& setup, std::uint32_t bytes) {
  const NodePair pair = setup.pair;
  const auto peer_of = [&](NodeId id) { return id == pair.from ? pair.to : pair.from; };
  const auto sends = [&](NodeId id) {
    return id == pair.from || setup.benchmark == Benchmark::kExchange;
  };
  const auto sent_by = [&](NodeId id) { return payload(bytes, setup.options.seed, id == pair.to); };

  Machine machine{setup.topology, setup.options};
  machine.run({pair.from, pair.to}, [&](Node& node) {
    node.send(peer_of(node.id()), kBenchTag, {});
    node.receive();
  });

  Measurement result{bytes, 0, true};
  const Cycles start = machine.now();
  machine.run({pair.from, pair.to}, [&](Node& node) {
    const NodeId peer = peer_of(node.id());
    Pending<void> send;
    if (sends(node.id())) send = node.start_send(peer, kBenchTag, sent_by(node.id()));
    if (sends(peer)) {
      result.verified &= node.receive(peer, kBenchTag).bytes == sent_by(peer);
      const Cycles written = machine.cluster().last_write(node.id()).value();
      result.cycles = std::max(result.cycles, static_cast<double>((written - start).value));
    }
    if (send.active()) send.wait();
  });
  return result;
}

// Notes when an image's last byte is in every memory but node 0's.
class ArrivalWatch {
 public:
  void watch(Cluster& cluster, Address last_byte) {
    cluster_ = &cluster;
    last_byte_ = last_byte;
  }
  std::optional<Cycles> time() const { return time_; }

  void poll() {
    if (cluster_ == nullptr || time_) return;
    for (; next_.value < cluster_->topology().nodes(); ++next_.value) {
      std::byte last{};
      cluster_->memory(next_).read(last_byte_, {&last, 1});
      if (last == std::byte{}) return;
    }
    time_ = cluster_->now();
  }

 private:
  Cluster* cluster_ = nullptr;
  Address last_byte_ = 0;
  NodeId next_{1};
  std::optional<Cycles> time_;
};

Measurement measure_boot(const BenchSetup& setup, std::uint32_t bytes) {
  const Bytes image = payload(bytes, setup.options.seed, 0);
  const int satellites = setup.topology.nodes() - 1;
  ArrivalWatch arrival;
  MachineOptions options = setup.options;
  options.cluster.instruments.probe = [&](const Network&) { arrival.poll(); };
  Machine machine{setup.topology, options};

  int booted = 0;
  machine.on_start([&](Node& node, std::uint32_t) { booted += node.image() == image; });
  Cycles cycles;
  machine.run({0}, [&](Node& node) {
    Partition partition = node.allocate(satellites);
    arrival.watch(machine.cluster(), kProgramAddress + bytes - 1);
    const Cycles start = node.now();
    partition.load(image);
    cycles = arrival.time().value_or(node.now()) - start;
    partition.run();
    partition.wait();
  });
  return {bytes, static_cast<double>(cycles.value), booted == satellites};
}

Measurement measure_on_riscv(const BenchSetup& setup, std::uint32_t bytes) {
  const auto program = setup.benchmark == Benchmark::kLatency     ? riscv_latency
                       : setup.benchmark == Benchmark::kBandwidth ? riscv_bandwidth
                       : setup.benchmark == Benchmark::kExchange  ? riscv_exchange
                                                                  : riscv_boot;
  const RiscvMeasurement result =
      program({setup.topology, setup.options.cluster.network, setup.pair.from, setup.pair.to, bytes,
               setup.options.seed});
  return {bytes, static_cast<double>(result.cycles.value), result.verified};
}

// The part of a route's latency that depends on the route: its hops and its links' delays.
std::int64_t delay_of(const Topology& topology, const Routes& routes, NodePair pair) {
  constexpr int kCyclesPerHop = 2;
  const auto ways = routes.tables() != nullptr
                        ? routes.tables()->paths(pair.from, pair.to)
                        : paths(topology, pair.from, routes.route(pair.from, pair.to));
  Cycles delay{kCyclesPerHop * std::ssize(ways.front())};
  const auto cross = [&](const LinkEnd& end) {
    delay = delay + topology.links()[topology.link_from(end)->value].extra_delay;
  };
  cross(pair.from);
  for (const ElementPort output : ways.front()) cross(output);
  return delay.value;
}

}  // namespace

std::uint32_t most_bytes(Cpu cpu) { return cpu == Cpu::kRiscv ? kRiscvBenchBytes : 4U << 20U; }

NodePair farthest_pair(const Topology& topology, const Routes& routes) {
  NodePair farthest;
  std::int64_t longest = -1;
  for (NodeId from; from.value < topology.nodes(); ++from.value) {
    for (NodeId to{topology.nodes() - 1}; to > from; --to.value) {
      const auto trip =
          delay_of(topology, routes, {from, to}) + delay_of(topology, routes, {to, from});
      if (trip > longest) farthest = {from, to};
      longest = std::max(longest, trip);
    }
  }
  return farthest;
}

Measurement measure(const BenchSetup& setup, std::uint32_t bytes) {
  if (setup.options.cpu == Cpu::kRiscv) return measure_on_riscv(setup, bytes);
  try {
    if (setup.benchmark == Benchmark::kLatency) return measure_latency(setup, bytes);
    if (setup.benchmark == Benchmark::kBoot) return measure_boot(setup, bytes);
    return measure_transfer(setup, bytes);
  } catch (const ProgramError& error) {
    try {
      error.rethrow_nested();
    } catch (const DriverError&) {
      throw HardwareError{error.what()};
    }
  }
}

}  // namespace weft::cli

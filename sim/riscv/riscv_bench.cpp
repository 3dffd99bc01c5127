#include "weft/sim/riscv_bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bench.hpp>
#include <random>
#include <weft_bench_program.hpp>
#include <weft_echo_program.hpp>

#include "cluster/routes_in_order.hpp"
#include "weft/firmware/riscv/memory_map.hpp"
#include "weft/sim/riscv_cluster.hpp"

namespace weft {
namespace {

using riscv::BenchPlan;
using Payload = std::vector<std::byte>;

// Above the program, and below its stack.
constexpr Address kPlanAddress = 0xef00;
constexpr Address kSourceAddress = 0xf000;
constexpr Address kDestinationAddress = kSourceAddress + kRiscvBenchBytes;
static_assert(kDestinationAddress + kRiscvBenchBytes + 4096 <= kRiscvRamBytes);

const RiscvBench& checked_size(const RiscvBench& bench) {
  if (bench.bytes <= kRiscvBenchBytes) return bench;
  throw InputError{
      fmt::format("a RISC-V node has room for transfers of at most {} bytes, not {}: use fewer, or "
                  "native nodes",
                  kRiscvBenchBytes, bench.bytes)};
}

class BenchMachine {
 public:
  explicit BenchMachine(const RiscvBench& bench)
      : bench_{checked_size(bench)},
        machine_{bench.topology,
                 routes_in_order(bench.topology, Routing::kFixed),
                 {.cluster = {.network = bench.network}}},
        random_{bench.seed} {}

  RiscvNode& node(NodeId id) { return machine_.node(id); }
  Cycles now() { return machine_.cluster().now(); }

  // No byte is zero, so that a byte which has arrived differs from fresh RAM.
  Payload fill_source(NodeId id, std::span<const std::byte> front = {}) {
    Payload payload(bench_.bytes);
    for (std::byte& byte : payload) byte = static_cast<std::byte>(1 + random_() % 255);
    std::ranges::copy(front, payload.begin());
    node(id).write(kSourceAddress, payload);
    return payload;
  }

  void start(NodeId id, BenchPlan plan) {
    plan.bytes = bench_.bytes;
    plan.source = kSourceAddress;
    node(id).write(kPlanAddress, std::as_bytes(std::span{&plan, 1}));
    node(id).start(images::weft_bench_program(), kPlanAddress);
  }

  // Whether all exited with `status`.
  bool run(const std::vector<NodeId>& nodes, std::uint32_t status = 0) {
    machine_.run(nodes, Cycles{2'000'000 + 400 * std::int64_t{bench_.bytes}});
    return std::ranges::all_of(nodes, [&](NodeId id) { return node(id).exit_status() == status; });
  }

  bool holds(NodeId id, Address address, const Payload& payload) {
    return node(id).read({address, bench_.bytes}) == payload;
  }

  Cycles time_of(NodeId id, BenchPlan::Mark mark) {
    const auto& marks = node(id).marks();
    const auto found = std::ranges::find(marks, mark, &RiscvNode::Mark::number);
    if (found == marks.end()) {
      throw HardwareError{fmt::format("the benchmark program on node {} did not finish", id.value)};
    }
    return found->time;
  }

  // With no bytes to arrive, a transfer ends when its call returns.
  Cycles arrival(NodeId to, NodeId from) {
    return node(to).last_write().value_or(time_of(from, BenchPlan::kEnd));
  }

 private:
  RiscvBench bench_;
  RiscvCluster machine_;
  std::mt19937_64 random_;
};

BenchPlan plan_with(NodeId peer, BenchPlan::Part part) {
  return {.part = part,
          .peer = static_cast<std::uint32_t>(peer.value),
          .destination = kDestinationAddress};
}

void require_pair(const RiscvBench& bench) {
  if (bench.from == bench.to) throw InputError{"the benchmark needs two different nodes"};
}

RiscvMeasurement time_puts(const RiscvBench& bench, bool both_ways) {
  require_pair(bench);
  BenchMachine machine{bench};
  Cycles longest_way;
  for (const Link& link : bench.topology.links())
    longest_way = std::max(longest_way, link.extra_delay);
  // By then both programs have started, and opened their streams.
  const Cycles begin = machine.now() + Cycles{8000 + 64 * longest_way.value};

  struct Way {
    NodeId from;
    NodeId to;
    Payload payload{};
  };
  std::vector<Way> ways{{bench.from, bench.to}};
  if (both_ways) ways.push_back({bench.to, bench.from});
  for (Way& way : ways) {
    way.payload = machine.fill_source(way.from);
    machine.node(way.to).watch({kDestinationAddress, bench.bytes});
    BenchPlan plan = plan_with(way.to, BenchPlan::Part::kPut);
    plan.begin = static_cast<std::uint32_t>(begin.value);
    machine.start(way.from, plan);
  }
  if (!both_ways) machine.start(bench.to, plan_with(bench.from, BenchPlan::Part::kBePutTo));

  RiscvMeasurement result{.verified = machine.run({bench.from, bench.to})};
  for (const Way& way : ways) {
    const Cycles called = machine.time_of(way.from, BenchPlan::kBegin);
    result.cycles = std::max(result.cycles, machine.arrival(way.to, way.from) - called);
    result.returned =
        std::max(result.returned, machine.time_of(way.from, BenchPlan::kEnd) - called);
    result.verified &= machine.holds(way.to, kDestinationAddress, way.payload);
  }
  return result;
}

}  // namespace

RiscvMeasurement riscv_latency(const RiscvBench& bench) {
  require_pair(bench);
  BenchMachine machine{bench};
  Payload payload = machine.fill_source(bench.from);
  machine.start(bench.from, plan_with(bench.to, BenchPlan::Part::kPing));
  machine.start(bench.to, plan_with(bench.from, BenchPlan::Part::kPong));
  const bool exited = machine.run({bench.from, bench.to});

  if (!payload.empty())
    payload[0] = static_cast<std::byte>(std::to_integer<unsigned>(payload[0]) + BenchPlan::kRounds);
  const Cycles all =
      machine.time_of(bench.from, BenchPlan::kEnd) - machine.time_of(bench.from, BenchPlan::kBegin);
  constexpr std::int64_t kTrips = 2 * BenchPlan::kRounds;
  const Cycles each{(all.value + kTrips - 1) / kTrips};
  return {each, each, exited && machine.holds(bench.from, kDestinationAddress, payload)};
}

RiscvMeasurement riscv_bandwidth(const RiscvBench& bench) { return time_puts(bench, false); }
RiscvMeasurement riscv_exchange(const RiscvBench& bench) { return time_puts(bench, true); }

RiscvMeasurement riscv_boot(const RiscvBench& bench) {
  constexpr NodeId kHost{0};
  BenchMachine machine{bench};
  const auto program = images::weft_echo_program();
  const bool runnable = program.size() <= bench.bytes;
  const Payload image = machine.fill_source(kHost, program.first(runnable ? program.size() : 0));

  std::vector<NodeId> others;
  for (NodeId id{1}; id.value < bench.topology.nodes(); ++id.value) {
    machine.node(id).watch({riscv::kProgramAddress, bench.bytes});
    others.push_back(id);
  }
  machine.start(kHost, {.part = BenchPlan::Part::kBoot,
                        .destination = riscv::kProgramAddress,
                        .runnable = runnable});
  RiscvMeasurement result{.verified = machine.run({kHost})};
  if (runnable && result.verified) result.verified = machine.run(others, bench.bytes);

  const Cycles called = machine.time_of(kHost, BenchPlan::kBegin);
  result.returned = machine.time_of(kHost, BenchPlan::kEnd) - called;
  for (const NodeId id : others) {
    result.cycles = std::max(result.cycles, machine.arrival(id, kHost) - called);
    result.verified &= machine.holds(id, riscv::kProgramAddress, image);
  }
  return result;
}

}  // namespace weft

// What a network of routers does with given packets.
#include <gmock/gmock.h>

#include "cli/scratch_folder.hpp"
#include "router/builds.hpp"
#include "weft/tb/replay.hpp"
#include "weft/tb/sweep.hpp"
#include "weft/tb/testbench.hpp"

namespace weft::router_test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

template <typename Error, typename Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

void expect_zero_load_formula(const Topology& topology) {
  SCOPED_TRACE(topology.name());
  const Routes routes{topology, Routing::kFixed};
  const RouterOptions& options = *topology.routers();
  std::vector<Packet> packets;
  for (int pair = 0; pair < 40; ++pair) {
    const int flits = 1 + pair % (options.depth < 4 ? options.depth : 20);
    packets.push_back({{pair * 7 % topology.nodes()},
                       {pair * pair / 3 % topology.nodes()},
                       flits * options.flit_bytes - pair % options.flit_bytes,
                       {1000 * pair}});
  }
  for (const Delivery& delivery : replay(topology, routes, packets).deliveries) {
    const Packet& packet = delivery.packet;
    const auto path = routes.tables()->paths(packet.source, packet.destination).at(0);
    Cycles cables = topology.links()[topology.link_from(packet.source)->value].extra_delay;
    for (const ElementPort& output : path) {
      cables = cables + topology.links()[topology.link_from(output)->value].extra_delay;
    }
    EXPECT_EQ(delivery.hops, std::ssize(path));
    EXPECT_EQ(delivery.latency().value,
              2 * delivery.hops + packet_flits(topology, packet.bytes) + 1 + cables.value);
  }
}

TEST(RouterNetwork, ZeroLoadLatencyIsTheManualsFormulaOnEveryTopology) {
  const Design designs[] = {
      {"mesh:8x8", kUsual},     {"torus:5x4", kUsual},    {"ring:7", kByAge},
      {"hypercube:16", kUsual}, {"flatfly:3x3", kUsual},  {"dragonfly:1", kUsual},
      {"fattree:2x3", kUsual},  {"fly:2x4", kUsual},      {"mesh:2x2x2", kUsual},
      {"torus:3x3x3", kNarrow}, {"mesh:3x3", kNarrow, 4}, {"flatfly:4x4", kNarrow},
      {"sp2:32", kNarrow},      {"fattree:24", kNarrow},  {"omega:16", kNarrow},
      {"crossbar:7", kNarrow},  {"mesh:9x1", kWormhole}};
  for (const Design& design : designs) expect_zero_load_formula(design.topology());
}

TEST(RouterNetwork, TheLoadBoundIsWhatCreditsLetALinkCarry) {
  const cli::ScratchFolder folder;
  const std::string file = folder.write("long.anynet", "router 0 node 0 9 node 1\n");
  for (const Topology& topology :
       {Topology::parse("mesh:3x1", kWormhole), Topology::parse(file, kUsual)}) {
    const Routes routes{topology, RouterRouting{.ordered = true}};
    const std::vector packets(1000, Packet{{0}, {1}, 1, {0}});
    const Cycles last = replay(topology, routes, packets).deliveries.back().delivered;
    const double bound = routes.busiest_link_load(
        [](NodeId from, NodeId to) { return from.value == 0 && to.value == 1 ? 1.0 : 0.0; }, 1);
    EXPECT_NEAR(last.value / 1000.0, bound, 0.02) << topology.name();
  }
}

TEST(RouterNetwork, ALongCableAddsItsDelay) {
  const cli::ScratchFolder folder;
  const std::string file =
      folder.write("long.anynet",
                   "router 0 node 0 3 node 1 node 2 node 3 router 1 9 router 2 2\n"
                   "router 1 node 4 router 2 40\nrouter 2 node 5\n");
  expect_zero_load_formula(Topology::parse(file, kNarrow));
}

TEST(RouterNetwork, AStreamOfOneFlitPacketsFillsALink) {
  const Topology topology = Topology::parse("mesh:4x4", kUsual);
  const std::vector<Packet> packets(200, {{0}, {15}, 4});
  for (const bool ordered : {false, true}) {
    const Routes routes{topology, RouterRouting{.ordered = ordered}};
    EXPECT_EQ(replay(topology, routes, packets).cycles.value, 2 * 7 + 200 + 2);
  }
}

TEST(RouterNetwork, APacketPassesABlockedOneOnAnotherChannel) {
  const Topology topology = Topology::parse("mesh:4x1", kUsual);
  Testbench bench{topology, Routes{topology, Routing::kFixed}};
  std::vector<NodeId> reached;
  bench.on_delivery(
      [&](const Delivery& delivery) { reached.push_back(delivery.packet.destination); });
  bench.set_sink_stalls({3}, 1);
  bench.send({{0}, {3}, 400});
  bench.run_until({100});
  bench.send({{1}, {2}, 400, bench.now()});
  bench.run_until({300});
  EXPECT_THAT(reached, testing::ElementsAre(NodeId{2}));
  EXPECT_THAT(message_of<HardwareError>([&] { bench.drain(); }),
              AllOf(HasSubstr("stuck"), HasSubstr("router 3 port 0"), HasSubstr("no credit")));
}

TEST(RouterNetwork, ARingWithNoDatelineDeadlocksAndTheWatchdogNamesTheCycle) {
  const Topology topology = Topology::parse("ring:5", kWormhole);
  Testbench bench{topology, Routes{topology, RouterRouting{.allow_deadlock = true}}};
  for (int node = 0; node < 5; ++node) bench.send({{node}, {(node + 2) % 5}, 900});
  for (int node = 0; node < 5; ++node) bench.send({{node}, {(node + 3) % 5}, 900});
  EXPECT_THAT(message_of<HardwareError>([&] { bench.drain(); }),
              AllOf(HasSubstr("stuck"), HasSubstr("vc 0 has no credit")));
  EXPECT_GE(bench.network().channels_without_credit().size(), 5U);
}

TEST(RouterNetwork, AgeSharesOneSinkFairlyAndRoundRobinDoesNot) {
  const auto least_share = [](const RouterOptions& options) {
    const Topology topology = Topology::parse("mesh:8x1", options);
    std::vector<Packet> packets;
    for (int cycle = 0; cycle < 1000; cycle += 4) {
      for (int node = 0; node < 8; ++node) packets.push_back({{node}, {0}, 16, {cycle}});
    }
    std::array<int, 8> early{};
    for (const Delivery& each : replay(topology, {topology, Routing::kFixed}, packets).deliveries) {
      early.at(each.packet.source.value) += each.delivered < Cycles{3200};
    }
    return std::ranges::min(early) / 100.0;
  };
  EXPECT_GT(least_share(kByAge), 0.9);
  EXPECT_LT(least_share(kUsual), 0.5);
}

TEST(RouterNetwork, ASweepCountsFlitsAndNeitherThreadsNorSkippingChangeIt) {
  const Topology topology = Topology::parse("mesh:4x4", kUsual);
  const Routes routes{topology, Routing::kDuato};
  const SweepSettings settings{
      .packet_bytes = 14, .loads = {0.3}, .warmup = {200}, .measured = {2000}};
  const SweepPoint point = sweep(topology, routes, settings).at(0);
  EXPECT_NEAR(point.accepted, 0.3, 0.02);
  EXPECT_DOUBLE_EQ(point.payload_accepted, point.accepted * 14 / 16);
  EXPECT_LT(point.accepted_min, point.accepted);
  EXPECT_GT(point.accepted_max, point.accepted);
  const SweepPoint again =
      sweep(topology, routes, settings, {.skip_idle = false, .threads = 2}).at(0);
  EXPECT_EQ(again.latency_mean, point.latency_mean);
  EXPECT_EQ(again.cycles, point.cycles);
}

TEST(RouterNetwork, WhatOnlyByteWideLinksCanDoIsRefused) {
  const Topology topology = Topology::parse("torus:3x3");
  Testbench bench{topology, Routes{topology, Routing::kFixed}};
  EXPECT_THROW(bench.send({{0}, {1}, 16}, {1, 0}), InputError);
  EXPECT_THROW(bench.send({{0}, {1}, 4 * 1024 + 1}), InputError);
  EXPECT_THROW(bench.reset({0}), InputError);
  EXPECT_THAT(message_of<InputError>([&] { bench.network().break_link({0}, {}); }),
              HasSubstr("lossless network on one chip"));
  const Routes of_elements{Topology::parse("mesh:3x3"), Routing::kFixed};
  EXPECT_THROW((Network{topology, of_elements}), InputError);
}

}  // namespace
}  // namespace weft::router_test

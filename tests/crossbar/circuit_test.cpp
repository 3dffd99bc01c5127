// Making, holding and releasing circuits, and what each costs in cycles.
#include "crossbar/switch_rig.hpp"

namespace weft::hardware_test {
namespace {

TEST(Circuit, EveryPairOf62Connects) {
  SwitchRig rig{62};
  for (int shift = 0; shift < 62; ++shift) {
    for (int n = 0; n < 62; ++n) rig.send(packet(n, (n + shift) % 62, 12));
  }
  rig.drain();
  std::set<std::pair<int, int>> pairs;
  for (const Delivery& one : rig.deliveries) {
    pairs.emplace(one.packet.source.value, one.packet.destination.value);
  }
  EXPECT_EQ(pairs.size(), 62 * 62);
  rig.check_health();
}

TEST(Circuit, RandomPermutationsMoveBytesOnAll62Together) {
  SwitchRig rig{62};
  Random random{1};
  for (int seed = 0; seed < 10; ++seed) {
    const Destinations permutation{Traffic::kRandomPermutation, 62, random.next()};
    for (NodeId n; n.value < 62; ++n.value) rig.send({n, permutation.pick(n, random), 400});
    rig.run(80);
    for (NodeId n; n.value < 62; ++n.value) {
      EXPECT_FALSE(rig.network().wires(rig.link_from(n)).control) << seed;
      EXPECT_FALSE(rig.network().wires(rig.link_from(at(0, n.value))).control) << seed;
    }
    EXPECT_EQ(rig.flagged(Reg::kOutputBusy).size(), 62) << seed;
    rig.drain();
  }
  rig.check_health();
}

TEST(Circuit, TheLastTwoPortsConnectAtOnceBeside30HeldPaths) {
  SwitchRig rig{62};
  for (int n = 0; n < 60; ++n) rig.hold(n, 59 - n);
  rig.drain();
  EXPECT_EQ(rig.flagged(Reg::kOutputBusy).size(), 60);
  for (int n = 0; n < 60 * 20; ++n) rig.hold(n % 60, 59 - n % 60);
  for (const int caller : {60, 61}) {
    rig.send(packet(caller, 121 - caller, 16));
    rig.run(50);
  }
  rig.drain();
  for (const Delivery& one : rig.deliveries) {
    if (one.packet.source.value < 60) continue;
    EXPECT_EQ(one.network_latency().value, 16 + kCallCycles);
  }
}

// From the first byte after the route on the input wires to the same on the output wires.
int cycles_through(SwitchRig& rig) {
  rig.hold(0, 1);
  int route_seen = -1;
  for (int cycle = 0; cycle < 30; ++cycle) {
    rig.step();
    if (route_seen < 0 && !rig.network().wires(rig.link_from(NodeId{0})).control) {
      route_seen = cycle;
    }
    if (!rig.network().wires(rig.link_from(at(0, 1))).control) return cycle - (route_seen + 1);
  }
  return -1;
}

TEST(Circuit, TakesTwoCyclesToCrossAndFourMoreToMake) {
  for (const int ports : {2, 3, 5, 62}) {
    SwitchRig rig{ports};
    EXPECT_EQ(cycles_through(rig), 2 + 4) << ports;
    rig.settle();
    EXPECT_EQ(cycles_through(rig), 2) << ports;
  }
}

TEST(Circuit, SurvivesAVeryLongPauseIfNobodyElseWantsIt) {
  SwitchRig rig{5};
  rig.set_timeout(50);
  rig.hold(0, 1);
  rig.run(1'000'000'000);
  EXPECT_EQ(rig.flagged(Reg::kOutputBusy), Ports{1});
  EXPECT_EQ(rig.overhead(0, 1), kHeldCycles);
  EXPECT_EQ(rig.count(Reg::kCallCount, 0), 1);
  rig.expect_as_new();
  rig.check_health();
}

TEST(Circuit, IsGivenUpByAReleaseOrByAnyOtherPacket) {
  for (const Route& other : {releasing_route(), Route{0x3f}, Route{2}, broadcast_route({})}) {
    SwitchRig rig{5};
    rig.hold(0, 1);
    rig.drain();
    rig.send(packet(3, 1, 16));
    rig.run(500);
    EXPECT_EQ(rig.arrivals(3, 1), 0);
    // The call to port 2 is empty, and the receiver is kept from seeing that.
    rig.set_sink_stalls({2}, 1);
    rig.send_raw({0}, other);
    rig.drain();
    EXPECT_EQ(rig.flagged(Reg::kOutputBusy), Ports{}) << int{other[0]};
  }
}

TEST(Circuit, TwoPortsThatCallEachOtherInOneCycleBothGetThrough) {
  for (const int ports : {2, 3, 5, 62}) {
    SwitchRig rig{ports};
    rig.hold(0, ports - 1);
    rig.hold(ports - 1, 0);
    rig.drain();
    EXPECT_EQ(rig.deliveries.at(0).latency().value, 16 + kCallCycles) << ports;
    EXPECT_EQ(rig.deliveries.at(1).latency().value, 16 + kCallCycles + 1) << ports;
  }
}

TEST(Circuit, OutputsThatAreFreedTogetherGoToTheirWaitersOneACycle) {
  constexpr int kOutputs = 6;
  SwitchRig rig{2 * kOutputs};
  for (int n = 0; n < kOutputs; ++n) rig.hold(n, n);
  rig.drain();
  for (int n = 0; n < kOutputs; ++n) rig.send(packet(kOutputs + n, n, 16));
  rig.run(50);
  rig.deliveries.clear();
  for (int n = 0; n < kOutputs; ++n) rig.release(n);
  rig.drain();
  for (int n = 0; n < kOutputs; ++n) {
    EXPECT_EQ(rig.deliveries.at(n).packet.destination.value, n);
    EXPECT_EQ((rig.deliveries.at(n).delivered - rig.deliveries[0].delivered).value, n);
  }
}

TEST(Circuit, AWaitingCallerDisturbsNoOtherPath) {
  const auto history = [](bool with_waiter) {
    SwitchRig rig{5};
    for (int n = 0; n < 40; ++n) {
      rig.hold(0, 1);
      rig.send(packet(2, 3 + n % 2, 16));
    }
    rig.run(10);
    if (with_waiter) rig.send(packet(4, 1, 100));
    rig.run(1500);
    EXPECT_EQ(rig.deliveries.size(), 80);
    return rig.history();
  };
  EXPECT_EQ(history(true), history(false));
}

}  // namespace
}  // namespace weft::hardware_test

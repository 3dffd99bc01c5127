// What the switch does when a port is reset, frozen, blocked, disabled or damaged.
#include "crossbar/switch_rig.hpp"

namespace weft::hardware_test {
namespace {

class DeadPort : public testing::Test {
 protected:
  DeadPort() { rig.expect_faults(); }

  void freeze_in_mid_packet(int source) {
    rig.run(30);
    rig.set_source_stalls({source}, 1);
  }

  SwitchRig rig{5};
};

TEST_F(DeadPort, AResetSenderLosesItsCircuitAtAnyMoment) {
  for (int moment = 0; moment < 3 * 70; ++moment) {
    SCOPED_TRACE(moment);
    if (moment % 3 == 0) rig.send(packet(0, 1, 40));
    if (moment % 3 == 1) rig.hold(0, 1, 40);
    if (moment % 3 == 2) rig.broadcast({0}, {{1}, {2}}, 40);
    rig.run(1 + moment / 3);
    rig.deliveries.clear();
    rig.send(packet(3, 1, 16));
    rig.reset({0});
    rig.settle();
    ASSERT_EQ(rig.arrivals(3, 1), 1);
    rig.expect_as_new();
  }
  EXPECT_GT(rig.bad_packets(), 70);
}

TEST_F(DeadPort, ARefusedPacketThatNeverEndsTakesItsLinkDown) {
  rig.set_timeout(500);
  rig.write_bit(Reg::kDisabled, 0);
  // With its control wire low, an idle link carries an endless packet for port 0.
  rig.network().break_link(rig.link_from(NodeId{2}), {.stuck_low = {.control = true}});
  rig.run(490);
  EXPECT_TRUE(rig.network().pins(NodeId{2}).link_up);
  rig.run(530);
  EXPECT_EQ(rig.flagged(Reg::kInputUp), (Ports{0, 1, 3, 4}));
}

TEST_F(DeadPort, AResetReceiverComesBackAtAnyMoment) {
  for (int moment = 0; moment < 2 * 70; ++moment) {
    SCOPED_TRACE(moment);
    rig.deliveries.clear();
    if (moment % 2 == 0) rig.send(packet(0, 1, 40));
    if (moment % 2 == 1) rig.broadcast({0}, {{1}, {2}}, 40);
    rig.run(moment / 2);
    rig.reset({1});
    rig.settle();
    ASSERT_EQ(rig.arrivals(0, 2), moment % 2);
    rig.expect_as_new();
  }
}

TEST_F(DeadPort, AResetReceiverComesBackUnderAHeldCircuit) {
  for (int moment = 0; moment < 20; ++moment) {
    SCOPED_TRACE(moment);
    for (int n = 0; n < 20; ++n) rig.hold(0, 1);
    rig.run(30 + moment);
    rig.reset({1});
    rig.deliveries.clear();
    rig.settle();
    ASSERT_GT(rig.arrivals(0, 1), 10);
    EXPECT_EQ(rig.overhead(0, 1), kHeldCycles);
  }
  EXPECT_EQ(rig.bad_packets(), 0);
  rig.expect_as_new();
}

TEST_F(DeadPort, AFrozenSenderCannotKeepAResetReceiverDown) {
  rig.set_timeout(200);
  rig.send(packet(0, 1, 100));
  freeze_in_mid_packet(0);
  rig.reset({1});
  rig.run(2 * 200 + 50);
  rig.write_off();
  rig.send(packet(2, 1, 16));
  rig.run(50);
  EXPECT_EQ(rig.arrivals(2, 1), 1);
}

TEST_F(DeadPort, APortWhoseOutputGoesDownLosesItsCircuitAndIsRefused) {
  rig.hold(1, 2);
  rig.set_sink_stalls({1}, 1);
  for (const int source : {0, 3}) rig.send(packet(source, 1, 200));
  rig.run(200);
  const LinkId link = rig.link_from(at(0, 1));
  rig.network().break_link(link, {.stuck_low = {.credit = true, .credit_n = true}});
  rig.run(500);
  rig.send(packet(4, 1, 16));
  rig.run(50);
  EXPECT_EQ(rig.flagged(Reg::kOutputBusy), Ports{});
  EXPECT_EQ(rig.flagged(Reg::kOutputUp), (Ports{0, 2, 3, 4}));
  EXPECT_EQ(rig.flagged(Reg::kLinkLost), Ports{1});
  EXPECT_EQ(rig.flagged(Reg::kDropped), Ports{1});
  EXPECT_EQ(rig.count(Reg::kRefusedCount, 4), 1);
  rig.network().mend_link(link);
  rig.set_sink_stalls({1}, 0);
  EXPECT_EQ(rig.settle(), 3);
  rig.expect_as_new();
}

TEST_F(DeadPort, AnIdleHolderTimesOutOnceItsOutputIsWanted) {
  rig.set_timeout(200);
  rig.hold(0, 1);
  rig.run(1000);
  EXPECT_THAT(rig.overhead(2, 1), testing::AllOf(testing::Gt(200), testing::Lt(2 * 200 + 30)));
  EXPECT_EQ(rig.flagged(Reg::kTimedOut), Ports{1});
  EXPECT_EQ(rig.network().pins(NodeId{0}).links_lost, 1);
  rig.expect_as_new();
}

TEST_F(DeadPort, BroadcastsDoNotKeepAnIdleHolderAlive) {
  rig.set_timeout(200);
  rig.hold(0, 1);
  rig.drain();
  rig.send(packet(2, 1, 16));
  for (int beat = 0; beat < 9; ++beat) {
    rig.broadcast({3}, {{1}}, 16);
    rig.run(50);
  }
  EXPECT_EQ(rig.arrivals(2, 1), 1);
  EXPECT_EQ(rig.arrivals(3, 1), 9);
  rig.expect_as_new();
}

TEST_F(DeadPort, DisablingAFrozenSenderFreesItsOutput) {
  rig.send(packet(0, 1, 100));
  freeze_in_mid_packet(0);
  rig.write_bit(Reg::kDisabled, 0);
  EXPECT_EQ(rig.flagged(Reg::kOutputBusy), Ports{});
  EXPECT_EQ(rig.bad_packets(), 1);
}

TEST_F(DeadPort, AFrozenSenderTimesOutForACallOrABroadcast) {
  rig.set_timeout(200);
  for (int kind = 0; kind < 4; ++kind) {
    SCOPED_TRACE(kind);
    rig.deliveries.clear();
    rig.send(packet(0, 1, 100), kind / 2 == 0 ? Route{1} : broadcast_route({{1}}));
    freeze_in_mid_packet(0);
    rig.send(packet(2, 1, 40), kind % 2 == 0 ? Route{1} : broadcast_route({{1}}));
    rig.run(2 * 200 + 100);
    EXPECT_EQ(rig.arrivals(2, 1), 1);
    EXPECT_EQ(rig.bad_packets(), kind + 1);
    EXPECT_EQ(rig.network().pins(NodeId{2}).links_lost, 0);
    rig.set_source_stalls({0}, 0);
    rig.run(200);
    EXPECT_EQ(rig.settle(), 1);
    rig.expect_as_new();
  }
}

TEST_F(DeadPort, BusyHoldersAndSlowReceiversDoNotTimeOut) {
  rig.set_timeout(300);
  rig.set_sink_stalls({1}, 0.7);
  for (int n = 0; n < 50; ++n) rig.hold(0, 1, 30);
  rig.release(0);
  for (int n = 0; n < 20; ++n) {
    rig.send(packet(2, 1, 30));
    rig.broadcast({3}, {{1}, {4}}, 30);
  }
  rig.drain();
  rig.check_health();
}

TEST_F(DeadPort, ABlockedReceiverTimesOutAndFreesItsSenders) {
  rig.set_timeout(200);
  for (const bool by_broadcast : {false, true}) {
    SCOPED_TRACE(by_broadcast);
    rig.deliveries.clear();
    rig.set_sink_stalls({1}, 1);
    rig.send(packet(0, 1, 120), by_broadcast ? broadcast_route({{1}}) : Route{1});
    rig.broadcast({0}, {{2}}, 16);
    rig.run(200);
    EXPECT_EQ(rig.flagged(Reg::kOutputStalled), Ports{1});
    rig.run(500);
    EXPECT_EQ(rig.arrivals(0, 2), 1);
    EXPECT_EQ(rig.flagged(Reg::kTimedOut), Ports{1});
    EXPECT_EQ(rig.network().pins(NodeId{0}).links_lost, 0);
    rig.write_bit(Reg::kTimedOut, 1);
    rig.set_sink_stalls({1}, 0);
    EXPECT_EQ(rig.settle(), 1);
    rig.expect_as_new();
  }
  EXPECT_EQ(rig.bad_packets(), 2);
}

TEST_F(DeadPort, ADisabledPortLosesItsCircuitAndCanNeitherCallNorBeCalled) {
  rig.hold(1, 2);
  rig.drain();
  rig.write_bit(Reg::kDisabled, 1);
  EXPECT_EQ(rig.flagged(Reg::kOutputBusy), Ports{});
  rig.send(packet(1, 2, 16));
  rig.broadcast({1}, {{2}}, 16);
  rig.send(packet(0, 1, 16));
  EXPECT_EQ(rig.settle(), 3);
  EXPECT_EQ(rig.count(Reg::kRefusedCount, 1), 2);
  EXPECT_EQ(rig.count(Reg::kRefusedCount, 0), 1);
  rig.write_bit(Reg::kDisabled, 1, false);
  rig.expect_as_new();
}

TEST_F(DeadPort, AForcedReleaseFreesThatInputAloneAndItsNodeCanTell) {
  rig.hold(2, 3);
  rig.hold(0, 1);
  rig.drain();
  rig.write_bit(Reg::kForceRelease, 0);
  EXPECT_EQ(rig.flagged(Reg::kOutputBusy), Ports{3});
  EXPECT_EQ(rig.network().pins(NodeId{0}).links_lost, 1);

  rig.hold(2, 3, 300);
  rig.write_bit(Reg::kForceRelease, 2);
  rig.run(300);
  EXPECT_EQ(rig.settle(), 1);
  EXPECT_EQ(rig.bad_packets(), 1);
  rig.expect_as_new();
}

TEST_F(DeadPort, AFlippedBitIsBlamedOnItsInputAloneAndArrivesMarked) {
  for (int bit = 0; bit < 16; ++bit) {
    SCOPED_TRACE(bit);
    rig.set_sink_stalls({1}, bit % 3 * 0.4);
    rig.send(packet(3, 1, 100), bit < 8 ? holding_route({1}) : broadcast_route({{1}}));
    rig.run(35);
    ASSERT_FALSE(rig.network().wires(rig.link_from(NodeId{3})).control);
    rig.flip_for_a_cycle(rig.link_from(NodeId{3}), wire(bit % 8));
    rig.run(800);
    EXPECT_EQ(rig.settle(), 1);
    EXPECT_EQ(rig.bad_packets(), bit + 1);
    EXPECT_EQ(rig.flagged(Reg::kCrcErrors), Ports{3});
    EXPECT_EQ(rig.count(Reg::kLinkErrorCount, 3), bit + 1);
    EXPECT_EQ(rig.network().pins(NodeId{1}).crc_errors, 0);
    rig.write_bit(Reg::kCrcErrors, 3);
    rig.expect_as_new();
  }
}

class SwitchFaultStorm : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, SwitchFaultStorm, testing::Range(0, 45));

// Packets may be lost or marked; the scoreboard fails on any that arrives wrong and unmarked.
TEST_P(SwitchFaultStorm, CorruptsNothingSilentlyAndLeavesTheSwitchAsNew) {
  Random random(GetParam());
  SwitchRig rig{std::array{2, 3, 5}.at(GetParam() % 3)};
  rig.expect_faults();
  rig.set_timeout(300);
  for (int n = 0; n < rig.ports; ++n) rig.set_sink_stalls({n}, n % 3 * 0.4);
  for (int fault = 0; fault < 600; ++fault) {
    if (rig.queued({0}) == 0) rig.mix(10, random);
    const int port = random.below(rig.ports);
    if (const int kind = random.below(8); kind == 0) {
      rig.reset({port});
    } else if (kind == 1) {
      rig.write_bit(Reg::kDisabled, port);
      rig.write_bit(Reg::kDisabled, port, false);
    } else if (kind == 2) {
      rig.write_bit(Reg::kForceRelease, port);
    } else if (kind == 3) {
      rig.set_timeout(10 + random.below(300));
    } else {
      rig.flip_for_a_cycle({random.below(2 * rig.ports)}, wire(random.below(kLinkWires)));
    }
    rig.run(random.below(100));
  }
  rig.cancel_queued();
  rig.run(2000);
  // A flip that opened a packet on a link is noticed only when another crosses it.
  for (int n = 0; n < 4 * rig.ports; ++n) {
    rig.send(packet(n % rig.ports, n % rig.ports, 16));
    rig.run(100);
  }
  rig.run(1000);
  EXPECT_GT(rig.settle(), 0);
  EXPECT_GT(rig.deliveries.size(), 100);
  rig.set_timeout(0);
  rig.expect_as_new();
}

}  // namespace
}  // namespace weft::hardware_test

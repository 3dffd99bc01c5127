// What one port's trouble, or the switch's own past, must not do to the rest.
#include "crossbar/switch_rig.hpp"

namespace weft::hardware_test {
namespace {

class Isolation : public testing::Test {
 protected:
  Isolation() { rig.expect_faults(); }

  // Leaves the output without credit, in the middle of a packet from `source`.
  void block(int output, int source) {
    rig.set_sink_stalls({output}, 1);
    rig.send(packet(source, output, 200));
    rig.run(150);
  }

  SwitchRig rig{5};
};

TEST_F(Isolation, ABlockedReceiverDelaysNoBroadcastThatLeavesItOut) {
  rig.broadcast({0}, nodes_from(0, 4), 16);
  rig.drain();
  const auto time_of_three = [&] {
    const Cycles start = rig.now();
    for (int n = 0; n < 3; ++n) rig.broadcast({0}, {{2}, {3}}, 16);
    rig.run(200);
    return (rig.deliveries.back().delivered - start).value;
  };
  const std::int64_t alone = time_of_three();
  block(1, 4);
  EXPECT_EQ(time_of_three(), alone);
  // After this kind, the broadcaster has to wait while it hands its outputs back.
  rig.set_sink_stalls({2}, 0.8);
  for (int n = 0; n < 10; ++n) rig.broadcast({0}, {{2}, {3}}, 40 + n);
  rig.run(3000);
  EXPECT_EQ(rig.arrivals(0, 3), 1 + 6 + 10);
}

TEST_F(Isolation, AnOutputIsStalledOnlyWhileSomethingWaitsForItsReceiver) {
  // The receiver has room for this packet, but is then left with under eight credits.
  rig.set_sink_stalls({1}, 1);
  rig.send(packet(0, 1, 30));
  rig.run(200);
  rig.set_timeout(100);
  rig.run(1000);
  EXPECT_EQ(rig.flagged(Reg::kOutputStalled), Ports{});
  EXPECT_EQ(rig.flagged(Reg::kTimedOut), Ports{});
  rig.set_timeout(0);
  rig.send(packet(0, 1, 30));
  EXPECT_EQ(rig.flagged(Reg::kOutputStalled), Ports{1});
}

TEST_F(Isolation, AnOutputThatTimedOutRefusesCallsUntilItHasRoomAgain) {
  rig.set_timeout(100);
  block(1, 0);
  rig.run(600);
  for (int n = 0; n < 5; ++n) {
    rig.send(packet(2, 1, 16));
    rig.run(40 + n);
  }
  EXPECT_EQ(rig.count(Reg::kRefusedCount, 2), 5);
  EXPECT_EQ(rig.flagged(Reg::kOutputBusy), Ports{});
  rig.set_sink_stalls({1}, 0);
  EXPECT_EQ(rig.settle(), 1 + 5);
  EXPECT_EQ(rig.overhead(2, 1), kCallCycles);
}

TEST_F(Isolation, AReleaseDuringABroadcastDamagesNeither) {
  for (int moment = 0; moment < 50; ++moment) {
    SCOPED_TRACE(moment);
    rig.hold(1, 2);
    rig.drain();
    rig.broadcast({0}, {{2}, {3}}, 30);
    rig.run(moment);
    if (moment % 2 == 0) rig.release(1);
    if (moment % 2 == 1) rig.send(packet(1, 3, 16));
    rig.send(packet(4, 2, 16));
    ASSERT_EQ(rig.settle(), 0);
  }
  EXPECT_EQ(rig.bad_packets(), 0);
  rig.check_health();
}

TEST_F(Isolation, AnOutputDisabledAtAnyMomentEndsItsPacketWholeOrMarkedAndDropsTheRest) {
  for (int moment = 0; moment < 40; ++moment) {
    SCOPED_TRACE(moment);
    for (int n = 0; n < 5; ++n) {
      rig.hold(0, 1);
      rig.broadcast({3}, {{1}}, 20);
    }
    rig.release(0);
    rig.run(moment);
    rig.write_bit(Reg::kDisabled, 1);
    rig.write_bit(Reg::kDisabled, 1, false);
    EXPECT_GT(rig.settle(), 0);
    EXPECT_EQ(rig.flagged(Reg::kDropped), Ports{1});
    rig.write_bit(Reg::kDropped, 1);
    EXPECT_EQ(rig.flagged(Reg::kLinkLost), Ports{});
  }
  rig.expect_as_new();
}

TEST(Controller, EvictsEveryHolderWhoseTimeRunsOutInTheSameCycle) {
  constexpr int kOutputs = 8;
  SwitchRig rig{2 * kOutputs};
  for (int n = 0; n < kOutputs; ++n) rig.hold(n, n);
  rig.drain();
  for (int n = 0; n < kOutputs; ++n) rig.send(packet(kOutputs + n, n, 16));
  rig.set_timeout(200);
  rig.run(2 * 200 + 60);
  for (int n = 0; n < kOutputs; ++n) EXPECT_EQ(rig.arrivals(kOutputs + n, n), 1) << n;
}

TEST(Controller, TakesCallsInTurnThoughItPausesForACounterRead) {
  constexpr int kCallers = 30;
  SwitchRig rig{kCallers};
  for (int n = 0; n < 20 * kCallers; ++n) rig.send(packet(n % kCallers, n % kCallers, 8));
  for (int read = 0; read < 5; ++read) rig.count(Reg::kCallCount, 0);
  rig.drain();
  for (int n = 0; n < 20 * kCallers; ++n) {
    ASSERT_EQ(rig.deliveries.at(n).packet.source.value, n % kCallers) << n;
  }
}

// The time from sending to delivery of each packet of a mixture.
std::vector<std::int64_t> times_of_a_mixture(SwitchRig& rig) {
  Random random{1};
  rig.deliveries.clear();
  const Cycles start = rig.now();
  rig.mix(8, random);
  rig.drain();
  std::vector<std::int64_t> times;
  times.reserve(rig.deliveries.size());
  for (const Delivery& one : rig.deliveries) times.push_back((one.delivered - start).value);
  return times;
}

TEST_F(Isolation, ASwitchThatIsResetWhileBusyIsCycleForCycleANewOne) {
  const std::vector<std::int64_t> fresh = times_of_a_mixture(rig);
  Random random{2};
  for (int moment = 10; moment < 200; moment += 7) {
    rig.mix(8, random);
    rig.run(moment);
    rig.cancel_queued();
    rig.reset_element(kSwitch);
    rig.settle();
    rig.run(100);
    ASSERT_EQ(times_of_a_mixture(rig), fresh) << moment;
  }
}

}  // namespace
}  // namespace weft::hardware_test

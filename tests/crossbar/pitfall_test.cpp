// The faults that other switches have had, on builds of 2, 3, 5 and 62 ports.
#include "crossbar/switch_rig.hpp"

namespace weft::hardware_test {
namespace {

class Pitfall : public testing::TestWithParam<int> {
 protected:
  // How many bytes a path to a blocked receiver takes in.
  int swallowed() {
    rig.set_sink_stalls({last}, 1);
    rig.send(packet(0, last, 200));
    int bytes = 0;
    for (int cycle = 0; cycle < 200; ++cycle) {
      rig.step();
      bytes += rig.network().wires(rig.link_from(NodeId{0})).control ? 0 : 1;
    }
    rig.set_sink_stalls({last}, 0);
    rig.settle();
    return bytes;
  }

  SwitchRig rig{GetParam()};
  int last = GetParam() - 1;
};
INSTANTIATE_TEST_SUITE_P(Ports, Pitfall, testing::Values(2, 3, 5, 62),
                         testing::PrintToStringParamName());

TEST_P(Pitfall, EveryRouteByteThatNamesNoPortIsRefusedAndCounted) {
  int refusals = 0;
  for (int route = 0; route < 256; ++route) {
    if (route % 128 <= last || route == 0x40 || route == 0x41) continue;
    rig.send_raw({0}, {static_cast<std::uint8_t>(route), 0, 1});
    rig.send(packet(0, route % rig.ports, 8));
    ++refusals;
  }
  rig.drain();
  EXPECT_EQ(rig.count(Reg::kRefusedCount, 0), refusals);
  EXPECT_EQ(rig.count(Reg::kCallCount, 0), refusals);
  rig.expect_as_new();
}

TEST_P(Pitfall, RefusalsAndAnEmptyReleaseLeaveTheCreditsAsNew) {
  const int fresh = swallowed();
  for (int n = 0; n < 300; ++n) rig.send_raw({0}, Route(1 + n % 17, 62 + n % 2));
  rig.release(0);
  rig.drain();
  rig.settle();
  EXPECT_EQ(rig.count(Reg::kRefusedCount, 0), 300);
  EXPECT_EQ(swallowed(), fresh);
  rig.check_health();
}

TEST_P(Pitfall, AllInputsGetEqualSharesOfOneOutput) {
  for (int n = 0; n < 10 * rig.ports; ++n) rig.send(packet(n % rig.ports, last, 16));
  rig.drain();
  for (int n = 0; n < 10 * rig.ports; ++n) {
    ASSERT_EQ(rig.deliveries.at(n).packet.source.value, n % rig.ports);
  }
}

TEST_P(Pitfall, TheFirstAndLastInputsAlternateWhileTheOutputStalls) {
  rig.set_sink_stalls({1}, 0.7);
  for (int n = 0; n < 40; ++n) rig.send(packet(n % 2 * last, 1, 20));
  rig.drain();
  for (int n = 0; n < 40; ++n) ASSERT_EQ(rig.deliveries.at(n).packet.source.value, n % 2 * last);
}

TEST_P(Pitfall, SmallPacketsBehindAStalledReceiverAllArrive) {
  rig.set_sink_stalls({last}, 1);
  for (int n = 0; n < 200; ++n) rig.send(packet(0, last, 8));
  rig.send(packet(0, last, kMaxPacketBytes));
  rig.run(500);
  rig.set_sink_stalls({last}, 0);
  rig.drain();
  EXPECT_EQ(rig.deliveries.size(), 201);
  rig.check_health();
}

TEST_P(Pitfall, AThousandSmallestPacketsOnAHeldCircuitLeaveNoGap) {
  rig.hold(0, last);
  rig.settle();
  const Cycles start = rig.now();
  for (int n = 0; n < 1000; ++n) rig.hold(0, last, 8);
  rig.drain();
  EXPECT_EQ((rig.deliveries.back().delivered - start).value, 1000 * 8 + kHeldCycles);
}

TEST_P(Pitfall, AThousandSmallestPacketsWithACallEachLoseOnlyTheSetUp) {
  for (int n = 0; n < 1000; ++n) rig.send(packet(0, last, 8));
  rig.drain();
  EXPECT_EQ(rig.deliveries.back().delivered.value, 1000 * (8 + 2) + 5);
}

TEST_P(Pitfall, ANodeResetInMidPacketFreesThePathAndLosesNoCredit) {
  rig.expect_faults();
  const int fresh = swallowed();
  for (const int victim : {0, last}) {
    rig.send(packet(0, last, 100));
    rig.run(40);
    rig.reset({victim});
    rig.run(200);
    EXPECT_EQ(rig.settle(), 1);
    EXPECT_EQ(swallowed(), fresh);
  }
  rig.expect_as_new();
}

TEST_P(Pitfall, AStuckDataWireIsNamedAndHoldsNoPath) {
  rig.expect_faults();
  rig.send(packet(0, last, 100));
  rig.run(20);
  rig.network().break_link(rig.link_from(NodeId{0}), {.stuck_high = {.data = 0x10}});
  rig.run(300);
  EXPECT_EQ(rig.write_off().size(), 1);
  EXPECT_EQ(rig.flagged(Reg::kFramingErrors), Ports{0});
  EXPECT_FALSE(rig.flagged(Reg::kInputUp).contains(0));
  EXPECT_EQ(rig.overhead(1, last), kCallCycles);
  rig.network().mend_link(rig.link_from(NodeId{0}));
  rig.expect_as_new();
}

}  // namespace
}  // namespace weft::hardware_test

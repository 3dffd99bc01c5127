// Broadcasts, alone and against everything else.
#include "crossbar/switch_rig.hpp"

namespace weft::hardware_test {
namespace {

TEST(Broadcast, Reaches61ReceiversThatStallAtRandom) {
  SwitchRig rig{62};
  for (int n = 0; n < 62; ++n) rig.set_sink_stalls({n}, n % 8 * 0.1);
  for (const int bytes : {1024, 16, 17, 300}) rig.broadcast({0}, nodes_from(1, 61), bytes);
  rig.drain();
  EXPECT_EQ(rig.deliveries.size(), 4 * 61);
  EXPECT_EQ(rig.count(Reg::kCallCount, 0), 4);
  rig.check_health();
}

TEST(Broadcast, IsOnePassAtAByteACycle) {
  SwitchRig rig{62};
  std::set<std::int64_t> overheads;
  for (const int bytes : {16, 100, 1024}) {
    rig.broadcast({7}, nodes_from(0, 61), bytes);
    rig.settle();
  }
  for (const Delivery& one : rig.deliveries) {
    overheads.insert(one.latency().value - one.packet.bytes);
  }
  EXPECT_THAT(overheads, testing::ElementsAre(14));
}

TEST(Broadcast, ReachesExactlyItsSet) {
  SwitchRig rig{62};
  for (int n = 0; n < 62; ++n) rig.broadcast({61 - n}, {{n}}, 16);
  rig.drain();
  for (unsigned set = 1; set < 32; ++set) {
    std::vector<NodeId> audience;
    for (int bit = 0; bit < 5; ++bit) {
      if ((set >> bit & 1U) != 0) audience.push_back({15 * bit});
    }
    rig.broadcast({15}, audience, 20);
  }
  EXPECT_EQ(rig.settle(), 0);
  EXPECT_EQ(rig.deliveries.size(), 62 + 5 * 16);
}

TEST(Broadcast, WithAnEmptyOrTruncatedSetGoesNowhere) {
  SwitchRig rig{5};
  for (int length = 1; length < 30; ++length) {
    Route bytes(length, length < 9 ? 0xff : 0x00);
    bytes[0] = 0x40;
    rig.send_raw({0}, bytes);
    rig.broadcast({length % 2}, {{2}, {4}}, 16);
  }
  EXPECT_EQ(rig.settle(), 0);
  rig.expect_as_new();
  rig.check_health();
}

TEST(Broadcast, LeavesOutPortsThatAreMissingDownOrDisabled) {
  for (const int ports : {5, 6}) {
    SwitchRig rig{ports};
    rig.write_bit(Reg::kDisabled, 2);
    rig.network().pins(NodeId{3}).reset = true;
    rig.run(20);
    rig.send(packet(0, 1, 300), broadcast_route({{1}, {2}, {3}, {7}, {62}, {63}}));
    rig.drain();
    rig.write_bit(Reg::kDisabled, 2, false);
    rig.network().pins(NodeId{3}).reset = false;
    rig.expect_as_new();
  }
}

TEST(Broadcast, SeveralSourcesTakeEqualTurns) {
  SwitchRig rig{5};
  for (int n = 0; n < 50; ++n) rig.broadcast({n % 5}, nodes_from(0, 4), 40);
  rig.drain();
  for (std::size_t n = 0; n < 50; ++n) {
    EXPECT_EQ(rig.deliveries.at(5 * n).packet.source.value, n % 5);
  }
}

TEST(Broadcast, BorrowsAHeldOutputAndLeavesItsCircuit) {
  SwitchRig rig{5};
  rig.hold(1, 2);
  rig.hold(2, 1);
  rig.drain();
  rig.broadcast({0}, nodes_from(0, 4), 100);
  EXPECT_EQ(rig.settle(), 0);
  EXPECT_EQ(rig.overhead(1, 2), kHeldCycles);
  EXPECT_EQ(rig.overhead(2, 1), kHeldCycles);
}

// Whether the rival holds its circuit, and how often the receivers stall.
class Rivalry : public testing::TestWithParam<std::tuple<bool, double>> {};
INSTANTIATE_TEST_SUITE_P(Broadcast, Rivalry,
                         testing::Combine(testing::Bool(), testing::Values(0, 0.5, 0.9, 0.97)));

TEST_P(Rivalry, StarvesNeitherBroadcastsNorCircuits) {
  const auto [held, stalls] = GetParam();
  for (const int bytes : {16, 23, 60}) {
    SwitchRig rig{5};
    rig.set_sink_stalls({3}, stalls);
    rig.set_sink_stalls({4}, stalls / 2);
    for (int n = 0; n < 40; ++n) {
      rig.broadcast({0}, {{3}, {4}}, bytes);
      for (const int source : {1, 2}) {
        rig.send(packet(source, source + 2, bytes),
                 held ? holding_route({source + 2}) : rig.routes.route({source}, {source + 2}));
      }
    }
    while (rig.arrivals(0, 3) + rig.arrivals(1, 3) < 40) rig.run(20);
    EXPECT_GE(rig.arrivals(0, 3), 10) << bytes;
    EXPECT_GE(rig.arrivals(1, 3), rig.arrivals(0, 3) - 1) << bytes;
    EXPECT_GE(rig.arrivals(2, 4), rig.arrivals(0, 4) - 1) << bytes;
    rig.drain();
    rig.check_health();
  }
}

}  // namespace
}  // namespace weft::hardware_test

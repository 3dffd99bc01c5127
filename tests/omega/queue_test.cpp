// Contention: fairness, order and the central queue.
#include <map>

#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

class QueueBytes : public testing::TestWithParam<int> {
 protected:
  SimOptions options{.queue_bytes = GetParam()};
  Random random{1};
};
INSTANTIATE_TEST_SUITE_P(Element, QueueBytes, testing::Values(0, 8, 72, 2048));

void expect_each_pair_in_order(const std::vector<Delivery>& deliveries) {
  std::map<std::pair<NodeId, NodeId>, std::uint64_t> next;
  for (const Delivery& delivery : deliveries) {
    std::uint64_t& least = next[{delivery.packet.source, delivery.packet.destination}];
    ASSERT_GE(delivery.serial, least);
    least = delivery.serial + 1;
  }
}

TEST_P(QueueBytes, SevenInputsGetEqualShares) {
  for (const int bytes : {8, 21, 64}) {
    Rig rig{star(), options};
    for (int n = 0; n < 7 * 60; ++n) rig.send(packet(1 + n % 7, 0, bytes));
    rig.drain();
    std::vector<int> shares(7);
    for (int n = 7; n < 7 * 51; ++n) ++shares[rig.deliveries[n].packet.source.value - 1];
    EXPECT_THAT(shares, testing::Each(50)) << bytes << " bytes";
  }
}

TEST_P(QueueBytes, FirstAndLastInputAlternateWhileTheOutputStalls) {
  for (const int output : {0, 3, 7}) {
    Rig rig{star(), options};
    rig.set_sink_stalls({output}, 0.7);
    for (int n = 0; n < 100; ++n) rig.send(packet(n % 2 * 7, output, 24));
    rig.drain();
    for (int n = 2; n < 98; ++n) {
      ASSERT_NE(rig.deliveries[n].packet.source, rig.deliveries[n - 1].packet.source) << n;
    }
  }
}

TEST_P(QueueBytes, SmallestPacketsAndALargestSurviveAStalledReceiver) {
  Rig rig{star(), options};
  rig.set_sink_stalls({1}, 1);
  rig.send(packet(2, 1, 100));  // holds the output, so that the rest go through the queue
  rig.run(5);
  for (int n = 0; n < 200; ++n) rig.send(packet(0, 1, 8));
  rig.send(packet(0, 1, 1024));
  rig.run(4000);
  EXPECT_EQ(rig.read({0}, Register::kQueueUsed), GetParam() / kChunkBytes);

  rig.set_sink_stalls({1}, 0);
  rig.drain();
  EXPECT_EQ(rig.deliveries.size(), 202);
  expect_each_pair_in_order(rig.deliveries);
  rig.check_health();
}

TEST_P(QueueBytes, EverySizeSurvivesStallsAtBothEnds) {
  for (const auto& [source_stalls, sink_stalls] :
       {std::pair{0.0, 0.0}, {0.1, 0.0}, {0.7, 0.0}, {0.0, 0.6}, {0.3, 0.3}, {0.9, 0.1}}) {
    Rig rig{star(), options};
    for (int n = 0; n < 8; ++n) {
      rig.set_source_stalls({n}, source_stalls);
      rig.set_sink_stalls({n}, sink_stalls);
    }
    for (int n = 0; n < 1200; ++n) rig.send(packet(random.below(8), random.below(8), 8 + n % 24));
    rig.drain();
    EXPECT_EQ(rig.deliveries.size(), 1200);
    expect_each_pair_in_order(rig.deliveries);
    rig.check_health();
  }
}

// A port's input and output have the same turn, so only a U-turn adds to and takes from one list
// in one cycle.
TEST_P(QueueBytes, UTurnsPassThroughTheQueue) {
  for (int port = 0; port < 8; ++port) {
    Rig rig{star(), options};
    rig.set_source_stalls({port}, port % 2 * 0.2);
    for (int round = 0; round < 60; ++round) {
      rig.send(packet((port + 1) % 8, port, 8 + random.below(30)));
      rig.run(1 + random.below(8));
      for (int n = 0; n < 4; ++n) rig.send(packet(port, port, 8 + random.below(30)));
      rig.drain();
    }
    expect_each_pair_in_order(rig.deliveries);
    rig.check_health();
  }
}

TEST_P(QueueBytes, FixedRoutesKeepEachPairInOrder) {
  const Topology board = Topology::parse("sp2:16");
  Rig rig{board, Routes{board, Routing::kFixed}, options};
  rig.load(3000, random);
  rig.drain();
  expect_each_pair_in_order(rig.deliveries);
}

TEST(Queue, FreesABlockedInputForItsNextPacket) {
  for (const int queue_bytes : {0, 2048}) {
    Rig rig{star(), {.queue_bytes = queue_bytes}};
    rig.send(packet(0, 2, 1024));
    rig.run(5);
    rig.send(packet(1, 2, 200));
    const std::uint64_t behind = rig.send(packet(1, 3, 16));
    rig.drain();
    EXPECT_EQ(rig.deliveries.front().serial == behind, queue_bytes > 0);
  }
}

TEST(Queue, DoesNotTakeAPacketThatHasItsOutput) {
  Rig rig{star()};
  rig.set_sink_stalls({1}, 1);
  rig.send(packet(0, 1, 1024));
  rig.run(2000);
  EXPECT_EQ(rig.read({0}, Register::kQueueUsed), 0);
}

TEST(Queue, KeepsItsPacketsWhenItsLimitIsLoweredBelowThem) {
  Rig rig{star()};
  Random random{1};
  rig.load(6000, random, Traffic::kHotspot);
  for (const int limit : {256, 0, 100, 1, 256, 3}) {
    rig.write({0}, Register::kQueueLimit, limit);
    rig.run(700);
  }
  rig.drain();
  rig.check_health();
}

TEST(AdaptiveRoute, TakesAFreeOutputAndSpreadsOverAllOfThem) {
  Rig rig{Topology::parse("sp2:16")};
  for (int n = 0; n < 400; ++n) rig.transfer(packet(0, 15, 10));
  for (int middle = 4; middle < 8; ++middle) {
    EXPECT_NEAR(rig.read({middle}, of_port(Register::kRoutedCount, {0})), 100, 25);
  }

  for (int n = 0; n < 4; ++n) {
    rig.send({NodeId{n}, NodeId{4 + n}, 100, rig.now()});
    rig.run(1);
  }
  rig.drain();
  for (int n = 400; n < 404; ++n) EXPECT_EQ(rig.deliveries[n].latency().value, 100 + 7);
}

}  // namespace
}  // namespace weft::hardware_test

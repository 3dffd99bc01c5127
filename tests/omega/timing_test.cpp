// The cycle counts that docs/element.md gives.
#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

// Lost once by packets that arrive with no gap between them.
constexpr int kBackToBack = 1;

TEST(Latency, FollowsTheFormulaOverOneThreeAndFiveElements) {
  Rig rig{Topology::parse("fattree:64")};
  for (const auto& [destination, hops] : {std::pair{0, 1}, {1, 1}, {5, 3}, {63, 5}}) {
    for (const int bytes : {12, 16, 255, 1024}) {
      const Delivery delivery = rig.transfer(packet(0, destination, bytes));
      EXPECT_EQ(delivery.hops, hops);
      EXPECT_EQ(delivery.latency().value, bytes + 2 * hops + 1);
      EXPECT_EQ(delivery.network_latency(), delivery.latency());
      rig.settle();
    }
  }
}

TEST(Latency, IncludesTheWaitAtTheSourceButNetworkLatencyDoesNot) {
  Rig rig{star()};
  rig.send(packet(0, 1, 100));
  rig.send(packet(0, 2, 20));
  rig.drain();
  EXPECT_EQ(rig.deliveries[1].latency().value, 100 + 20 + 3 + kBackToBack);
  EXPECT_EQ(rig.deliveries[1].network_latency().value, 20 + 3 + kBackToBack);
}

TEST(Latency, RisesByExactlyOneLinksDelay) {
  for (const int delay : {0, 1, 9, 999}) {
    Rig rig{parse_anynet(fmt::format("router 0 node 0 router 1 {}\nrouter 1 node 1", delay + 1))};
    EXPECT_EQ(rig.transfer(packet(0, 1, 32)).latency().value, 32 + 5 + delay);
    EXPECT_EQ(rig.transfer(packet(1, 0, 32)).latency().value, 32 + 5);
  }
}

TEST(Latency, RisesByACycleForEachRouteByteThatArrivesAlongside) {
  Rig rig{star()};
  for (int n = 0; n < 8; ++n) rig.send(packet(n, 7 - n, 32));
  rig.drain();
  for (int n = 0; n < 8; ++n) EXPECT_EQ(rig.deliveries[n].latency().value, 32 + 3 + n);
}

TEST(Latency, OfABlockedPacketExceedsItsWaitByABoundedAmount) {
  std::int64_t most_lost = 0;
  Rig rig{star()};
  for (int bytes = 8; bytes < 40; ++bytes) {
    for (int source = 1; source < 8; ++source) {
      for (int gap = 1; gap < bytes; gap += 3) {
        rig.send(packet(0, 7, bytes));
        rig.run(gap);
        rig.send(packet(source, 7, 32));
        rig.settle();
        const Cycles apart = rig.deliveries.back().delivered - rig.deliveries.end()[-2].delivered;
        most_lost = std::max(most_lost, apart.value - 31);
      }
    }
  }
  EXPECT_EQ(most_lost, 24);
}

// The manual's diagram. It depends on where the queue's turns stand after a reset.
TEST(Latency, OfTheFirstPacketThroughTheQueueIsAsDrawn) {
  Rig rig{star()};
  std::string output;  // a letter a cycle, from the one in which input 0 has its first byte
  rig.send(packet(0, 2, 20));
  for (int cycle = 0; cycle < 34; ++cycle) {
    if (cycle == 2) rig.send(packet(1, 2, 14));
    rig.step();
    output += rig.network().wires(rig.link_from(at(0, 2))).control ? '.' : 'b';
  }
  EXPECT_EQ(output.find('b'), 3);
  EXPECT_EQ(output.find('b', 22), 31);
}

TEST(Throughput, AThousandSmallestPacketsLeaveNoGap) {
  for (const Topology& topology : {star(), Topology::parse("sp2:16")}) {
    Rig rig{topology};
    const int bytes = smallest_packet_bytes(rig.routes);
    for (int n = 0; n < 1000; ++n) rig.send(packet(0, topology.nodes() - 1, bytes));
    rig.drain();
    EXPECT_EQ(rig.deliveries.back().delivered.value,
              1000 * bytes + 2 * rig.routes.longest() + 1 + kBackToBack);
  }
}

TEST(Throughput, AllEightPortsRunAtFullRateAtOnce) {
  Rig rig{star()};
  for (int n = 0; n < 800; ++n) rig.send(packet(n % 8, (n + 3) % 8, 8));
  rig.drain();
  EXPECT_EQ(rig.deliveries.back().delivered.value, 100 * 8 + 3 + 7 + kBackToBack);
}

TEST(Throughput, APacketFromTheQueueTakesAMultipleOfEightCycles) {
  for (int bytes = 16; bytes <= 32; ++bytes) {
    Rig rig{star()};
    for (int n = 0; n < 40; ++n) rig.send(packet(n % 4, 7, bytes));
    rig.drain();
    const int on_the_output = bytes - 1;
    EXPECT_EQ((rig.deliveries[39].delivered - rig.deliveries[19].delivered).value,
              20 * ((on_the_output + 7) / 8 * 8))
        << bytes << " bytes";
  }
}

// For a request that starts `wait` cycles after reset falls.
bool answers_after_reset(int wait, bool shadows) {
  Rig rig{star(), {.shadows = shadows}};
  rig.reset_element({0});
  rig.run(wait);
  std::uint16_t identity = 0;
  failure_of([&] { identity = rig.read({0}, Register::kIdentity); });
  return identity == 0xe101;
}

TEST(Start, TakesSixtyFiveCyclesAndOneMoreForAPair) {
  EXPECT_FALSE(answers_after_reset(64, false));
  EXPECT_TRUE(answers_after_reset(65, false));
  EXPECT_FALSE(answers_after_reset(65, true));
  EXPECT_TRUE(answers_after_reset(66, true));
}

TEST(ServicePort, TakesFortySevenCyclesAndOneMoreForACounter) {
  Rig rig{star()};
  rig.read({0}, Register::kIdentity);
  EXPECT_EQ(rig.now().value, 47);
  rig.write({0}, Register::kTimeout, 5);
  EXPECT_EQ(rig.now().value, 2 * 47);
  rig.read({0}, Register::kRoutedCount);
  EXPECT_EQ(rig.now().value, 3 * 47 + 1);
}

}  // namespace
}  // namespace weft::hardware_test

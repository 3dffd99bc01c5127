// Flipped wires, stuck wires and resets.
#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The three links from node 0 to node 1 of a line.
LinkId link_of(Rig& rig, int hop) {
  return rig.link_from(std::array<LinkEnd, 3>{NodeId{0}, at(0, 1), at(1, 0)}.at(hop));
}

class Hop : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Link, Hop, testing::Values(0, 1, 2));

TEST_P(Hop, AFlippedPayloadBitIsCaughtByThatLinksCrcAlone) {
  const int hop = GetParam();
  Rig rig{line()};
  rig.expect_faults();
  rig.send(packet(0, 1, 40));
  rig.run(20);
  rig.flip_for_a_cycle(link_of(rig, hop), wire(3));

  EXPECT_EQ(rig.settle(), 1);
  EXPECT_EQ(rig.bad_packets(), 1);
  EXPECT_EQ(rig.read({0}, Register::kInputErrors), hop == 0 ? 0x0001 : 0);
  EXPECT_EQ(rig.read({1}, Register::kInputErrors), hop == 1 ? 0x0002 : 0);
  EXPECT_EQ(rig.network().pins(NodeId{1}).crc_errors, hop == 2 ? 1 : 0);
  EXPECT_THAT(rig.blamed_links(), ElementsAre(link_of(rig, hop).value));
}

TEST_P(Hop, EveryWireFlippedAtEveryMomentIsDetectedAndMended) {
  const Topology topology = line();
  const Routes routes{topology, Routing::kFixed};
  // From idle, through two packets back to back, to idle again.
  for (int moment = 0; moment < 32; ++moment) {
    for (int index = 0; index < kLinkWires; ++index) {
      SCOPED_TRACE(fmt::format("wire {} in cycle {}", index, moment));
      Rig rig{topology, routes, {.shadows = false}};
      const LinkId link = link_of(rig, GetParam());
      rig.expect_faults();
      rig.send(packet(0, 1, 12));
      rig.send(packet(0, 1, 12));
      rig.run(moment);
      rig.flip_for_a_cycle(link, wire(index));
      // A byte made out of an idle or an end shows only in the CRC of the next packet.
      rig.run(100);
      rig.send(packet(0, 1, 12));
      rig.settle();

      ASSERT_THAT(rig.blamed_links(), ElementsAre(link.value));
      rig.expect_all_credits(0, 1);
    }
  }
}

TEST_P(Hop, AFlipDuringRecoveryLosesNoCredit) {
  Rig rig{line(), {.shadows = false}};
  const LinkId link = link_of(rig, GetParam());
  rig.expect_faults();
  for (int gap = 0; gap < 16; ++gap) {
    for (int index = 0; index < kLinkWires; ++index) {
      SCOPED_TRACE(fmt::format("wire {} after {} cycles", index, gap));
      rig.flip_for_a_cycle(link, wire(0));
      rig.run(gap);
      rig.flip_for_a_cycle(link, wire(index));
      rig.run(100);
      rig.send(packet(0, 1, 12));
      rig.settle();
      rig.expect_all_credits(0, 1);
    }
  }
}

TEST_P(Hop, RecoversFromAnyWireThatWasStuck) {
  for (int index = 0; index < 2 * kLinkWires; ++index) {
    SCOPED_TRACE(fmt::format("wire {} stuck at {}", index / 2, index % 2));
    Rig rig{line()};
    const LinkId link = link_of(rig, GetParam());
    LinkFault fault;
    (index % 2 == 1 ? fault.stuck_high : fault.stuck_low) = wire(index / 2);
    rig.expect_faults();
    for (int n = 0; n < 10; ++n) rig.send(packet(0, 1, 100));
    rig.run(30);
    rig.network().break_link(link, fault);
    rig.run(1500);
    rig.network().mend_link(link);
    rig.run(100);
    rig.send(packet(0, 1, 12));
    rig.settle();

    EXPECT_THAT(rig.blamed_links(), ElementsAre(link.value));
    rig.expect_all_credits(0, 1);
  }
}

TEST(StuckCreditWire, KeepsItsLinkDown) {
  for (const LinkFault& fault :
       {LinkFault{.stuck_high = {.credit = true}}, {.stuck_low = {.credit_n = true}}}) {
    Rig rig{line()};
    rig.network().break_link(link_of(rig, 0), fault);
    rig.run(1000);
    EXPECT_FALSE(rig.network().pins(NodeId{0}).link_up);
    EXPECT_EQ(rig.network().pins(NodeId{0}).links_lost, 1);
  }
}

TEST(StuckDataWire, IsNamedAndAdaptiveRoutesAvoidIt) {
  for (int bit = 0; bit < 8; ++bit) {
    Rig rig{Topology::parse("sp2:16")};
    const LinkId link = rig.link_from(at(0, 5));
    rig.network().break_link(link, {.stuck_high = wire(bit)});
    rig.run(10);
    for (int n = 0; n < 100; ++n) rig.send(packet(n % 4, 4 + n % 12, 24));
    rig.drain();

    EXPECT_EQ(rig.deliveries.size(), 100);
    EXPECT_EQ(rig.read({0}, Register::kLinks), 0xdfff);
    EXPECT_EQ(rig.read({5}, of_port(Register::kLinkErrorCount, {0})), 1);
    EXPECT_THAT(rig.blamed_links(), ElementsAre(link.value));
    EXPECT_THAT(failure_of([&] { rig.check_health(); }),
                HasSubstr("element 5 port 0 saw a framing error"));
  }
}

class Delay : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Link, Delay, testing::Values(0, 3, 40));

// The parts of a line, in order.
void reset_part(Rig& rig, int part) {
  if (part == 0 || part == 3) {
    rig.reset(NodeId{part / 3});
  } else {
    rig.reset_element({part - 1});
  }
}

TEST_P(Delay, RecoversWhenEitherEndIsResetInMidPacket) {
  const int delay = GetParam();
  const Topology topology = line(delay);
  const Routes routes{topology, Routing::kFixed};
  for (int part = 0; part < 4; ++part) {
    for (int offset = 0; offset < 40 + 3 * delay; offset += 1 + delay / 8) {
      SCOPED_TRACE(fmt::format("part {} in cycle {}", part, offset));
      Rig rig{topology, routes};
      rig.expect_faults();
      for (int n = 0; n < 4; ++n) rig.send(packet(n % 2, 1 - n % 2, 17));
      rig.run(offset);
      reset_part(rig, part);
      rig.settle();

      rig.expect_all_credits(0, 1);
      rig.expect_all_credits(1, 0);
      ASSERT_FALSE(rig.network().pins(ElementId{0}).mismatch);
      ASSERT_FALSE(rig.network().pins(ElementId{1}).mismatch);
    }
  }
}

TEST_P(Delay, RecoversFromASecondResetDuringRecovery) {
  const int delay = GetParam();
  Rig rig{line(delay), {.shadows = false}};
  rig.expect_faults();
  for (const auto& [first, second] : {std::pair{0, 0}, {0, 1}, {1, 0}, {1, 2}}) {
    for (int gap = 0; gap < 80 + 4 * delay; gap += 1 + delay / 8) {
      SCOPED_TRACE(fmt::format("part {}, and part {} after {} cycles", first, second, gap));
      for (int n = 0; n < 8; ++n) rig.send(packet(n % 2, 1 - n % 2, 40));
      rig.run(20);
      reset_part(rig, first);
      rig.run(gap);
      reset_part(rig, second);
      rig.settle();

      rig.expect_all_credits(0, 1);
      rig.expect_all_credits(1, 0);
    }
  }
}

class LongLink : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Link, LongLink, testing::Values(0, 23, 69, 299, 999));

TEST_P(LongLink, ComesUpWithAllItsCreditsAfterABurst) {
  const int delay = GetParam();
  const int round_trip = 2 * delay + 4;
  Rig rig{line(delay), {.shadows = false}};
  rig.expect_faults();
  Random random{1, static_cast<std::uint64_t>(delay)};
  for (int burst = 0; burst < 6; ++burst) {
    SCOPED_TRACE(fmt::format("burst {}", burst));
    const LinkId link = link_of(rig, burst % 3);
    for (int left = 20 + random.below(980); left > 0; --left) {
      rig.flip_for_a_cycle(link, {static_cast<std::uint8_t>(random.next()), random.chance(0.5),
                                  random.chance(0.5), random.chance(0.5)});
    }
    const Cycles limit = rig.now() + Cycles{30 * round_trip + 200};
    while (!rig.network().idle() && rig.now() < limit) rig.step();
    ASSERT_TRUE(rig.network().idle());

    // A byte that the burst made out of an idle shows only in the CRC of the next packet.
    rig.send(packet(0, 1, 12));
    rig.settle();
    rig.expect_all_credits(0, 1);
  }
}

TEST(NodeReset, FreesThePathForAWaitingPacket) {
  Rig rig{star()};
  rig.expect_faults();
  rig.send(packet(0, 2, 1024));
  rig.run(10);
  rig.send(packet(1, 2, 64));
  rig.run(100);
  rig.reset(NodeId{0});

  EXPECT_EQ(rig.settle(), 1);
  EXPECT_EQ(rig.bad_packets(), 1);
  ASSERT_EQ(rig.deliveries.size(), 1);
  EXPECT_EQ(rig.deliveries[0].packet.source.value, 1);
}

}  // namespace
}  // namespace weft::hardware_test

// Addresses do not wrap: what would run past 2^32 ends in an error, and never reaches address 0.
#include <array>

#include "rig.hpp"

namespace weft::adapter_test {
namespace {

using enum Operation;
using enum Outcome;

class Wrap : public OnPlatform {
 protected:
  static constexpr AddressRange kBottom{0, 4096};
  static constexpr Address below_the_top(std::uint32_t bytes) { return 0 - bytes; }

  auto last_writes() {
    rig.settle();
    return std::pair{rig.cluster.last_write({0}), rig.cluster.last_write({7})};
  }

  void TearDown() override {
    rig.settle();
    EXPECT_TRUE(same(rig.bytes(0, kBottom), near_bottom));
    EXPECT_TRUE(same(rig.bytes(7, kBottom), far_bottom));
  }

  // The largest memory lacks the last word.
  Rig rig{GetParam(), {.options = {.memory_bytes = below_the_top(4)}}};
  Bytes near_bottom = rig.fill(0, kBottom);
  Bytes far_bottom = rig.fill(7, kBottom);
  std::uint32_t key = rig.user(7).open_region({0, 0, ~0U});
};
INSTANTIATE_TEST_SUITE_P(Adapter, Wrap, kFabrics);

TEST_P(Wrap, ALocalRangeThatWrapsMovesNothing) {
  rig.fill(7, {kData, 4096});
  const auto before = last_writes();
  // The wrap falls in the first packet, between two packets, in a later one, or in the last byte.
  const std::vector<std::pair<std::uint32_t, std::uint32_t>> rooms_and_lengths{
      {16, 256}, {1, 2}, {512, 1024}, {2000, 3000}, {2000, 2001}, {0xff'fffe, 0xff'ffff}};
  for (const Operation operation : {kGet, kPut, kMessage, kDatagram, kBroadcast}) {
    for (const auto& [room, length] : rooms_and_lengths) {
      ASSERT_EQ(rig.user(0).perform({operation, 7, length, below_the_top(room), kData, key}),
                kLocalFault);
      ASSERT_TRUE(last_writes() == before)
          << "operation " << static_cast<int>(operation) << ", " << length << " bytes";
    }
  }
  EXPECT_EQ(rig.user(0).perform({kGet, 7, 8, kData, kData, key}), kOk);
}

TEST_P(Wrap, ARangeThatEndsAtTheTopIsCarriedOut) {
  const Bytes far = rig.fill(7, {kData, 2000});
  EXPECT_EQ(rig.user(0).perform({kGet, 7, 0, below_the_top(1), kData, key}), kOk);
  // Only the missing word fails.
  EXPECT_EQ(rig.user(0).perform({kGet, 7, 2000, below_the_top(2000), kData, key}), kLocalFault);
  EXPECT_TRUE(same(rig.bytes(0, {below_the_top(2000), 1996}), slice(far, 0, 1996)));
}

TEST_P(Wrap, AnEntryThatWrapsEndsItsChain) {
  const Bytes far = rig.fill(7, {kData, 64});
  Bytes near = rig.fill(0, {kData, 128});
  EXPECT_EQ(rig.user(0).perform({{kGet, 7, 64, kData, kData, key},
                                 {kGet, 7, 64, below_the_top(16), kData, key},
                                 {kGet, 7, 64, kData + 64, kData, key}}),
            kLocalFault);
  overlay(near, 0, far);
  EXPECT_TRUE(same(rig.bytes(0, {kData, 128}), near));
}

// Taken alone, each packet after the first lies inside the region.
TEST_P(Wrap, NoLaterPacketOfARemoteRangeThatWrapsIsAdmitted) {
  const auto before = last_writes();
  for (const Operation operation : {kPut, kGet}) {
    EXPECT_EQ(rig.user(0).perform({operation, 7, 2048, kData, below_the_top(512), key}),
              kOutOfRegion);
  }
  EXPECT_EQ(rig.user(0).perform({kBroadcast, 7, 2048, kData, below_the_top(512), key}), kOk);
  EXPECT_TRUE(last_writes() == before);
}

TEST_P(Wrap, AnInboundRingTakesNoEntryPastTheTop) {
  rig.user(7).write_own(reg::Channel::Queue::kOffset, below_the_top(256));
  const Bytes sent = rig.fill(0, {kData, 112});
  EXPECT_EQ(rig.user(0).perform({kMessage, 7, 112}), kOk);
  EXPECT_TRUE(same(rig.bytes(7, {below_the_top(256) + 16, 112}), sent));

  const auto before = last_writes();
  EXPECT_EQ(rig.user(0).perform({kMessage, 7, 113}), kRemoteFault);
  EXPECT_EQ(rig.user(0).perform({kDatagram, 7, 400}), kOk);
  EXPECT_TRUE(last_writes() == before);

  // This entry ends exactly at the top, and the next would start at address 0.
  EXPECT_EQ(rig.user(0).perform({kMessage, 7, 108}), kOk);
  EXPECT_EQ(rig.user(0).perform({kMessage, 7, 0}), kRemoteFault);
  EXPECT_EQ(rig.user(7).read_own(reg::Channel::QueueHead::kOffset), 256);
}

TEST_P(Wrap, AMailboxGivesNoEntryFromPastTheTop) {
  using adapter::request::Command;
  const auto write_a_get = [&](Address at, std::uint32_t id) {
    const std::array<std::uint32_t, 5> words{Command::kId.put(id) | Command::kPeer.put(7) |
                                                 Command::kOperation.put(static_cast<int>(kGet)),
                                             8, kData + 8 * id, kData, key};
    rig.cluster.memory({0}).write(at, std::as_bytes(std::span{words}));
  };
  write_a_get(below_the_top(32), 1);
  write_a_get(0, 2);
  near_bottom = rig.bytes(0, kBottom);
  rig.fill(7, {kData, 8});

  rig.user(0).write_own(Own::Mailbox::kOffset, below_the_top(32) | Own::Mailbox::kSize.put(1));
  rig.user(0).write_own(Own::Doorbell::kOffset, 3);
  EXPECT_EQ(rig.user(0).completion(), (Completion{1, kOk}));
  EXPECT_EQ(rig.user(0).completion(), (Completion{0, kLocalFault}));
  EXPECT_EQ(rig.user(0).completion(), (Completion{1, kOk}));
  EXPECT_TRUE(same(rig.bytes(0, {kData + 16, 8}), Bytes(8)));
}

}  // namespace
}  // namespace weft::adapter_test

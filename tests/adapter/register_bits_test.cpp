// Every bit of the registers and tables: each keeps its own value, and a write reaches no other.
#include <map>

#include "axi/node_bus.hpp"
#include "receiver_fixture.hpp"

namespace weft::adapter_test {
namespace {

using enum Operation;
using enum Outcome;

class RegisterBits : public Receiver {
 protected:
  using Own = reg::Channel;
  using Words = std::map<std::uint32_t, std::uint32_t>;

  static Words settings() {
    Words masks{{reg::Node::kOffset, 0x03ff'01ff},
                {reg::Timeout::kOffset, 0x00ff'ffff},
                {reg::PartitionSize::kOffset, 0x3ff}};
    for (const int channel : {0, 1}) {
      masks[Own::at(channel) + Own::Control::kOffset] = 1;
      masks[Own::at(channel) + Own::Interrupts::kOffset] = 3;
    }
    return masks;
  }

  Words read_all(Words words) {
    for (auto& [offset, value] : words) value = host().read(offset);
    return words;
  }

  // Both channels have sent, received and kept something, and every counter differs.
  void use_everything() {
    for (const int channel : {0, 1}) {
      for (int i = 0; i < 2 + channel; ++i) {
        host(channel).submit({kDatagram, kPeer});
        exchange(from(kPeer, sound(Kind::kDatagram), channel));
      }
    }
    send(random_bytes(12));
    Frame wrong = sound(Kind::kPut);
    wrong.key = 0;
    for (int i = 0; i < 2; ++i) exchange(wrong);
  }

  // The tables and rings are as FarEnd::start() left them.
  void expect_working() {
    for (const int channel : {0, 1}) {
      while (host(channel).reap() || host(channel).take()) continue;
      for (const int peer : {0, 1, 2, 3, 4, 5, 8}) {
        EXPECT_EQ(host(channel).perform({kDatagram, peer}), kOk);
        EXPECT_EQ(listen().at(0).destination, peer);
        EXPECT_FALSE(exchange(from(peer, sound(Kind::kBroadcast), channel)).empty());
        exchange(from(peer, sound(Kind::kDatagram), channel));
        EXPECT_EQ(host(channel).take().value().source, peer);
        EXPECT_FALSE(host(channel).take());
      }
    }
  }
};

TEST_F(RegisterBits, EachBitOfASettingIsItsOwn) {
  Words expected = settings();
  for (auto& [offset, value] : expected) host().write(offset, value = 0);
  for (const auto& [offset, mask] : settings()) {
    for (int bit = 0; bit <= 32; ++bit) {
      const std::uint32_t value = bit < 32 ? 1U << bit : ~0U;
      host().write(offset, value);
      expected[offset] = value & mask;
      ASSERT_EQ(read_all(expected), expected) << std::hex << value << " to " << offset;
    }
  }
}

TEST_F(RegisterBits, WhatCanOnlyBeWrittenReadsZero) {
  use_everything();
  for (const int channel : {0, 1}) {
    host(channel).write_own(Own::Interrupts::kOffset, 3);
    for (const auto offset : {Own::Mailbox::kOffset, Own::Doorbell::kOffset, Own::Queue::kOffset,
                              Own::QueueTail::kOffset}) {
      EXPECT_EQ(host(channel).read_own(offset), 0) << offset;
    }
    for (std::uint32_t word = 0; word < 16; ++word) {
      if (word % 4 == 3) continue;
      EXPECT_EQ(host(channel).read_own(Own::Region::at(0) + 4 * word), 0) << word;
    }
    EXPECT_TRUE(host(channel).reap());
  }
  for (const auto table : {reg::Partition::at(0), reg::Member::at(0), reg::Route::at(0)}) {
    for (std::uint32_t word = 0; word < 4; ++word) EXPECT_EQ(host().read(table + 4 * word), 0);
  }
}

TEST_F(RegisterBits, AWriteToWhatCanOnlyBeReadChangesNothing) {
  use_everything();
  Words fixed{{reg::Identity::kOffset, 0}, {reg::Limits::kOffset, 0},
              {reg::Status::kOffset, 0},   {reg::BadPackets::kOffset, 0},
              {reg::Refusals::kOffset, 0}, {reg::Violations::kOffset, 0},
              {reg::Probes::kOffset, 0},   {reg::Resends::kOffset, 0}};
  for (const int channel : {0, 1}) {
    fixed[Own::at(channel) + Own::Fetched::kOffset] = 0;
    fixed[Own::at(channel) + Own::QueueHead::kOffset] = 0;
  }
  const std::pair before{read_all(fixed), read_all(settings())};
  EXPECT_EQ(before.first.at(reg::BadPackets::kOffset), 1);
  EXPECT_EQ(before.first.at(reg::Violations::kOffset), 2);
  EXPECT_EQ(before.first.at(Own::at(0) + Own::Fetched::kOffset), 2);
  EXPECT_EQ(before.first.at(Own::at(1) + Own::QueueHead::kOffset), 3 * 32);
  for (const std::uint32_t value : {0U, ~0U}) {
    for (const auto& word : fixed) host().write(word.first, value);
    for (const int channel : {0, 1}) host(channel).write_own(Own::Completion::kOffset, value);
    EXPECT_EQ(std::pair(read_all(fixed), read_all(settings())), before);
    expect_next(value == 0 ? kNext : kNext + 1);
  }
  expect_working();
}

TEST_F(RegisterBits, AWriteToOneTableReachesNoOtherAndNoSetting) {
  const Words before = read_all(settings());
  // Each is written with what it holds, so only a stray copy can change anything.
  for (const int peer : {8, 5, 4, 3, 2, 1, 0}) host().write(reg::Partition::at(peer), peer);
  expect_working();
  for (const int peer : {0, 1, 2, 8}) {
    rig.load_route(kPort, peer, rig.routes.route({kPort}, {0}));
    for (int word = 1; word < 4; ++word) host().write(reg::Route::at(peer) + 4 * word, 0);
  }
  expect_working();
  for (const int channel : {0, 1}) {
    host(channel).open({.queue = 0});
    for (std::uint32_t region = 1; region < 32; ++region) host(channel).open_region({region, 7, 7});
  }
  expect_working();
  EXPECT_EQ(read_all(settings()), before);
}

// The last word written stays on the adapter's inner bus while it clears its tables.
TEST_F(RegisterBits, AResetClosesEveryRegionAndExpelsEveryMember) {
  for (const int channel : {0, 1}) {
    for (std::uint32_t region = 0; region < 32; ++region) {
      host(channel).open_region({region, 0, ~0U, true, true, 0xffffff});
    }
  }
  host().write(reg::Timeout::kOffset, ~0U);
  rig.cluster.reset_adapter({kPort});
  host().write(reg::Node::kOffset, kSelf | reg::Node::kCount.put(kPeers));
  for (int peer = 0; peer < kPeers; ++peer) send(from(peer, sound(Kind::kDatagram)));
  listen();
  EXPECT_EQ(count(reg::Violations::kOffset), kPeers);

  start();
  for (std::uint32_t index = 0; index < 64; ++index) {
    Frame broadcast = from(kPeer, sound(Kind::kBroadcast), static_cast<int>(index / 32));
    broadcast.key = 0xffff'ff00 | index % 32;
    send(broadcast);
  }
  EXPECT_EQ(listen(), Frames{});
  EXPECT_EQ(count(reg::Violations::kOffset), kPeers + 64);
}

TEST_F(RegisterBits, TheInterruptIsLowByTheTimeThatTheLastCompletionIsGiven) {
  host().submit({kDatagram, kPeer});
  listen();
  host().write_own(Own::Interrupts::kOffset, Own::Interrupts::kCompletion.mask());
  NodeBus& bus = rig.bus(kPort);
  EXPECT_TRUE(bus.interrupt);
  bus.start({Own::at(0) + Own::Completion::kOffset});
  ASSERT_TRUE(rig.cluster.run_until([&] { return bus.registers.r.valid; }, {10}));
  EXPECT_FALSE(bus.interrupt);
}

TEST_F(RegisterBits, EachChannelIsBusyFromItsOwnDoorbellUntilItsOwnCompletionIsRead) {
  const std::array busy{reg::Status::kUserBusy.mask(), reg::Status::kSystemBusy.mask()};
  for (const int channel : {0, 1}) {
    host(channel).submit({kDatagram, kPeer});
    for (int look = 0; look < 40; ++look) {
      ASSERT_EQ(count(reg::Status::kOffset) & (busy[0] | busy[1]), busy.at(channel)) << look;
    }
    EXPECT_TRUE(host(channel).reap());
  }
}

TEST_F(RegisterBits, TheLinkIsUpOnlyWhileBothDirectionsAre) {
  Network& network = rig.cluster.network();
  const auto up = [&] {
    rig.wait({100});
    return reg::Status::kLinkUp.get(count(reg::Status::kOffset)) != 0;
  };
  for (const LinkId link : {rig.link_to(kPort), rig.link_from(kPort)}) {
    network.break_link(link, {.stuck_high = {.data = 1}});
    EXPECT_FALSE(up());
    network.mend_link(link);
    rig.wait({500});
    EXPECT_TRUE(up());
  }
}

}  // namespace
}  // namespace weft::adapter_test

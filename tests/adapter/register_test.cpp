// The register port: what it answers, what it refuses, and the interrupt line.
#include <set>

#include "axi/node_bus.hpp"
#include "rig.hpp"

namespace weft::adapter_test {
namespace {

using enum Operation;
using enum Outcome;
using Channel = reg::Channel;

class Registers : public OnPlatform {};
INSTANTIATE_TEST_SUITE_P(Adapter, Registers, kFabrics);

// Straight onto the bus: it can have a partial strobe, and a refusal costs no exception.
bool accepted(Rig& rig, const RegisterAccess& access) {
  rig.bus(0).start(access);
  EXPECT_TRUE(rig.cluster.run_until([&] { return !rig.bus(0).busy(); }, {100}));
  const RegisterReply reply = rig.bus(0).reply();
  if (reply.kind != RegisterReply::Kind::kDone) {
    EXPECT_EQ(reply.value, 0);
  }
  return reply.kind == RegisterReply::Kind::kDone;
}

std::set<std::uint32_t> registers_of_channel(int channel) {
  std::set<std::uint32_t> offsets;
  for (const std::uint32_t offset :
       {Channel::Control::kOffset, Channel::Interrupts::kOffset, Channel::Mailbox::kOffset,
        Channel::Doorbell::kOffset, Channel::Fetched::kOffset, Channel::Completion::kOffset,
        Channel::Queue::kOffset, Channel::QueueHead::kOffset, Channel::QueueTail::kOffset}) {
    offsets.insert(Channel::at(channel) + offset);
  }
  using Table = Channel::Region;
  for (std::uint32_t region = 0; region < Table::kEntries; ++region) {
    for (const auto word : {Table::Base::kOffset, Table::Limit::kOffset, Table::Key::kOffset}) {
      offsets.insert(Channel::at(channel) + Table::at(region) + word);
    }
  }
  return offsets;
}

TEST_P(Registers, HaveTheirResetValuesAgainAfterAReset) {
  Rig rig{GetParam()};
  const std::uint32_t key = rig.key_to_all(0);
  EXPECT_EQ(rig.user(7).perform({kPut, 0, 8, kData, kData, key + 1}), kBadKey);
  EXPECT_EQ(rig.user(7).perform({kPut, 0, 8, kData, kData, key}), kOk);
  rig.user(0).submit({kMessage, 0});
  rig.user(0).write_own(Channel::Interrupts::kOffset, ~0U);
  rig.settle();

  rig.cluster.reset_adapter({0});
  const Cycles reset = rig.cluster.now();
  Host& host = rig.system(0);
  EXPECT_EQ(host.read(reg::Identity::kOffset), reg::Identity::kValue.reset);
  const int peers = GetParam().default_parameters ? 64 : 512;
  constexpr int kPulseAndRead = 4 + 2;
  EXPECT_LE((rig.cluster.now() - reset).value, kPulseAndRead + 8 * peers + 2);

  EXPECT_EQ(host.read(reg::Limits::kOffset), reg::Limits::kPeers.put(peers) |
                                                 reg::Limits::kRoute.put(peers == 64 ? 15 : 63) |
                                                 reg::Limits::kSlots.put(kSlots));
  EXPECT_EQ(host.read(reg::Status::kOffset), reg::Status::kLinkUp.mask());
  EXPECT_EQ(host.read(reg::Timeout::kOffset),
            reg::Timeout::kTick.put(reg::Timeout::kTick.reset) |
                reg::Timeout::kTries.put(reg::Timeout::kTries.reset));
  for (const std::uint32_t offset :
       {reg::Node::kOffset, reg::PartitionSize::kOffset, reg::BadPackets::kOffset,
        reg::Refusals::kOffset, reg::Violations::kOffset, reg::Probes::kOffset,
        reg::Resends::kOffset}) {
    EXPECT_EQ(host.read(offset), 0) << offset;
  }
  for (const int channel : {0, 1}) {
    for (const auto offset : registers_of_channel(channel))
      EXPECT_EQ(host.read(offset), 0) << offset;
  }
  EXPECT_FALSE(rig.bus(0).interrupt);

  rig.start(0);
  EXPECT_EQ(rig.user(7).perform({kPut, 0, 8, kData, kData, key}), kPeerReset);
  EXPECT_EQ(rig.user(7).perform({kPut, 0, 8, kData, kData, key}), kBadKey);
}

TEST_P(Registers, ExactlyThoseOfTheMapAnswer) {
  Rig rig{GetParam(), {.nodes = {0}, .started = false}};
  const std::uint32_t limits = rig.count(0, reg::Limits::kOffset);
  std::set<std::uint32_t> open = registers_of_channel(0);
  open.insert({reg::Identity::kOffset, reg::Limits::kOffset, reg::Status::kOffset,
               reg::BadPackets::kOffset, reg::Refusals::kOffset, reg::Violations::kOffset,
               reg::Probes::kOffset, reg::Resends::kOffset});
  std::set<std::uint32_t> guarded = registers_of_channel(1);
  guarded.insert({reg::Node::kOffset, reg::Timeout::kOffset, reg::PartitionSize::kOffset});
  for (std::uint32_t peer = 0; peer < reg::Limits::kPeers.get(limits); ++peer) {
    guarded.insert({reg::Partition::at(peer), reg::Member::at(peer)});
    for (std::uint32_t word = 0; word <= reg::Limits::kRoute.get(limits) / 4; ++word) {
      guarded.insert(reg::Route::at(peer) + reg::Route::Word::at(word));
    }
  }

  for (std::uint32_t offset = 0; offset < 0x1'0000; offset += offset < 0x40 ? 1 : 4) {
    for (const bool privileged : {false, true}) {
      const bool exists = open.contains(offset) || (privileged && guarded.contains(offset));
      ASSERT_EQ(accepted(rig, {offset, privileged}), exists) << std::hex << offset;
      ASSERT_EQ(accepted(rig, {offset, privileged, 0}), exists) << std::hex << offset;
    }
  }
}

TEST_P(Registers, ARefusedAccessChangesNothing) {
  Rig rig{GetParam()};
  const std::uint32_t key = rig.key_to_all(0, 1);
  const Completion waiting{rig.system(0).submit({kMessage, 7}), kOk};
  rig.settle();

  std::set<std::uint32_t> offsets = registers_of_channel(1);
  offsets.insert({reg::Node::kOffset, reg::Timeout::kOffset, reg::PartitionSize::kOffset,
                  reg::Partition::at(7), reg::Member::at(7), reg::Route::at(7)});
  for (const std::uint32_t offset : offsets) {
    EXPECT_FALSE(accepted(rig, {offset, false}));
    EXPECT_FALSE(accepted(rig, {offset, false, 0}));
    for (const std::uint8_t strobe : {0x0, 0x1, 0x7, 0xe}) {
      EXPECT_FALSE(accepted(rig, {offset, true, 0, strobe}));
    }
  }

  EXPECT_EQ(rig.system(0).reap(), waiting);
  EXPECT_EQ(rig.system(0).perform({kMessage, 7}), kOk);
  EXPECT_EQ(rig.system(7).perform({kPut, 0, 8, kData, kData, key}), kOk);
  EXPECT_EQ(rig.user(7).perform({kMessage, 0}), kOk);
  EXPECT_EQ(rig.user(0).perform({kMessage, 7}), kOk);
  EXPECT_EQ(rig.user(7).entry().source, 0);
}

TEST_P(Registers, AChannelIsBusyFromTheDoorbellUntilTheCompletionIsRead) {
  Rig rig{GetParam()};
  Host& host = rig.host(0, 0);
  const auto busy = [&] { return reg::Status::kUserBusy.get(host.read(reg::Status::kOffset)); };
  EXPECT_EQ(busy(), 0);
  host.submit({kMessage, 0});
  for (int look = 0; look < 200; ++look) ASSERT_EQ(busy(), 1) << look;
  rig.settle();
  host.reap();
  EXPECT_EQ(busy(), 0);
}

TEST_P(Registers, TheInterruptFollowsTheConditionsThatAreEnabled) {
  using Status = reg::Status;
  using Enable = Channel::Interrupts;
  Rig rig{GetParam()};
  for (const int channel : {0, 1}) {
    Host& host = rig.host(0, channel);
    const auto expect = [&](bool completion, bool inbound) {
      const auto& completion_bit =
          channel == 0 ? Status::kUserCompletion : Status::kSystemCompletion;
      const auto& inbound_bit = channel == 0 ? Status::kUserInbound : Status::kSystemInbound;
      const auto& busy_bit = channel == 0 ? Status::kUserBusy : Status::kSystemBusy;
      EXPECT_EQ(host.read(Status::kOffset), Status::kLinkUp.mask() | busy_bit.put(completion) |
                                                completion_bit.put(completion) |
                                                inbound_bit.put(inbound));
      EXPECT_EQ(host.await(Enable::kCompletion.mask(), {5}), completion);
      EXPECT_EQ(host.await(Enable::kInbound.mask(), {5}), inbound);
      EXPECT_FALSE(host.await(0, {5}));
      EXPECT_FALSE(rig.host(0, 1 - channel).await(~0U, {5}));
    };
    expect(false, false);
    host.submit({kMessage, 0});
    rig.settle();
    expect(true, true);
    host.take();
    expect(true, false);
    host.reap();
    expect(false, false);
  }
}

}  // namespace
}  // namespace weft::adapter_test

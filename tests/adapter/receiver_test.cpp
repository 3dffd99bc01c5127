// The receiving side of the protocol: what each packet changes, and how it is answered.
#include <random>

#include "receiver_fixture.hpp"

namespace weft::adapter_test {
namespace {

using enum Outcome;

TEST_F(Receiver, APacketOfAnyOtherEpochIsToldOfAReset) {
  for (const Kind kind : kSequenced) {
    for (int epoch = 0; epoch < kEpochs; ++epoch) {
      Frame stale = sound(kind, kNext + epoch % 3 - 1);
      stale.epoch = epoch;
      stale.round = epoch % kRounds;
      if (epoch != kEpoch) expect_only_answer(stale, kPeerReset, stale.number);
    }
  }
  expect_next(kNext);
  EXPECT_EQ(count(reg::Violations::kOffset), 0);
  EXPECT_EQ(count(reg::Refusals::kOffset), 0);
}

TEST_F(Receiver, EachPeerAndChannelMustOpenItsOwnStream) {
  for (const Kind kind : kSequenced) {
    for (const int epoch : {0, kEpoch}) {
      Frame frame = sound(kind, 0);
      frame.epoch = epoch;
      expect_only_answer(from(kPeer, frame, 1), kPeerReset, 0);
      expect_only_answer(from(kPeer ^ 1, frame), kPeerReset, 0);
    }
  }
}

TEST_F(Receiver, AnOpeningChangesTheEpochAndKeepsTheCount) {
  Frame open = sound(Kind::kOpen, 700);
  open.epoch = 2;
  EXPECT_EQ(exchange(open), Frames{open.reply(Kind::kOpened, kNext)});
  expect_only_answer(sound(Kind::kPut), kPeerReset, kNext);
  Frame put = sound(Kind::kPut);
  put.epoch = open.epoch;
  EXPECT_EQ(exchange(put), Frames{put.answer(kOk, kNext + 1)});
}

TEST_F(Receiver, AResetClosesEveryStream) {
  for (int peer = 0; peer < kPeers; ++peer) send(from(peer, sound(Kind::kOpen), peer % 2));
  EXPECT_EQ(listen().size(), kPeers);
  rig.cluster.reset_adapter({kPort});
  start();
  for (int peer = 0; peer < kPeers; ++peer) {
    Frame probe = from(peer, sound(Kind::kProbe, 0), peer % 2);
    probe.epoch = peer % 4 < 2 ? kEpoch : 0;
    expect_only_answer(probe, kPeerReset, 0);
  }
  for (const int peer : {0, kPeer, kPeers - 1}) {
    const Frame open = from(peer, sound(Kind::kOpen));
    EXPECT_EQ(exchange(open), Frames{open.reply(Kind::kOpened, 0)});
  }
}

TEST_F(Receiver, ANumberThatIsAheadIsAGap) {
  for (const Kind kind : kSequenced) {
    for (const int ahead : {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1023}) {
      expect_only_answer(sound(kind, kNext + ahead), kGap, kNext);
    }
  }
  expect_next(kNext);
  EXPECT_EQ(count(reg::Violations::kOffset), 0);
  EXPECT_EQ(count(reg::Refusals::kOffset), 0);
}

TEST_F(Receiver, ARepeatIsAnsweredAgainAndNotCarriedOut) {
  for (const int behind : {1, 2, 1024}) {
    const int number = kNext - behind;
    expect_only_answer(sound(Kind::kMessage, number), kOk, number + 1);
    expect_only_answer(sound(Kind::kPut, number), kOk, number + 1);
    expect_only_answer(sound(Kind::kProbe, number), kOk, number);
    expect_only_answer(sound(Kind::kGetProbe, number), kDrained, number);
  }
  expect_next(kNext);
}

TEST_F(Receiver, OnlyMessagesPutsAndGetsTakeANumber) {
  expect_only_answer(sound(Kind::kProbe), kOk, kNext);
  expect_only_answer(sound(Kind::kGetProbe), kDrained, kNext);
  for (const Kind kind :
       {Kind::kDatagram, Kind::kReceipt, Kind::kAnswer, Kind::kOpened, Kind::kGetData}) {
    EXPECT_EQ(exchange(sound(kind)), Frames{}) << static_cast<int>(kind);
  }
  exchange(sound(Kind::kBroadcast));
  const Frame message = sound(Kind::kMessage);
  EXPECT_EQ(exchange(message), Frames{message.answer(kOk, kNext + 1)});
  exchange(sound(Kind::kGet, kNext + 1));
  expect_next(kNext + 2);
}

TEST_F(Receiver, AGetIsAnsweredWithItsDataEachTimeThatItComes) {
  for (const std::uint32_t remaining : {0, 1, 511, 512, 513}) {
    const Frame get = sound(Kind::kGet, kNext, remaining);
    const std::uint32_t bytes = std::min(remaining, kPacketBytes);
    Frame data = get.reply(Kind::kGetData, kNext, bytes);
    data.payload = rig.fill(kPort, {get.address, bytes});
    EXPECT_EQ(exchange(get), Frames{data});
  }
  expect_next(kNext + 1);
}

TEST_F(Receiver, AGetThatCannotBeReadSendsBadDataAndThenTheReason) {
  const Frame get = sound(Kind::kGet, kNext, 40);
  rig.cluster.memory({kPort}).fail({get.address + 20, 1});
  EXPECT_EQ(exchange(get), Frames{get.answer(kRemoteFault, kNext)});
  EXPECT_EQ(marked, 1);
}

TEST_F(Receiver, ARefusedPacketKeepsItsNumberAndOnlyAViolationIsCountedAsOne) {
  const std::uint32_t read_only = host().open_region({1, kData, kData + 64, true, false});
  Frame put = sound(Kind::kPut);
  put.key = key ^ 1U << 31U;
  expect_only_answer(put, kBadKey, kNext);
  put.key = read_only;
  expect_only_answer(put, kNoAccess, kNext);
  Frame get = sound(Kind::kGet, kNext, 60);
  get.key = read_only;
  expect_only_answer(get, kOutOfRegion, kNext);
  EXPECT_EQ(count(reg::Violations::kOffset), 3);

  put.key = key;
  rig.cluster.memory({kPort}).fail({put.address, 8});
  EXPECT_EQ(exchange(put), Frames{put.answer(kRemoteFault, kNext)});
  rig.cluster.memory({kPort}).mend();
  EXPECT_EQ(count(reg::Violations::kOffset), 3);
  expect_next(kNext);
}

TEST_F(Receiver, EveryBitOfAKeyCountsForEachOperation) {
  for (const std::uint32_t secret : {0x000000, 0xffffff}) {
    const std::uint32_t right = host().open_region({13, kData, kData + 64, true, true, secret});
    host().close_region(0);
    const auto written = last_write();
    for (int bit = 0; bit < 32; ++bit) {
      Frames replies;
      for (const Kind kind : {Kind::kPut, Kind::kGet, Kind::kBroadcast}) {
        Frame frame = sound(kind);
        frame.key = right ^ 1U << bit;
        send(frame);
        if (kind != Kind::kBroadcast) replies.push_back(frame.answer(kBadKey, kNext));
      }
      EXPECT_EQ(listen(), replies) << bit;
    }
    EXPECT_TRUE(last_write() == written);
  }
  EXPECT_EQ(count(reg::Violations::kOffset), 2 * 32 * 3);
}

TEST_F(Receiver, EveryBitOfARegionsEndsAndOfALengthCounts) {
  for (int bit = 0; bit < 32; ++bit) {
    Frame get = sound(Kind::kGet, kNext, 0);
    get.address = 0;
    get.key = host().open_region({1, 1U << bit, ~0U});
    expect_only_answer(get, kOutOfRegion, kNext);
    get.address = ~0U;
    get.key = host().open_region({1, 0, ~(1U << bit)});
    expect_only_answer(get, kOutOfRegion, kNext);
    if (bit >= 24) continue;
    get.address = kData;
    get.remaining = 1U << bit;
    get.key = host().open_region({1, kData, kData + get.remaining - 1});
    expect_only_answer(get, kOutOfRegion, kNext);
  }
}

TEST_F(Receiver, ANodeThatIsNotAMemberCanNeitherOpenNorUseAStream) {
  host().write(reg::Member::at(kPeer), reg::Member::kVirtual.mask());
  for (const Kind kind : kSequenced) expect_only_answer(sound(kind), kNotMember, kNext);
  Frame open = sound(Kind::kOpen, 9);
  open.epoch = 1;
  expect_only_answer(open, kNotMember, 9);
  for (const Kind kind : {Kind::kDatagram, Kind::kBroadcast, Kind::kReceipt}) {
    EXPECT_EQ(exchange(sound(kind)), Frames{});
  }
  EXPECT_FALSE(host().take());
  EXPECT_EQ(count(reg::Violations::kOffset), kSequenced.size() + 4);

  host().write(reg::Member::at(kPeer), reg::Member::kAdmitted.put(1));
  expect_next(kNext);
}

TEST_F(Receiver, AnEntryHasItsPacketsFields) {
  using enum Operation;
  host().write(reg::Member::at(kPeer), reg::Member::kAdmitted.put(1) | 0x1a5);
  for (int bit = 0; bit < 24; ++bit) {
    Frame frame = from(kPeer, sound(Kind::kDatagram, bit, 1U << bit), bit % 2);
    frame.epoch = bit % kEpochs;
    frame.more = bit % 3 == 0 && bit < 9;
    exchange(frame);
    EXPECT_EQ(host(frame.channel).take(),
              (Entry{frame.channel == 0 ? 0x1a5 : kPeer, kDatagram, frame.more || bit > 9, 0,
                     frame.remaining, frame.address, frame.key, frame.payload}))
        << bit;
  }
  for (int id = 0; id < kEpochs * kRounds; ++id) {
    exchange({.kind = Kind::kReceipt, .channel = 1, .epoch = id % kEpochs, .round = id / kEpochs});
    const Entry receipt = host(1).take().value();
    EXPECT_EQ(receipt.operation, kReceipt);
    EXPECT_EQ(receipt.broadcast, id);
  }
}

TEST_F(Receiver, AnEntryWritesNothingAfterItsPayload) {
  for (const Kind kind : {Kind::kDatagram, Kind::kReceipt}) {
    host().open({.queue = 0});
    const Bytes before = rig.fill(kPort, {host().queue(), 64});
    exchange(sound(kind, 0, 5));
    const std::uint32_t used = kind == Kind::kReceipt ? 8 : 16 + 5;
    EXPECT_TRUE(same(memory({host().queue() + used, 64 - used}), slice(before, used, 64 - used)));
    EXPECT_EQ(std::to_integer<int>(memory({host().queue() + 1, 1})[0]), static_cast<int>(kind)
                                                                            << 4);
  }
}

// The other channel's data fills the way out, so the user channel's gets can only wait.
class BlockedResponder : public Receiver {
 protected:
  BlockedResponder() {
    stalled = true;
    send(from(kPeer, sound(Kind::kOpen), 1));
    for (int i = 0; i < 3; ++i) send(from(kPeer, sound(Kind::kGet, i, kPacketBytes), 1));
    listen_for({1000});
  }

  Frames unblock() {
    listen();
    stalled = false;
    Frames heard = listen();
    std::erase_if(heard, [](const Frame& frame) { return frame.channel == 1; });
    return heard;
  }
};

TEST_F(BlockedResponder, HoldsFourGetsForEachPeerAndLosesTheNext) {
  Frames expected;
  for (int number = kNext; number <= kNext + 4 * kPeers; ++number) {
    const Frame get = sound(Kind::kGet, number, 0);
    send(get);
    expected.push_back(get.reply(Kind::kGetData, number));
  }
  expected.pop_back();
  EXPECT_EQ(unblock(), expected);
  expect_next(kNext + 4 * kPeers);
}

TEST_F(BlockedResponder, KeepsAQuarterOfItsRoomFromProbesAndAnswersTheRestAtOnce) {
  const Frame probe = sound(Kind::kGetProbe);
  for (int i = 0; i < 3 * kPeers + 2; ++i) send(probe);
  Frames expected(2, probe.answer(kOk, kNext));
  expected.insert(expected.end(), 3 * kPeers, probe.answer(kDrained, kNext));
  EXPECT_EQ(unblock(), expected);
}

TEST_F(Receiver, ARingThatRunsPastTheLastAddressFailsOnlyWhatWouldGoThere) {
  host().write_own(reg::Channel::Queue::kOffset, 0xffff'fff0);
  expect_only_answer(sound(Kind::kMessage), kRemoteFault, kNext);
  expect_only_answer(sound(Kind::kMessage, kNext - 1), kOk, kNext);
  expect_only_answer(sound(Kind::kMessage, kNext + 1), kGap, kNext);
  expect_next(kNext);
  exchange(from(kPeer, sound(Kind::kDatagram), 1));
  EXPECT_TRUE(host(1).take());
}

TEST_F(Receiver, AReplyOrItsDataMayStallAtAnyByte) {
  rig.each_cycle.emplace_back(
      [this, random = std::minstd_rand{}]() mutable { stalled = random() % 4 != 0; });
  Frames expected;
  for (int i = 0; i < 60; ++i) {
    const Frame frame = sound(i % 4 == 0 ? Kind::kGet : Kind::kProbe, -i, i % 7);
    send(frame);
    expected.push_back(i % 4 == 0 ? frame.reply(Kind::kGetData, -i, i % 7) : frame.answer(kOk, -i));
    if (i % 4 == 0) expected.back().payload = memory({frame.address, frame.remaining});
  }
  EXPECT_THAT(listen(), testing::UnorderedElementsAreArray(expected));
}

TEST_F(Receiver, AReplyWithNoRouteIsThrownAwayAlone) {
  rig.load_route(kPort, 9, {});
  send(from(9, sound(Kind::kOpen)));
  expect_next(kNext);
  EXPECT_EQ(marked, 0);
  const auto refused = rig.cluster.network().service_all(
      [](ElementId) { return ServiceRequest{of_port(ElementRegister::kRefusedCount, {kPort})}; },
      [&] { rig.wait({1}); });
  EXPECT_THAT(refused, testing::Each(0));
}

class SlowReceiver : public Receiver {
 protected:
  SlowReceiver() : Receiver{{.write_latency = {20}}} { listen(); }
  bool writing() { return reg::Status::kWriting.get(count(reg::Status::kOffset)) != 0; }
};

TEST_F(SlowReceiver, WritingIsHighUntilMemoryHasAnswered) {
  EXPECT_FALSE(writing());
  const auto written = last_write();
  send(sound(Kind::kPut));
  ASSERT_TRUE(rig.cluster.run_until([&] { return last_write() != written; }, {200}));
  EXPECT_TRUE(writing());
  listen();
  EXPECT_FALSE(writing());
}

class StalledReceiver : public Receiver {
 protected:
  StalledReceiver() : Receiver{{.write_latency = {1500}}} { listen_for({5000}); }
};

TEST_F(StalledReceiver, PacketsThatOutrunMemoryWaitOnTheLink) {
  // Short packets fill the queue of verdicts, and long ones that of words.
  Frames expected;
  int number = kNext;
  for (const std::uint32_t bytes : {8, 512, 512, 512}) {
    const Frame put = sound(Kind::kPut, number++, bytes);
    send(put);
    expected.push_back(put.answer(kOk, number));
    if (bytes == 8) {
      for (int i = 0; i < 40; ++i) {
        send(sound(Kind::kProbe, number));
        expected.push_back(put.answer(kOk, number));
      }
    }
  }
  EXPECT_EQ(listen_for({9000}), expected);
  EXPECT_EQ(count(reg::BadPackets::kOffset), 0);
}

TEST_F(StalledReceiver, TheBufferMayFillAtAnyWordOfAPacket) {
  for (int shift = 0; shift < 9; ++shift) {
    send(sound(Kind::kPut, kNext + shift, 4 + 4 * shift));
    for (int i = 0; i < 30; ++i) send(sound(Kind::kPut, 0, 12));  // repeats, of nine words each
    EXPECT_EQ(listen_for({2400}).size(), 31) << shift;
  }
  EXPECT_EQ(count(reg::BadPackets::kOffset), 0);
}

class BroadcastReceiver : public Receiver {
 protected:
  // Packet `index` of three, whose ID is in its epoch and round.
  Frame piece(int index) {
    Frame frame = sound(Kind::kBroadcast, index, 2 * kPacketBytes + 8 - index * kPacketBytes);
    frame.destination = 62;
    frame.more = index > 0;
    frame.address += index * kPacketBytes;
    return frame;
  }
  bool written(const Frame& frame) {
    const auto before = last_write();
    receipts = exchange(frame);
    return last_write() != before;
  }
  Frames receipts;
};

TEST_F(BroadcastReceiver, OnlyTheLastPacketEarnsAReceipt) {
  for (int index = 0; index < 3; ++index) {
    EXPECT_TRUE(written(piece(index)));
    Frame receipt = piece(index).reply(Kind::kReceipt, index);
    receipt.source = kSelf;
    EXPECT_EQ(receipts, index == 2 ? Frames{receipt} : Frames{});
    exchange(sound(Kind::kPut, kNext + index));  // other traffic may come between
  }
  Frame fourth = piece(2);
  fourth.number = 3;
  EXPECT_FALSE(written(fourth));
}

TEST_F(BroadcastReceiver, APacketThatDiffersInAnyFieldEndsIt) {
  const std::vector<std::pair<int Frame::*, int>> changes{
      {&Frame::channel, 1}, {&Frame::source, 1},   {&Frame::source, 32}, {&Frame::epoch, 1},
      {&Frame::epoch, 4},   {&Frame::round, 1},    {&Frame::round, 2},   {&Frame::number, 1},
      {&Frame::number, 2},  {&Frame::number, 1024}};
  for (const auto& [field, change] : changes) {
    ASSERT_TRUE(written(piece(0)));
    Frame other = piece(1);
    other.*field ^= change;
    EXPECT_FALSE(written(other)) << testing::PrintToString(other);
    EXPECT_FALSE(written(piece(2)));
    EXPECT_EQ(receipts, Frames{});
  }
}

TEST_F(BroadcastReceiver, AResetEndsIt) {
  ASSERT_TRUE(written(piece(0)));
  rig.cluster.reset_adapter({kPort});
  start();
  rig.key_to_all(kPort);
  EXPECT_FALSE(written(piece(1)));
}

}  // namespace
}  // namespace weft::adapter_test

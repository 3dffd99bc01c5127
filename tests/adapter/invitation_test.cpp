// A full inbound ring, packet by packet: who is refused, who waits in line, and who is invited.
#include "receiver_fixture.hpp"

namespace weft::adapter_test {
namespace {

using enum Outcome;

class FullRing : public Receiver {
 protected:
  static constexpr int kRival = 9;

  FullRing() {
    send(from(kRival, sound(Kind::kOpen)));
    exchange(sound(Kind::kDatagram, 0, kPacketBytes));
  }

  Frame rivals(Kind kind) { return from(kRival, sound(kind, 0)); }

  // Any round will do for an invitation.
  static Frames in_round_2(Frames frames) {
    for (Frame& frame : frames) frame.round = 2;
    return frames;
  }
  Frames make_room() {
    host().take();
    return in_round_2(listen());
  }
  Frames invitation() { return {sound(Kind::kMessage).answer(kOk, kNext)}; }
};

TEST_F(FullRing, ARefusedSenderIsInvitedOnceHoweverOftenItAsks) {
  for (int i = 0; i < 3; ++i) expect_only_answer(sound(Kind::kMessage), kFull, kNext);
  expect_only_answer(sound(Kind::kProbe), kFull, kNext);
  expect_only_answer(sound(Kind::kProbe, kNext + 1), kFull, kNext);
  EXPECT_EQ(count(reg::Refusals::kOffset), 3);
  EXPECT_EQ(make_room(), invitation());

  expect_only_answer(sound(Kind::kProbe), kOk, kNext);
  const Frame message = sound(Kind::kMessage);
  EXPECT_EQ(exchange(message), Frames{message.answer(kOk, kNext + 1)});
  EXPECT_EQ(host().take().value().payload, message.payload);
  EXPECT_EQ(count(reg::Refusals::kOffset), 3);
  EXPECT_EQ(count(reg::Violations::kOffset), 0);
  rig.settle();
}

TEST_F(FullRing, OnlyTheNextMessageOfAStreamJoinsTheLine) {
  expect_only_answer(sound(Kind::kMessage, kNext - 1), kOk, kNext);
  expect_only_answer(sound(Kind::kMessage, kNext + 1), kGap, kNext);
  expect_only_answer(sound(Kind::kProbe), kOk, kNext);
  EXPECT_EQ(count(reg::Refusals::kOffset), 0);
  for (const Kind kind : {Kind::kDatagram, Kind::kReceipt})
    EXPECT_EQ(exchange(sound(kind)), Frames{});
  EXPECT_EQ(count(reg::Refusals::kOffset), 2);
  EXPECT_EQ(make_room(), Frames{});
  EXPECT_FALSE(host().take());
}

TEST_F(FullRing, ASenderKeepsItsPlaceThroughPutsAndGets) {
  expect_only_answer(sound(Kind::kMessage), kFull, kNext);
  expect_next(kNext);
  expect_only_answer(sound(Kind::kGetProbe, kNext + 1), kDrained, kNext + 1);
  expect_only_answer(sound(Kind::kMessage), kOk, kNext + 1);
  expect_only_answer(sound(Kind::kProbe, kNext + 1), kFull, kNext + 1);
}

TEST_F(FullRing, ANewEpochDoesNotWaitForTheOldOnesInvitation) {
  expect_only_answer(sound(Kind::kMessage), kFull, kNext);
  const Frame open = sound(Kind::kOpen);
  EXPECT_EQ(exchange(open), Frames{open.reply(Kind::kOpened, kNext)});
  expect_only_answer(sound(Kind::kProbe), kOk, kNext);
}

TEST_F(FullRing, OnlyTheInvitedSendersMessageGetsIn) {
  expect_only_answer(sound(Kind::kMessage), kFull, kNext);
  ASSERT_EQ(make_room(), invitation());
  for (const Kind kind : {Kind::kDatagram, Kind::kReceipt}) exchange(sound(kind));
  EXPECT_FALSE(host().take());
  expect_only_answer(rivals(Kind::kMessage), kFull, 0);

  // The other channel has its own ring and line, and does not use up the invitation.
  exchange(from(kRival, sound(Kind::kDatagram), 1));
  EXPECT_TRUE(host(1).take());

  const Frame message = sound(Kind::kMessage);
  EXPECT_EQ(in_round_2(exchange(message)),
            (Frames{message.answer(kOk, kNext + 1), rivals(Kind::kMessage).answer(kOk, 0)}));
  expect_only_answer(sound(Kind::kMessage, kNext + 1), kFull, kNext + 1);
}

TEST_F(FullRing, AnInvitationIsNoUseOnceTheChannelIsDisabled) {
  expect_only_answer(sound(Kind::kMessage), kFull, kNext);
  ASSERT_EQ(make_room(), invitation());
  host().enable(false);
  expect_only_answer(sound(Kind::kMessage), kFull, kNext);

  // The sender is in line again, and leaves it by getting in.
  host().enable(true);
  exchange(sound(Kind::kMessage));
  expect_only_answer(sound(Kind::kProbe, kNext + 1), kOk, kNext + 1);
}

TEST_F(FullRing, AnInvitationLapsesOnThe32ndTickAndTheNextFollows) {
  constexpr std::int64_t kTick = 50;
  for (const int peer : {1, 2, 3}) {
    send(from(peer, sound(Kind::kOpen)));
    send(from(peer, sound(Kind::kMessage, 0)));
  }
  listen();
  set_tick(kTick);
  arrivals.clear();
  host().take();
  const Frames invitations = listen_for({3 * 32 * kTick + 100});
  ASSERT_EQ(invitations.size(), 3);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(invitations[i].destination, 1 + i);
  EXPECT_EQ((arrivals[2] - arrivals[1]).value, 32 * kTick);

  // A lapsed invitation gives no right over the next one's.
  exchange(sound(Kind::kDatagram, 0, kPacketBytes));
  EXPECT_TRUE(host().take());
}

TEST_F(FullRing, TheLineHoldsEveryPeerAndNoMore) {
  for (int peer = 0; peer < kPeers; ++peer) {
    send(from(peer, sound(Kind::kOpen)));
    send(from(peer, sound(Kind::kMessage, peer == kPeer ? kNext : 0)));
  }
  listen();
  expect_only_answer(from(kPeers - 1, sound(Kind::kProbe, 0)), kFull, 0);

  // One that opens again finds no second place, so its probe must not be told to wait.
  exchange(sound(Kind::kOpen));
  expect_only_answer(sound(Kind::kMessage), kFull, kNext);
  expect_only_answer(sound(Kind::kProbe), kOk, kNext);
}

// The invitation is made in the very cycles in which a stream of packets is being taken.
TEST_F(FullRing, AnInvitationDisturbsNoPacketAtAnyMoment) {
  int number = kNext;
  for (int moment = 0; moment < 30; ++moment) {
    SCOPED_TRACE(moment);
    const Frame message = from(kRival, sound(Kind::kMessage, moment, kPacketBytes));
    expect_only_answer(message, kFull, moment);
    Frames expected{message.answer(kOk, moment)};
    for (int i = 0; i < 3; ++i) {
      const Frame put = sound(Kind::kPut, number++, 1);
      send(put);
      expected.push_back(put.answer(kOk, number));
    }
    rig.wait({10 + moment});
    EXPECT_THAT(make_room(), testing::UnorderedElementsAreArray(expected));
    ASSERT_EQ(exchange(message), Frames{message.answer(kOk, moment + 1)});
  }
  EXPECT_EQ(count(reg::BadPackets::kOffset), 0);
}

}  // namespace
}  // namespace weft::adapter_test

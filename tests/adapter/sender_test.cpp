// The sending side of the protocol: what it sends, and which answers it believes.
#include <set>

#include "axi/node_bus.hpp"
#include "sender_fixture.hpp"

namespace weft::adapter_test {
namespace {

using enum Operation;
using enum Outcome;

TEST_F(Sender, NothingFollowsAnOpeningUntilItsOwnAnswer) {
  ask(request(kPut, 1));
  EXPECT_EQ(latest.source, kSelf);
  EXPECT_EQ(latest.destination, kPeer);
  const Frame opened = latest.reply(Kind::kOpened, kFirst);
  for (const Frame& stray : strays_like(opened)) EXPECT_TRUE(ignored(stray));
  for (const Outcome other : {kOk, kDrained, kGap, kFull}) {
    for (const int ahead : {0, 1})
      EXPECT_TRUE(ignored(latest.answer(other, latest.number + ahead)));
  }
  EXPECT_EQ(after(opened), Numbers{0});
  EXPECT_EQ(latest.round, 0);
  EXPECT_EQ(count(reg::Probes::kOffset), 0);
  EXPECT_EQ(count(reg::Resends::kOffset), 0);
}

TEST_F(Sender, ASecondAnswerToAnOpeningIsIgnored) {
  ASSERT_EQ(begin(request(kPut, 6)), (Numbers{0, 1, 2, 3}));
  for (const int number : {0, 2, 100})
    EXPECT_TRUE(ignored(latest.reply(Kind::kOpened, kFirst + number)));
  EXPECT_EQ(after(kOk, 1), Numbers{4});
}

TEST_F(Sender, EachPacketOfARequestHasItsOwnAddressAndWhatRemains) {
  const Bytes bytes = rig.fill(kPort, {kData, 3 * kPacketBytes});
  for (const Operation operation : {kPut, kGet, kDatagram}) {
    Request asked = request(operation, 3, static_cast<int>(operation));
    asked.more = operation == kGet;
    if (operation == kDatagram) {
      host().submit(asked);
      numbers_of(listen());
    } else {
      begin(asked);
    }
    ASSERT_EQ(sent.size(), 3);
    for (std::uint32_t i = 0; i < 3; ++i) {
      const std::uint32_t done = i * kPacketBytes;
      const std::uint32_t size =
          operation == kGet ? 0 : std::min(asked.length - done, kPacketBytes);
      const int number = operation == kDatagram ? 0 : (kFirst + static_cast<int>(i)) % kNumbers;
      EXPECT_EQ(sent[i],
                (Frame{static_cast<Kind>(operation), kSelf, asked.peer, 0, asked.more, 0, 0, number,
                       asked.length - done, asked.remote + done, kKey, slice(bytes, done, size)}));
    }
    if (asked.more) host().submit({kGet, asked.peer});
  }
}

TEST_F(Sender, ABroadcastsPacketsCarryItsIdAndCountFromZero) {
  for (int i = 0; i < 22; ++i) host().perform({kDatagram, kPeers});
  const int id = static_cast<int>(host().submit(request(kBroadcast, 3)));
  numbers_of(listen());
  ASSERT_EQ(sent.size(), 3);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(sent[i].kind, Kind::kBroadcast);
    EXPECT_EQ(sent[i].round * kEpochs + sent[i].epoch, id % (kRounds * kEpochs));
    EXPECT_EQ(sent[i].number, i);
    EXPECT_EQ(sent[i].more, i > 0);
  }
  EXPECT_EQ(outcome(), kOk);
}

TEST_F(Sender, FourPacketsOfAPutThreeOfAGetOrOneOfAMessageAreUnanswered) {
  EXPECT_EQ(begin(request(kPut, 9, 1)), (Numbers{0, 1, 2, 3}));
  EXPECT_EQ(after(kOk, 1), Numbers{4});
  EXPECT_EQ(after(kOk, 4), (Numbers{5, 6, 7}));
  EXPECT_EQ(after(kOk, 8), Numbers{8});
  EXPECT_EQ(outcome(), std::nullopt);
  EXPECT_EQ(after(kOk, 9), Numbers{});
  EXPECT_EQ(outcome(), kOk);

  EXPECT_EQ(begin(request(kGet, 9, 2)), (Numbers{0, 1, 2}));
  EXPECT_EQ(after(data(0)), Numbers{3});
  EXPECT_EQ(begin(request(kMessage, 9, 3)), Numbers{0});
  EXPECT_EQ(after(kOk, 1), Numbers{1});
}

TEST_F(Sender, AnAnswerOfAnotherStreamOrEpochOrBeyondTheWindowIsIgnored) {
  ASSERT_EQ(begin(request(kPut, 9)), (Numbers{0, 1, 2, 3}));
  for (const Outcome any : {kOk, kBadKey, kDrained, kGap, kFull}) {
    for (const Frame& stray : strays_like(answer(any, 1))) EXPECT_TRUE(ignored(stray));
    for (const int number : {-1, 5, 7, 9, 17, 1025}) EXPECT_TRUE(ignored(answer(any, number)));
  }
  EXPECT_TRUE(ignored(answer(kOk, 0)));
  EXPECT_TRUE(ignored(data(0)));
  EXPECT_EQ(after(kOk, 1), Numbers{4});
  EXPECT_EQ(latest.round, 0);
}

TEST_F(Sender, AnAnswerThatNothingAwaitsIsIgnored) {
  begin(request(kPut, 1));
  after(kOk, 1);
  ASSERT_EQ(outcome(), kOk);
  for (const Outcome any : {kOk, kBadKey, kGap, kFull}) EXPECT_TRUE(ignored(answer(any, 1)));
  host().submit(request(kPut, 1));
  EXPECT_EQ(numbers_of(listen()), Numbers{1});
  EXPECT_EQ(latest.kind, Kind::kPut);
  EXPECT_EQ(latest.round, 0);
  EXPECT_EQ(count(reg::Resends::kOffset), 0);
}

TEST_F(Sender, AChainKeepsItsFailureWhateverComesBetweenItsEntries) {
  Request first = request(kPut, 1);
  first.more = true;
  begin(first);
  after(kBadKey, 0);
  const Frame late = answer(kOk, 1);
  EXPECT_EQ(host(1).perform({kDatagram, kPeers}), kBadNode);
  EXPECT_TRUE(ignored(late));
  for (const Frame& stray : strays_like(late)) EXPECT_TRUE(ignored(stray));

  host().submit(request(kPut, 1));
  EXPECT_TRUE(listen().empty());
  EXPECT_EQ(outcome(), kBadKey);
}

TEST_F(Sender, AGapSendsItBackOnceARound) {
  begin(request(kPut, 9));
  for (int gap = 1; gap <= 5; ++gap) {
    for (int ago = 1; ago < kRounds; ++ago) {
      for (const Outcome back : {kDrained, kGap, kFull}) {
        Frame stale = answer(back, gap);
        stale.round = (stale.round + kRounds - ago) % kRounds;
        EXPECT_TRUE(ignored(stale));
      }
    }
    EXPECT_EQ(after(kGap, gap), (Numbers{gap, gap + 1, gap + 2, gap + 3}));
    EXPECT_EQ(latest.round, gap % kRounds);
    EXPECT_EQ(latest.remaining, request(kPut, 9 - gap - 3).length);
    EXPECT_EQ(count(reg::Resends::kOffset), gap);
  }
  Frame late = answer(kOk, 9);  // an acknowledgment is true in any round
  late.round = 0;
  after(late);
  EXPECT_EQ(outcome(), kOk);
}

TEST_F(Sender, ARefusedMessageWaitsForItsInvitation) {
  for (const Outcome release : {kOk, kGap}) {
    begin(request(kMessage, 1, static_cast<int>(release)));
    const Frame first = latest;
    EXPECT_TRUE(ignored(answer(kFull, 0)));
    latest.round = 1;
    for (const Frame& stray : strays_like(answer(release, 0))) EXPECT_TRUE(ignored(stray));
    EXPECT_TRUE(ignored(answer(release, 1)));
    EXPECT_EQ(count(reg::Resends::kOffset), 0);
    EXPECT_EQ(after(release, 0), Numbers{0});
    EXPECT_EQ(latest.payload, first.payload);
    after(kOk, 1);
    EXPECT_EQ(outcome(), kOk);
  }
}

TEST_F(Sender, EachFailureEndsTheRequestAndTheNextStartsANewEpoch) {
  for (int failure = 1; failure <= 12; ++failure) {
    begin(request(kPut, 2));
    EXPECT_EQ(latest.epoch, (failure - 1) % kEpochs);
    Frame refusal = answer(static_cast<Outcome>(failure), failure % 3);
    refusal.round = failure % kRounds;
    EXPECT_EQ(after(refusal), Numbers{});
    EXPECT_EQ(outcome(), static_cast<Outcome>(failure));
  }
}

TEST_F(Sender, ARefusedOpeningEndsTheRequest) {
  ask(request(kGet, 1));
  after(latest.answer(kNotMember, latest.number));
  EXPECT_EQ(outcome(), kNotMember);
}

TEST_F(Sender, AFailureWithNothingUnansweredKeepsTheEpoch) {
  begin(request(kPut, 1));
  after(kOk, 1);
  ASSERT_EQ(outcome(), kOk);
  EXPECT_EQ(host().perform({kReceipt, kPeer}), kBadRequest);
  host().submit(request(kPut, 1));
  EXPECT_EQ(numbers_of(listen()), Numbers{1});
  EXPECT_EQ(latest.kind, Kind::kPut);
  EXPECT_EQ(latest.epoch, 0);
}

TEST_F(Sender, TheFirstOfTwoFailuresIsTheOutcome) {
  begin(request(kPut, 2));
  // A stalled link leaves no room for the visit that would end the request.
  stalled = true;
  host().submit(request(kDatagram, 4, 1));
  listen();
  exchange(answer(kBadKey, 0));
  exchange(answer(kNoAccess, 1));
  stalled = false;
  listen();
  EXPECT_THAT((std::array{outcome(), outcome()}), testing::UnorderedElementsAre(kBadKey, kOk));
}

TEST_F(Sender, AGetTakesOnlyTheDataThatIsNext) {
  ask(request(kGet, 2));
  Frame early = data(0);
  early.number = latest.number;
  EXPECT_TRUE(ignored(early));
  ASSERT_EQ(after(latest.reply(Kind::kOpened, kFirst)), (Numbers{0, 1}));

  for (const Frame& stray : strays_like(data(0))) EXPECT_TRUE(ignored(stray));
  for (const int number : {-1, 1, 2, 8, 1024}) EXPECT_TRUE(ignored(data(number)));
  // A short length must not be read as an outcome, either.
  for (const std::uint32_t bytes : {0, 4, 12, 14, 511}) EXPECT_TRUE(ignored(data(0, bytes)));
  for (const int number : {0, 1, 2}) EXPECT_TRUE(ignored(answer(kOk, number)));

  Frame first = data(0);
  first.round = 3;  // data is true in any round
  after(first);
  EXPECT_TRUE(ignored(data(0)));
  EXPECT_TRUE(ignored(data(1)));
  const Frame last = data(1, 12);
  after(last);
  EXPECT_EQ(outcome(), kOk);
  EXPECT_TRUE(same(memory({kData, kPacketBytes}), first.payload));
  EXPECT_TRUE(same(memory({kData + kPacketBytes, 12}), last.payload));
  EXPECT_TRUE(ignored(data(2, 12)));
}

TEST_F(Sender, AGetGoesBackToItsFirstMissingData) {
  begin(request(kGet, 4));
  ASSERT_EQ(after(data(0)), Numbers{3});
  EXPECT_TRUE(ignored(answer(kDrained, 1)));
  for (const Outcome loss : {kDrained, kGap}) {
    for (const int number : {2, 4}) EXPECT_EQ(after(loss, number), (Numbers{1, 2, 3}));
  }
  EXPECT_EQ(count(reg::Resends::kOffset), 4);
}

TEST_F(Sender, ALocalFaultSendsItsPacketAsBad) {
  rig.cluster.memory({kPort}).fail({kData + kPacketBytes + 100, 1});
  EXPECT_EQ(begin(request(kPut, 4)), Numbers{0});
  EXPECT_EQ(marked, 1);
  EXPECT_EQ(outcome(), kLocalFault);
}

TEST_F(Sender, OnlyTheFirstWordOfARouteSaysWhetherThereIsOne) {
  host().write(reg::Route::at(kPeer) + reg::Route::Word::at(1), 0);
  EXPECT_EQ(host().perform(request(kDatagram, 1)), kOk);
  host().write(reg::Route::at(kPeer), 0x0101'0100);
  host().write(reg::Route::at(kPeer) + reg::Route::Word::at(2), 1);
  EXPECT_EQ(host().perform(request(kDatagram, 1)), kUnreachable);
  EXPECT_EQ(host().perform(request(kDatagram, 1, kPeer + 1)), kOk);
  EXPECT_EQ(listen().size(), 2);
}

TEST_F(Sender, EveryOperationAndLengthBitIsChecked) {
  for (int operation = 0; operation < 16; ++operation) {
    const bool exists = operation >= 1 && operation <= 5;
    EXPECT_EQ(host().perform({static_cast<Operation>(operation), kPeers}),
              exists ? kBadNode : kBadRequest);
  }
  for (int bit = 23; bit < 32; ++bit) {
    EXPECT_EQ(host().perform({kPut, kPeers, 1U << bit, ~0U, ~0U, ~0U}),
              bit < 24 ? kBadNode : kBadRequest);
  }
  EXPECT_EQ(listen(), Frames{});
}

TEST_F(Sender, TheLastNumberOfAPartitionOrMachineIsTheLastThatCanBeNamed) {
  for (const int size : {1, 2, 33, kPeers - 1}) {
    host().write(reg::PartitionSize::kOffset, size);
    host().write(reg::Node::kOffset, kSelf | reg::Node::kCount.put(kPeers - size));
    for (const auto& [channel, limit] : {std::pair{0, size}, {1, kPeers - size}}) {
      EXPECT_EQ(host(channel).perform({kDatagram, limit}), kBadNode);
      EXPECT_EQ(host(channel).perform({kDatagram, limit - 1}), kOk);
      ASSERT_EQ(numbers_of(listen()).size(), 1);
      EXPECT_EQ(latest.destination, limit - 1);
    }
  }
}

TEST_F(Sender, APartitionsEntryBeyondTheTablesNamesNoNodeAndOnlyForTheUser) {
  for (const int real : {kPeers - 1, kPeers, 2 * kPeers + 1, 4 * kPeers + 1}) {
    host().write(reg::Partition::at(3), real);
    EXPECT_EQ(host(0).perform({kDatagram, 3}), real < kPeers ? kOk : kBadNode);
    EXPECT_EQ(host(1).perform({kDatagram, 3}), kOk);
    EXPECT_EQ(numbers_of(listen()).size(), real < kPeers ? 2 : 1);
    EXPECT_EQ(latest.destination, 3);
  }
}

TEST_F(Sender, ARequestWithNoPeerCompletesAfterTheOneBeforeItOnItsOwnChannel) {
  for (const bool unreadable : {false, true}) {
    const int peer = unreadable ? 5 : 6;
    begin(request(kPut, 1, peer));
    EXPECT_EQ(host(1).perform({kDatagram, 7}), kOk);
    if (unreadable) rig.cluster.memory({kPort}).fail({host().mailbox_entry(3), 4});
    host().submit({kDatagram, unreadable ? 8 : kPeers});
    EXPECT_EQ(host(1).perform({kDatagram, kPeers}), kBadNode);
    listen();
    EXPECT_EQ(outcome(), std::nullopt);
    after(kOk, 1);
    EXPECT_EQ(outcome(), kOk);
    EXPECT_EQ(outcome(), unreadable ? kLocalFault : kBadNode);
  }
}

TEST_F(Sender, MemorySeesPrivilegeOnJustTheSystemChannelsAccesses) {
  std::set<int> reads;
  std::set<int> writes;
  rig.each_cycle.emplace_back([&] {
    const AxiWires& bus = rig.bus(kPort).memory;
    if (bus.ar.valid) reads.insert(bus.ar.payload.protection);
    if (bus.aw.valid) writes.insert(bus.aw.payload.protection);
  });
  for (const int channel : {1, 0}) {
    const auto expect_own = [&](std::set<int>& seen) {
      listen();
      EXPECT_EQ(std::exchange(seen, {}), std::set{channel});
    };
    const std::uint32_t key = rig.key_to_all(kPort, channel);
    send({.kind = Kind::kOpen, .channel = channel});
    send({.kind = Kind::kGet, .channel = channel, .remaining = 4, .address = kData, .key = key});
    expect_own(reads);
    send({.kind = Kind::kDatagram, .channel = channel});
    expect_own(writes);
    host(1 - channel).perform({kDatagram, 1, 4});
    reads.clear();
    host(channel).perform({kDatagram, 1, 4});
    expect_own(reads);
  }
}

}  // namespace
}  // namespace weft::adapter_test

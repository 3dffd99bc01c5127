// When a sender probes a silent peer, and when it gives up.
#include "sender_fixture.hpp"

namespace weft::adapter_test {
namespace {

using enum Operation;
using enum Outcome;

class Probing : public Sender {
 protected:
  static constexpr int kTick = 400;

  Probing() { set_tick(kTick); }

  // Waits for the next packet, and gives the ticks since the call. A call comes in the tick of the
  // event that it follows, and a probe just after the start of one, so this rounds up.
  int ticks_to_next() {
    const Cycles start = rig.cluster.now();
    const std::size_t seen = arrivals.size();
    if (!rig.cluster.run_until([&] { return arrivals.size() > seen; }, {18 * kTick})) return -1;
    numbers_of(listen());
    return static_cast<int>(((arrivals.at(seen) - start).value + kTick - 1) / kTick);
  }
  Numbers next_waits(int count) {
    Numbers waits;
    while (count-- > 0) waits.push_back(ticks_to_next());
    return waits;
  }
  void begin_small(Operation operation, int peer = kPeer) {
    set_tick(kTick);  // starts a tick
    ASSERT_EQ(begin(request(operation, 1, peer)), Numbers{0});
  }
};

TEST_F(Probing, ProbesComeAfterFourTicksThenEightThenEverySixteen) {
  for (const Operation operation : {kPut, kGet}) {
    begin_small(operation, static_cast<int>(operation));
    const Frame first = latest;
    EXPECT_EQ(next_waits(6), (Numbers{4, 8, 16, 16, 16, 16}));
    // A stream is looked at every few cycles.
    EXPECT_NEAR((arrivals.back() - arrivals.end()[-5]).value, 4 * 16 * kTick, 5);
    EXPECT_EQ(latest.kind, operation == kGet ? Kind::kGetProbe : Kind::kProbe);
    EXPECT_EQ(std::tuple(latest.epoch, latest.round, latest.number),
              std::tuple(first.epoch, first.round, first.number + 1));
    after(operation == kGet ? data(0, 12) : answer(kOk, 1));
    EXPECT_EQ(outcome(), kOk);
  }
  EXPECT_EQ(count(reg::Probes::kOffset), 12);
  EXPECT_EQ(count(reg::Resends::kOffset), 0);
  EXPECT_EQ(ticks_to_next(), -1);
}

TEST_F(Probing, AnOpeningIsRepeatedAndItsAnswerStartsTheWaitsAfresh) {
  ask(request(kGet, 1));
  EXPECT_EQ(next_waits(2), (Numbers{4, 8}));
  EXPECT_EQ(latest.kind, Kind::kOpen);
  EXPECT_EQ(count(reg::Probes::kOffset), 2);
  EXPECT_EQ(after(latest.reply(Kind::kOpened, kFirst)), Numbers{0});
  EXPECT_EQ(next_waits(2), (Numbers{4, 8}));
}

TEST_F(Probing, OnlyAnAnswerThatIsBelievedStartsTheWaitsAfresh) {
  begin_small(kPut);
  EXPECT_EQ(next_waits(2), (Numbers{4, 8}));
  rig.wait({2 * kTick});
  exchange(answer(kOk, 2));
  EXPECT_EQ(ticks_to_next(), 14);
  rig.wait({2 * kTick});
  exchange(answer(kOk, 0));
  EXPECT_EQ(next_waits(2), (Numbers{4, 8}));
}

TEST_F(Probing, AGetsDataStartsTheWaitsAfresh) {
  begin(request(kGet, 2));
  EXPECT_EQ(next_waits(2), (Numbers{4, 8}));
  send(data(0));
  rig.wait({2 * kTick});
  EXPECT_EQ(next_waits(2), (Numbers{3, 8}));  // the data took over a tick to come
}

TEST_F(Probing, AResendStartsAWaitThatIsNoShorterThanTheLast) {
  begin_small(kPut);
  rig.wait({2 * kTick});
  EXPECT_EQ(after(kGap, 0), Numbers{0});
  EXPECT_EQ(next_waits(2), (Numbers{8, 16}));
}

TEST_F(Probing, ARefusedSenderProbesEverySixteenTicksForAsLongAsItIsAnswered) {
  begin_small(kMessage);
  set_tick(kTick, 1);
  for (int refusal = 0; refusal < 4; ++refusal) {
    exchange(answer(kFull, 0));
    EXPECT_EQ(ticks_to_next(), 16);
    EXPECT_EQ(latest.kind, Kind::kProbe);
    EXPECT_EQ(latest.number, kFirst);
  }
  EXPECT_EQ(outcome(), std::nullopt);
  EXPECT_EQ(ticks_to_next(), 16);
  EXPECT_EQ(outcome(), kUnreachable);

  // The request was still held, so the far end's count is unknown.
  ask(request(kMessage, 1));
  EXPECT_EQ(latest.epoch, 1);
}

TEST_F(Probing, APeerIsUnreachableWhenTriesProbesInARowHaveTimedOut) {
  for (const int tries : {0, 1, 2, 5}) {
    begin_small(kPut);
    set_tick(kTick / 2, tries);
    for (int probe = 0; probe <= tries; ++probe) {
      ASSERT_EQ(outcome(), std::nullopt) << probe << " of " << tries;
      ASSERT_GT(ticks_to_next(), 0);
    }
    EXPECT_EQ(outcome(), kUnreachable) << tries;
  }
}

TEST_F(Probing, OnlyTheFirstTwoProbesAreTriesWhileAFaultManagerReportsCongestion) {
  const auto report = [&](bool congested) {
    service_write(adapter::service::Network::kOffset, congested);
    EXPECT_EQ(reg::Status::kCongested.get(count(reg::Status::kOffset)), congested);
  };
  report(true);
  begin_small(kPut);
  set_tick(kTick, 3);
  EXPECT_EQ(next_waits(6), (Numbers{4, 8, 16, 16, 16, 16}));
  report(false);
  for (const bool last : {false, true}) {
    ticks_to_next();
    EXPECT_EQ(outcome(), last ? std::optional{kUnreachable} : std::nullopt);
  }
}

TEST_F(Probing, SilenceIsNoTryWhileTheLinkIsReceivingOrStalledButIsWhileItOnlySendsOrIsDown) {
  constexpr int kShortTick = 20;
  enum Use { kReceiving, kStalled, kSending, kDown };
  for (const Use use : {kSending, kReceiving, kStalled, kDown}) {
    begin_small(kPut, use);
    if (use == kDown) {
      rig.cluster.network().break_link(rig.link_from(kPort),
                                       {.stuck_low = {.credit = true, .credit_n = true}});
    }
    if (use == kReceiving)
      for (int i = 0; i < 12; ++i) send(random_bytes(500));
    if (use != kReceiving) host(1).submit(request(kDatagram, 12));
    set_tick(kShortTick, 3);
    for (int cycle = 0; cycle < 5000; cycle += 10) {
      stalled = use == kStalled && cycle % 20 == 0;
      rig.wait({10});
    }
    stalled = false;
    const bool congested = use == kReceiving || use == kStalled;
    EXPECT_EQ(outcome(), congested ? std::nullopt : std::optional{kUnreachable}) << use;
    if (congested) exchange(answer(kOk, 1));
    listen();
    EXPECT_EQ(outcome(), congested ? std::optional{kOk} : std::nullopt) << use;
  }
}

TEST_F(Probing, TheFirstOpeningIsNotATry) {
  set_tick(kTick, 0);
  ask(request(kPut, 1));
  EXPECT_EQ(outcome(), std::nullopt);
  EXPECT_EQ(ticks_to_next(), 4);
  EXPECT_EQ(outcome(), kUnreachable);
}

TEST_F(Probing, ALossIsATryOnlyIfNothingGotThrough) {
  set_tick(65'536, 2);
  begin(request(kMessage, 6));
  for (int gap = 0; gap < 5; ++gap) EXPECT_EQ(after(kGap, gap), Numbers{gap});
  for (int again = 0; again < 2; ++again) EXPECT_EQ(after(kGap, 4), Numbers{4});
  EXPECT_EQ(after(kGap, 4), Numbers{});
  EXPECT_EQ(outcome(), kUnreachable);
}

TEST_F(Probing, AProbeThatTheLinkHeldUpIsSentOnceItCanBe) {
  for (const int ticks : {20, 36, 52}) {
    begin_small(kPut, ticks);
    stalled = true;
    host().submit(request(kDatagram, 4));
    rig.wait({ticks * kTick});
    stalled = false;
    EXPECT_EQ(std::ranges::count(listen(), Kind::kProbe, &Frame::kind), 1) << ticks;
    after(kOk, 1);
  }
}

}  // namespace
}  // namespace weft::adapter_test

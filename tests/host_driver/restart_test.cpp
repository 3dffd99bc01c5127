// Nothing from before a node's restart is honoured after it, and nothing waits for it for ever.
#include "host_driver/fixture.hpp"
#include "weft/host_driver/collectives.hpp"

namespace weft::driver_test {
namespace {

enum class Reset { kNode, kSignal };

// Node 0 outlives the victim's reset, which node 3 brings about.
class Restart : public testing::TestWithParam<Reset> {
 protected:
  static constexpr NodeId kVictim{1};
  static constexpr NodeId kOther{2};
  static constexpr Cycles kBefore{3000};
  static constexpr Cycles kAfter{12'000};  // the victim has started again by then

  static MachineOptions options() {
    return {.cluster = {.network = {.shadows = false}, .time_limit = Cycles{200'000}}};
  }
  static void idle(Node& node) { node.compute(kAfter + kAfter); }

  void play(const Program& survivor, const Program& before, const Program& after = {},
            const Program& other = {}) {
    machine.on_start([after](Node& node, std::uint32_t) { after(node); });
    const Program resetter = [&](Node& node) {
      node.compute(kBefore);
      if (GetParam() == Reset::kNode) {
        machine.kill(kVictim);
        return machine.restart(kVictim, after);
      }
      node.signal(kVictim, Signal::kReset);
      if (after) node.signal(kVictim, Signal::kStart);
    };
    const std::array programs = {survivor, before, other, resetter};
    machine.run([&](Node& node) {
      if (const Program& program = programs.at(node.id().value)) program(node);
    });
  }

  // After a node's reset, the adapter fails the first request to it.
  static void greet_victim(Node& node) {
    try {
      node.send(kVictim, Tag{99}, {});
    } catch (const TransferError& error) {
      EXPECT_EQ(error.outcome(), Outcome::kPeerReset);
    }
  }

  Machine machine{Topology::parse("sp2:4"), options()};
};
INSTANTIATE_TEST_SUITE_P(By, Restart, testing::Values(Reset::kNode, Reset::kSignal),
                         [](const auto& each) {
                           return each.param == Reset::kNode ? "NodeReset" : "Signal";
                         });

TEST_P(Restart, AnOldOfferDoesNotFetchANewMessage) {
  play(
      [](Node& node) {
        node.compute(kAfter);
        EXPECT_EQ(outcome_of([&] { node.receive(kVictim); }), Outcome::kPeerReset);
      },
      [](Node& node) { node.send(kFirst, Tag{1}, pattern(kLarge, 1)); },
      [](Node& node) { node.send(kOther, Tag{2}, pattern(kLarge, 2)); },
      [](Node& node) {
        idle(node);
        EXPECT_EQ(node.receive().bytes, pattern(kLarge, 2));
      });
}

TEST_P(Restart, AnOldHandleIsRefusedEvenIfItsRegionIsStillHeld) {
  std::optional<Region> old;
  std::optional<Region> fresh;
  play(
      [&](Node& node) {
        const auto handle = node.receive().as<RegionHandle>();
        node.compute(kAfter);
        EXPECT_EQ(outcome_of([&] { node.put(handle, 0, pattern(16)); }), Outcome::kBadKey);
        EXPECT_EQ(outcome_of([&] { node.get(handle, 0, 16); }), Outcome::kBadKey);
        EXPECT_EQ(node.get(fresh->handle(), 0, 16), Bytes(16));
      },
      [&](Node& node) {
        old = node.register_memory(16);
        node.send(kFirst, {}, bytes_of(old->handle()));
        idle(node);
      },
      [&](Node& node) { fresh = node.register_memory(16); });
}

TEST_P(Restart, SendsAndRequestsThatItDiscardedFailAndCanBeMadeAgain) {
  play(
      [](Node& node) {
        auto received = node.start_request(kVictim, {}, {});
        auto queued = node.start_request(kVictim, {}, pattern(kLarge));
        auto offered = node.start_send(kVictim, {}, pattern(kLarge));
        auto synchronous = node.start_send(kVictim, {}, {}, SendMode::kSynchronous);
        EXPECT_EQ(outcome_of([&] { received.wait(); }), Outcome::kPeerReset);
        EXPECT_EQ(outcome_of([&] { queued.wait(); }), Outcome::kPeerReset);
        EXPECT_EQ(outcome_of([&] { offered.wait(); }), Outcome::kPeerReset);
        EXPECT_EQ(outcome_of([&] { synchronous.wait(); }), Outcome::kPeerReset);
        EXPECT_EQ(node.request(kVictim, {}, pattern(kLarge, 1)).bytes, pattern(kLarge, 1));
      },
      [](Node& node) {
        node.receive();
        idle(node);
      },
      [](Node& node) {
        const Message request = node.receive();
        node.reply(request, request.bytes);
      });
}

TEST_P(Restart, ASendThatItHadNotEvenLookedAtFailsAndItsMemoryIsFreeAgain) {
  MachineOptions small = options();
  small.cluster.memory_bytes = kProgramAddress + (64U << 10U);
  machine = Machine{Topology::parse("sp2:4"), small};
  const Bytes longest = pattern(16U << 10U);
  play(
      [&](Node& node) {
        EXPECT_EQ(outcome_of([&] { node.send(kVictim, {}, longest); }), Outcome::kPeerReset);
        node.send(kOther, {}, longest);
      },
      idle);
}

TEST_P(Restart, AReplyToItsOldRequestFailsAndDoesNotAnswerItsNewOne) {
  bool answered = false;
  play(
      [&](Node& node) {
        const Message old = node.receive();
        const Message fresh = node.receive();
        EXPECT_EQ(outcome_of([&] { node.reply(old, bytes_of("old")); }), Outcome::kPeerReset);
        node.reply(fresh, bytes_of("new"));
        node.receive();
      },
      [](Node& node) {
        node.request(kFirst, {}, {});
        ADD_FAILURE() << "nobody had replied";
      },
      [&](Node& node) {
        answered = node.request(kFirst, {}, {}).text() == "new";
        node.send(kFirst, {}, {});
      });
  EXPECT_TRUE(answered);
}

TEST_P(Restart, ItsNewSendsEndThoughThePeerLastSpokeToItsOldIncarnation) {
  for (const std::size_t size : {std::size_t{8}, kLarge}) {
    machine = Machine{Topology::parse("sp2:4"), options()};
    play(
        [&](Node& node) {
          node.send(kVictim, {}, {});
          EXPECT_EQ(node.receive().bytes, pattern(size));
          node.receive();
        },
        idle,
        [&](Node& node) {
          node.start_send(kFirst, {}, pattern(size), SendMode::kSynchronous).wait();
          node.send(kFirst, {}, {});
        });
  }
}

TEST_P(Restart, ACounterIsLostWithItsKeeperAndNoNewOneStandsIn) {
  const Program keep = [](Node& node) {
    Group group{node, {kVictim, kFirst}, Context{1}};
    const SharedCounter counter{group};
    idle(node);
  };
  play(
      [](Node& node) {
        Group group{node, {kVictim, kFirst}, Context{1}};
        SharedCounter counter{group};
        EXPECT_EQ(counter.fetch_add(), 0);
        node.compute(kAfter);
        greet_victim(node);
        EXPECT_EQ(outcome_of([&] { counter.fetch_add(); }), Outcome::kPeerReset);
      },
      keep, keep);
}

TEST_P(Restart, ACounterThatItNeverLeftDoesNotAnswerForALaterOne) {
  const auto expect_first = [](Node& node, std::int64_t initial) {
    Group group{node, {kFirst, kVictim}, Context{1}};
    SharedCounter counter{group};
    EXPECT_EQ(counter.fetch_add(), initial);
    node.send(kFirst, {}, {});
    idle(node);
  };
  play(
      [](Node& node) {
        for (const std::int64_t initial : {100, 200}) {
          Group group{node, {kFirst, kVictim}, Context{1}};
          const SharedCounter counter{group, initial};
          node.receive();
        }
      },
      [&](Node& node) { expect_first(node, 100); }, [&](Node& node) { expect_first(node, 200); });
}

TEST_P(Restart, ItsGroupsFailWhetherOrNotACallIsUnderWay) {
  const auto member = [](Cycles delay) -> Program {
    return [delay](Node& node) {
      Group group{node, {kFirst, kVictim, kOther}, Context{1}};
      node.compute(delay);
      EXPECT_EQ(outcome_of([&] { group.barrier(); }), Outcome::kPeerReset);
    };
  };
  play(member({}), member(kAfter), {}, member(kAfter));
}

TEST_P(Restart, AReceiveGoesOnToItsNextIncarnationUnlessItIsWatched) {
  play([](Node& node) { EXPECT_EQ(node.receive(kVictim).text(), "new"); }, idle,
       [](Node& node) { node.send(kFirst, {}, bytes_of("new")); },
       [](Node& node) {
         node.watch({kVictim}, {}, {.period = Cycles{2000}});
         EXPECT_EQ(outcome_of([&] { node.receive(kVictim); }), Outcome::kUnreachable);
       });
}

TEST_P(Restart, ADeadlockAfterItIsStillReported) {
  const std::string report = complaint<DeadlockError>([&] {
    play(
        [](Node& node) {
          node.compute(kAfter);
          node.request(kVictim, Tag{5}, {});
        },
        idle);
  });
  EXPECT_THAT(report, testing::StartsWith("deadlock"));
  EXPECT_THAT(report, HasSubstr("node 0 waits for a reply from node 1 with tag 5"));
}

}  // namespace
}  // namespace weft::driver_test

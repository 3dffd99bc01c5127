// Nothing from before a node's restart is honoured after it, and nothing waits for it for ever.
#include "host_driver/reset_trial.hpp"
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

void reset_node_at(Machine& machine, Cycles delay, NodeId node, const Program& program = {}) {
  machine.cluster().at(machine.now() + delay, [&machine, node, program] {
    machine.kill(node);
    machine.restart(node, program);
  });
}

TEST_P(Driver, AnOrderThatANodeTookBeforeItsResetFailsAndCanBeGivenAgain) {
  Machine machine = make();
  reset_node_at(machine, Cycles{2000}, kLast);
  run_pair(
      machine,
      [](Node& node) {
        EXPECT_EQ(outcome_of([&] { node.sense(kLast); }), Outcome::kPeerReset);
        EXPECT_EQ(node.sense(kLast), ProgramState::kStopped);
      },
      [](Node& node) {
        Bytes words(40'000);
        node.write_memory(kProgramAddress, words);  // serves nothing meanwhile
      });
}

TEST_P(Driver, AnAnswerToAnOrderFromBeforeAResetAnswersNoLaterOne) {
  Machine machine = make();
  const auto ask = [](std::uint32_t number) -> Program {
    return [number](Node& node) { EXPECT_EQ(node.call(kLast, 1, {number}), number); };
  };
  reset_node_at(machine, Cycles{1000}, kFirst, ask(2));
  run_pair(machine, ask(1), [](Node& node) {
    node.on_call(1, [](NodeId, const auto& arguments) { return arguments.at(0); });
    node.write_memory(kProgramAddress, Bytes(40'000));  // serves nothing meanwhile
  });
}

TEST_P(Driver, AMembersResetEndsItsPartitionsWaitAndReleaseSparesItsNewProgram) {
  Machine machine = make();
  machine.on_start([](Node& node, std::uint32_t) { node.receive(); });
  reset_node_at(machine, Cycles{4000}, NodeId{2},
                [](Node& node) { node.reply(node.receive(), {}); });
  machine.run({0}, [](Node& node) {
    Partition partition = node.allocate(2);
    partition.run();
    EXPECT_EQ(outcome_of([&] { partition.wait(); }), Outcome::kPeerReset);
    EXPECT_EQ(outcome_of([&] { partition.run(); }), Outcome::kPeerReset);
    EXPECT_EQ(outcome_of([&] { partition.poke(NodeId{1}, kProgramAddress, pattern(4)); }),
              Outcome::kPeerReset);
    EXPECT_EQ(partition.state(NodeId{0}), ProgramState::kRunning);
    partition.release();
    node.send(NodeId{1}, {}, {});
    node.request(NodeId{2}, {}, {});
  });
}

TEST_P(Driver, AMemberThatWasResetIsAnOutsider) {
  Machine machine = make();
  bool checked = false;
  reset_node_at(machine, Cycles{3000}, NodeId{2}, [](Node& node) {
    node.compute(Cycles{1000});
    EXPECT_EQ(outcome_of([&] { node.send(NodeId{1}, {}, {}); }), Outcome::kNotMember);
  });
  machine.on_start([&](Node& node, std::uint32_t) {
    node.compute(Cycles{10'000});
    EXPECT_EQ(outcome_of([&] { node.send(NodeId{1}, {}, {}); }), Outcome::kPeerReset);
    checked = true;
  });
  machine.run({0}, [&](Node& node) {
    Partition partition = node.allocate(2);
    partition.run();
    node.compute(Cycles{12'000});
  });
  EXPECT_TRUE(checked);
}

// With so many members, the first one's notices are out before the last one's reset.
TEST(RestartOfMany, ProgramsThatTheirHostEndsSeeNoFailureOfEachOthers) {
  Machine machine{Topology::parse("crossbar:24"), {.cluster = {.time_limit = Cycles{100'000}}}};
  int begun = 0;
  machine.on_start([&](Node& node, std::uint32_t) {
    ++begun;
    if (node.id() == NodeId{node.size() - 1}) node.request(NodeId{0}, {}, {});
    node.receive(node.id());
  });
  machine.run({0}, [](Node& node) {
    Partition partition = node.allocate(23);
    for (int round = 0; round < 2; ++round) {
      partition.load(pattern(4));
      partition.run();
      node.compute(Cycles{1000});
    }
    partition.release();
  });
  EXPECT_EQ(begun, 46);
}

TEST_P(Driver, AHostMayRestartAProgramThatItWatchesAndSharesAGroupWith) {
  Machine machine = make();
  machine.on_start([](Node& node, std::uint32_t) {
    Group group{node, {kFirst, kLast}, Context{1}};
    node.compute(Cycles{2000});
    group.barrier();
    node.receive();
  });
  machine.run({0}, [](Node& node) {
    std::vector<bool> changes;
    node.watch({kLast}, [&](NodeId, bool alive) { changes.push_back(alive); },
               {.period = Cycles{1000}});
    Group group{node, {kFirst, kLast}, Context{1}};
    for (int round = 0; round < 2; ++round) {
      node.signal(kLast, Signal::kReset);
      node.signal(kLast, Signal::kStart);
      group.barrier();
    }
    EXPECT_THAT(changes, testing::ElementsAre(false, true));
  });
}

TEST_P(Driver, ASendToANodeThatJoinsOrLeavesAPartitionFails) {
  Machine machine = make();
  run_pair(
      machine,
      [](Node& node) {
        node.compute(Cycles{1000});
        Partition partition = node.allocate({NodeId{3}, kFirst});
        auto send = node.start_send(NodeId{0}, {}, {}, SendMode::kSynchronous);
        node.compute(Cycles{1000});
        node.signal(NodeId{3}, Signal::kReset);
        EXPECT_EQ(outcome_of([&] { send.wait(); }), Outcome::kPeerReset);
      },
      [](Node& node) {
        auto to_satellite = node.start_send(NodeId{3}, {}, {}, SendMode::kSynchronous);
        auto to_host = node.start_request(kFirst, {}, {});
        EXPECT_EQ(outcome_of([&] { to_satellite.wait(); }), Outcome::kPeerReset);
        EXPECT_EQ(outcome_of([&] { to_host.wait(); }), Outcome::kPeerReset);
      });
}

TEST_P(Driver, GetsAdmittedBeforeAResetSignalGiveNoneOfTheNextProgramsBytes) {
  Machine machine = make();
  RegionHandle handle;
  const auto share = [&](Node& node, std::uint32_t life) {
    const Region region = node.register_memory(region_of_life(life));
    if (life == 1) handle = region.handle();
    node.receive();
  };
  machine.on_start(share);
  machine.run([&](Node& node) {
    if (node.id() == kLast) return share(node, 1);
    node.compute(Cycles{100});
    if (node.id() != kFirst) {
      EXPECT_EQ(node.get(handle, 0, witness::kRegionBytes), region_of_life(1));
      return;
    }
    node.compute(Cycles{1000});
    node.signal(kLast, Signal::kReset);
    node.signal(kLast, Signal::kStart, 2);
  });
}

TEST_P(Driver, ANodeThatWasOutOfServiceAtItsResetTellsItsPeersOnceItIsBack) {
  Machine machine = make({.fault_manager = FaultManagerOptions{}});
  machine.cluster().at(machine.now() + Cycles{1000}, [&] { machine.kill(kLast); });
  machine.cluster().at(machine.now() + Cycles{12'000}, [&] { machine.restart(kLast); });
  machine.cluster().at(machine.now() + Cycles{30'000}, [&] {
    EXPECT_THAT(machine.fault_manager().out_of_service(), testing::SizeIs(1));
    machine.fault_manager().restore(kLast);
  });
  machine.run({0}, [](Node& node) {
    EXPECT_EQ(outcome_of([&] { node.request(kLast, {}, {}); }), Outcome::kPeerReset);
  });
}

TEST_P(Driver, RandomResetsGiveErrorsButNoWrongBytesOrEndlessWaits) {
  play_reset_trials(GetParam());
}

}  // namespace
}  // namespace weft::driver_test

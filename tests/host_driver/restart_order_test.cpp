// Restarts under orders and partitions, and at random.
#include "host_driver/reset_trial.hpp"
#include "weft/host_driver/collectives.hpp"

namespace weft::driver_test {
namespace {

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

TEST_P(FaultyDriver, ANodeThatWasOutOfServiceAtItsResetTellsItsPeersOnceItIsBack) {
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

// A group uses nothing from a member's old incarnation, and fails only if that could be in it.
#include "host_driver/fixture.hpp"
#include "weft/host_driver/collectives.hpp"

namespace weft::driver_test {
namespace {

Group first_and_last(Node& node) { return Group{node, {kFirst, kLast}, Context{1}}; }

// Only the root gets the sums.
Bytes reduce_copies(Group& group, std::size_t count, int value) {
  const std::vector<int> values(count, value);
  return group.reduce(0, std::as_bytes(std::span{values}), elementwise<int>(std::plus{}));
}

void contribute_and_stay(Node& node, std::size_t count, int value) {
  Group group = first_and_last(node);
  reduce_copies(group, count, value);
  node.compute(Cycles{8000});
}

void expect_sums(Group& group, std::size_t count, int sum) {
  const std::vector<int> sums(count, sum);
  EXPECT_THAT(reduce_copies(group, count, 0),
              testing::ElementsAreArray(std::as_bytes(std::span{sums})));
}

TEST_P(Driver, ACollectiveDropsThePartsOfProgramsThatItsCallerReset) {
  for (const std::size_t count : {1, 127, 128}) {  // with a date, the last is too long for a packet
    Machine machine = make();
    machine.on_start([&](Node& node, std::uint32_t value) {
      contribute_and_stay(node, count, static_cast<int>(value));
    });
    machine.run({0}, [&](Node& node) {
      Group group = first_and_last(node);
      for (const std::uint32_t value : {111, 222, 333}) {
        node.signal(kLast, Signal::kReset);
        node.signal(kLast, Signal::kStart, value);
        node.compute(Cycles{3000});
      }
      expect_sums(group, count, 333);
    });
  }
}

TEST_P(Driver, AGroupMadeAfterANodesResetUsesOnlyItsNewPart) {
  for (const bool busy : {false, true}) {
    Machine machine = make();
    machine.cluster().at(machine.now() + Cycles{2000}, [&] {
      machine.kill(kLast);
      machine.restart(kLast, [](Node& node) { contribute_and_stay(node, 1, 222); });
    });
    run_pair(
        machine,
        [&](Node& node) {
          // If busy, it finds both parts and the notice waiting together.
          if (busy) node.write_memory(kProgramAddress, Bytes(40'000));
          node.compute(Cycles{6000});
          Group group = first_and_last(node);
          expect_sums(group, 1, 222);
        },
        [](Node& node) { contribute_and_stay(node, 1, 111); });
  }
}

TEST_P(Driver, ResettingAnOutsiderHidesNoMembersResetFromAnyCall) {
  Machine machine = make();
  machine.run({0, 3, 7}, [](Node& node) {
    if (node.id() == NodeId{3}) {
      node.compute(Cycles{1000});
      node.signal(kLast, Signal::kReset);
      return;
    }
    Group group = first_and_last(node);
    node.compute(Cycles{4000});
    node.signal(NodeId{2}, Signal::kReset);
    EXPECT_EQ(outcome_of([&] { group.barrier(); }), Outcome::kPeerReset);
    EXPECT_EQ(outcome_of([&] { group.barrier(); }), Outcome::kPeerReset);
  });
}

TEST_P(Driver, ACallAfterOneThatAResetInterruptedNamesTheResetToo) {
  Machine machine = make();
  machine.cluster().at(machine.now() + Cycles{2000}, [&] {
    machine.kill(kLast);
    machine.restart(kLast);
  });
  machine.run({0}, [](Node& node) {
    Group group = first_and_last(node);
    EXPECT_EQ(outcome_of([&] { group.barrier(); }), Outcome::kPeerReset);
    EXPECT_EQ(outcome_of([&] { group.barrier(); }), Outcome::kPeerReset);
  });
}

TEST_P(Driver, AResetInterruptsACallThatIsDoneInParts) {
  Machine machine = make();
  machine.cluster().at(machine.now() + Cycles{2000}, [&] {
    machine.kill(kLast);
    machine.restart(kLast);
  });
  machine.run({0, 1, 7}, [](Node& node) {
    Group group{node, {kFirst, NodeId{1}, kLast}, Context{1}};
    EXPECT_EQ(outcome_of([&] { group.all_reduce(Bytes(6000), elementwise<int>(std::plus{})); }),
              Outcome::kPeerReset);
  });
}

TEST_P(Driver, AResetBetweenRunsFailsNoGroupOfTheNextRun) {
  Machine machine = make();
  int met = 0;
  const Program meet = [&](Node& node) {
    Group{node, Context{1}}.barrier();
    ++met;
  };
  machine.run([](Node& node) { node.compute(Cycles{1000}); });
  machine.kill(kLast);
  machine.restart(kLast, meet);
  machine.run(meet);
  EXPECT_EQ(met, 8);
}

TEST(LateStart, IsNoRestart) {
  struct Delay : WaitReason {
    std::string describe() const override { return "its start"; }
  };
  const Topology topology = Topology::parse("sp2:4");
  const Routes routes{topology, Routing::kFixed};
  Cluster cluster{topology, routes};
  std::map<NodeId, std::unique_ptr<Node>> nodes;
  int met = 0;
  std::vector<NodeProgram> programs;
  for (NodeId id; id.value < topology.nodes(); ++id.value) {
    const auto start = [&, id](Device& device) {
      if (id == NodeId{1}) device.wait_for_interrupt(Cycles{500}, Delay{});
      nodes[id] = std::make_unique<Node>(device, id, topology, routes);
      nodes[id]->run([&](Node& node) {
        Group{node, Context{1}}.barrier();
        ++met;
      });
    };
    programs.push_back({id, start, [&, id](Device&) { nodes[id]->serve(); }});
  }
  cluster.run(programs);
  EXPECT_EQ(met, 4);
}

}  // namespace
}  // namespace weft::driver_test

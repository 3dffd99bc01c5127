#include "host_driver/fixture.hpp"

namespace weft::driver_test {
namespace {

constexpr Address kResult = 0x20000;

std::uint32_t peek_word(Partition& partition, int member) {
  return value_of<std::uint32_t>(partition.peek(NodeId{member}, kResult, 4));
}

TEST_P(Driver, TwoPartitionsRunAtOnceEachNumberedFromZero) {
  Machine machine = make();
  machine.on_start([](Node& node, std::uint32_t seed) {
    EXPECT_EQ(node.image(), pattern(1001, seed));
    EXPECT_EQ(outcome_of([&] { node.send(NodeId{node.size()}, {}, {}); }), Outcome::kBadNode);
    EXPECT_EQ(status_of([&] { node.sense(kFirst); }), OrderStatus::kDenied);
    node.send(NodeId{(node.id().value + 1) % node.size()}, {}, bytes_of(node.real_id()));
    const Message left = node.receive();
    EXPECT_EQ((left.source.value + 1) % node.size(), node.id().value);
    node.write_memory(kResult, left.bytes);
  });
  machine.run({0}, [](Node& node) {
    Partition odd = node.allocate({NodeId{7}, NodeId{1}, NodeId{3}});
    Partition rest = node.allocate(4);
    EXPECT_EQ(rest.real_id(NodeId{1}), NodeId{4});
    odd.load(pattern(1001, 1));
    rest.load(pattern(1001, 2));
    odd.run(1);
    rest.run(2);
    for (Partition* each : {&odd, &rest}) {
      each->wait();
      for (int member = 0; member < each->size(); ++member) {
        const NodeId left{(member + each->size() - 1) % each->size()};
        EXPECT_EQ(peek_word(*each, member), each->real_id(left).value);
        EXPECT_EQ(each->state(NodeId{member}), ProgramState::kExited);
      }
    }
  });
}

TEST_P(Driver, APartitionRefusesOutsidersUntilItIsReleased) {
  Machine machine = make();
  std::optional<Region> region;
  machine.run({kLast}, [&](Node& node) { region = node.register_memory(4); });
  const RegionHandle handle = region->handle();
  machine.run({0}, [&](Node& node) {
    Partition partition = node.allocate({kLast});
    for (const std::size_t size : {std::size_t{1}, kLarge}) {
      EXPECT_EQ(outcome_of([&] { node.send(kLast, {}, pattern(size)); }), Outcome::kNotMember);
    }
    EXPECT_EQ(outcome_of([&] { node.request(kLast, {}, {}); }), Outcome::kNotMember);
    EXPECT_EQ(outcome_of([&] { node.put(handle, 0, pattern(4)); }), Outcome::kNotMember);
    partition.release();
    EXPECT_THROW(partition.run(), UsageError);
    EXPECT_EQ(node.get(handle, 0, 4), Bytes(4));
  });
}

TEST_P(Driver, HaltHoldsAProgramAndRunLetsItGoOn) {
  Machine machine = make();
  machine.on_start([](Node& node, std::uint32_t) {
    for (std::uint32_t count = 1; node.read_memory(kResult + 4, 1).front() == std::byte{};
         ++count) {
      node.write_memory(kResult, bytes_of(count));
      node.compute(Cycles{100});
    }
  });
  machine.run({0}, [](Node& node) {
    Partition partition = node.allocate(2);
    partition.run();
    EXPECT_THROW(partition.wait(Cycles{2000}), TimeoutError);
    partition.halt();
    const std::uint32_t halted_at = peek_word(partition, 1);
    node.compute(Cycles{2000});
    EXPECT_EQ(peek_word(partition, 1), halted_at);
    partition.run();
    node.compute(Cycles{500});
    partition.poke(NodeId{1}, kResult + 4, bytes_of("!"));
    node.compute(Cycles{500});
    EXPECT_EQ(partition.state(NodeId{0}), ProgramState::kRunning);
    EXPECT_EQ(partition.state(NodeId{1}), ProgramState::kExited);
    EXPECT_GT(peek_word(partition, 1), halted_at);
    partition.poke_all(kResult + 4, bytes_of("!"));
    partition.wait();
  });
}

TEST_P(Driver, AHostMayBeAMemberOfItsPartition) {
  Machine machine = make();
  machine.on_start([](Node& node, std::uint32_t) {
    node.reply(node.receive(NodeId{2}), bytes_of(node.real_id()));
  });
  machine.run({4}, [](Node& node) {
    {
      Partition partition = node.allocate({NodeId{6}, NodeId{0}, NodeId{4}});
      EXPECT_EQ(node.id(), NodeId{2});
      EXPECT_EQ(node.size(), 3);
      partition.run();
      EXPECT_EQ(node.request(NodeId{0}, {}, {}).as<NodeId>(), NodeId{6});
    }
    EXPECT_EQ(node.sense(kFirst), ProgramState::kStopped) << "destroying it ended the programs";
    EXPECT_EQ(node.id(), NodeId{4});
    EXPECT_EQ(node.size(), 8);
  });
}

TEST_P(Driver, ANewProgramGetsNoMessageOfTheOld) {
  Machine machine = make();
  int checked = 0;
  machine.on_start([&](Node& node, std::uint32_t old) {
    const NodeId peer{1 - node.id().value};
    for (int i = 0; old != 0 && i < 1000; ++i) {  // until it is reset
      (void)node.start_send(peer, Tag{1}, pattern(400));
      node.compute(Cycles{100});
    }
    node.send(peer, Tag{2}, pattern(kLarge));
    EXPECT_EQ(node.receive().tag, Tag{2});
    ++checked;
  });
  machine.run({0}, [](Node& node) {
    Partition partition = node.allocate(2);
    partition.run(1);
    node.compute(Cycles{3000});
    partition.load(pattern(16));
    partition.run(0);
    partition.wait();
  });
  EXPECT_EQ(checked, 2);
}

TEST_P(Driver, AllocationPassesOverBusyNodesAndRefusesNonsense) {
  run_pair(
      [](Node& node) {
        EXPECT_EQ(status_of([&] { (void)node.allocate({kLast}); }), OrderStatus::kBusy);
        EXPECT_THAT(complaint<LimitError>([&] { (void)node.allocate(7); }),
                    HasSubstr("6 are free"));
        EXPECT_THROW((void)node.allocate(0), UsageError);
        EXPECT_THROW((void)node.allocate({NodeId{1}, NodeId{1}}), UsageError);
        EXPECT_EQ(outcome_of([&] { (void)node.allocate({NodeId{8}}); }), Outcome::kBadNode);

        Partition partition = node.allocate(2);
        EXPECT_EQ(status_of([&] { (void)node.allocate({NodeId{2}}); }), OrderStatus::kBusy);
        EXPECT_EQ(status_of([&] { partition.run(); }), OrderStatus::kNoProgram);
        EXPECT_EQ(status_of([&] { partition.load({}); }), OrderStatus::kBadImage);
        EXPECT_EQ(outcome_of([&] { partition.peek(NodeId{2}, kResult, 4); }), Outcome::kBadNode);
        for (const Address outside :
             {kProgramAddress - 1, kProgramAddress + node.program_memory_bytes()}) {
          EXPECT_THROW(partition.poke(kFirst, outside, pattern(1)), UsageError);
        }
        node.send(kLast, {}, {});
      },
      [](Node& node) { node.receive(); });
}

TEST_P(Driver, AllocationPassesOverAStoppedProgram) {
  bool finished = false;
  make().run({0, 1}, [&](Node& node) {
    if (node.id() != kFirst) {
      node.compute(Cycles{2000});
      finished = true;
      return;
    }
    node.signal(NodeId{1}, Signal::kStop);
    EXPECT_EQ(node.allocate(1).real_id(NodeId{0}), NodeId{2});
    EXPECT_EQ(status_of([&] { (void)node.allocate({NodeId{1}}); }), OrderStatus::kBusy);
    node.signal(NodeId{1}, Signal::kStart);
  });
  EXPECT_TRUE(finished);
}

TEST_P(Driver, ResumingRunsNoProgramAgainThatHadEnded) {
  Machine machine = make();
  std::vector<int> runs(2);
  machine.on_start([&](Node& node, std::uint32_t) {
    ++runs.at(node.id().value);
    if (node.id() == NodeId{1}) node.compute(Cycles{5000});
  });
  machine.run({0}, [&](Node& node) {
    Partition partition = node.allocate(2);
    partition.run();
    partition.halt();
    partition.run();
    partition.wait();
    EXPECT_THAT(runs, testing::ElementsAre(1, 1));
    partition.run();
    partition.wait();
    EXPECT_THAT(runs, testing::ElementsAre(2, 2));
  });
}

TEST_P(Driver, AProgramThatSpinsOnItsMemoryCanBeHaltedAndReleased) {
  Machine machine = make();
  machine.on_start([](Node& node, std::uint32_t) {
    while (node.read_memory(kResult, 1).front() == std::byte{}) {
    }
  });
  machine.run({0}, [](Node& node) {
    Partition partition = node.allocate(1);
    partition.run();
    partition.halt(Cycles{2000});
    EXPECT_EQ(partition.state(NodeId{0}), ProgramState::kStopped);
    partition.run();
    partition.release(Cycles{5000});
  });
}

TEST_P(Driver, APeekBeyondOneRequestIsRefusedWithItsLimit) {
  make({.cluster = {.memory_bytes = 256U << 20U}}).run({0}, [](Node& node) {
    Partition partition = node.allocate(1);
    EXPECT_THAT(
        complaint<LimitError>([&] { partition.peek(NodeId{0}, kProgramAddress, 16U << 20U); }),
        HasSubstr("16777215"));
  });
}

}  // namespace
}  // namespace weft::driver_test

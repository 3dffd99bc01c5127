// Restarts of RISC-V nodes, and of the native nodes that they talk to.
#include <weft_witness_program.hpp>

#include "host_driver/reset_trial.hpp"

namespace weft::driver_test {
namespace {

// Leaves the program installed, and the node in the partition of the whole machine.
void install_witness(Node& host) {
  Partition partition = host.allocate({kLast});
  partition.load(images::weft_witness_program());
  partition.release();
}

Message start_witness(Node& host, std::uint32_t life) {
  host.signal(kLast, Signal::kStart, life);
  return host.receive(kLast);
}

MachineOptions with_one_riscv_node() {
  return {.cpu = Cpu::kRiscv, .hosts = {{0}, {1}, {2}, {3}, {4}, {5}, {6}}};
}

TEST_P(Driver, ARiscvNodesResetEndsACallAndItsOldHandlesAreRefused) {
  Machine machine = make(with_one_riscv_node());
  machine.run({0}, [&](Node& node) {
    install_witness(node);
    const Message first = start_witness(node, 1);
    node.signal(kLast, Signal::kReset);
    const Message second = start_witness(node, 2);

    machine.cluster().at(node.now() + Cycles{3000}, [&] {
      machine.kill(kLast);
      machine.restart(kLast);
    });
    const std::uint32_t function = second.as<witness::Greeting>().slow_function;
    EXPECT_EQ(outcome_of([&] { node.call(kLast, function, {~0U, 0}); }), Outcome::kPeerReset);
    install_witness(node);
    const Message third = start_witness(node, 3);
    for (const Message* old : {&first, &second}) {
      EXPECT_EQ(outcome_of([&] { node.put(handle_in(*old), 0, pattern(8)); }), Outcome::kBadKey);
    }
    EXPECT_EQ(node.get(handle_in(third), 0, witness::kRegionBytes), region_of_life(3));
  });
}

TEST_P(Driver, GetsAdmittedBeforeARiscvProgramsEndGiveNoneOfTheNextOnesBytes) {
  Machine machine = make(with_one_riscv_node());
  RegionHandle handle;
  machine.run({0}, [&](Node& node) {
    install_witness(node);
    handle = handle_in(start_witness(node, 1));
  });
  machine.run([&](Node& node) {
    if (node.id() != kFirst) {
      EXPECT_EQ(node.get(handle, 0, witness::kRegionBytes), region_of_life(1));
      return;
    }
    node.compute(Cycles{500});
    node.signal(kLast, Signal::kReset);
    start_witness(node, 2);
  });
}

TEST_P(Driver, TheTailOfAMessageWhoseStartWasDiscardedIsNoMessage) {
  Machine machine = make(with_one_riscv_node());
  machine.run({0}, install_witness);
  // Node 0 is reset as soon as the greeting's first packet is in its memory.
  machine.run({1}, [&](Node& node) {
    node.signal(kFirst, Signal::kSense);
    node.signal(kLast, Signal::kStart, 1);
    const auto before = machine.cluster().last_write(kFirst);
    while (machine.cluster().last_write(kFirst) == before) node.compute(Cycles{10});
    node.signal(kFirst, Signal::kReset);
    node.compute(Cycles{3000});
  });
  machine.run({0}, [](Node& node) {
    for (const int offset : {0, 512, 1024}) {
      EXPECT_FALSE(node.try_probe(kAnyNode, Tag::any(Context{offset}))) << offset;
    }
  });
}

TEST_P(Driver, AWatchedRiscvProgramsResetEndsAReceive) {
  Machine machine = make(with_one_riscv_node());
  machine.run({0}, [](Node& node) {
    install_witness(node);
    start_witness(node, 1);
    node.watch({kLast}, {}, {.period = Cycles{3000}});
    auto receive = node.start_receive(kLast);
    node.compute(Cycles{3000});
    node.signal(kLast, Signal::kReset);
    EXPECT_EQ(outcome_of([&] { receive.wait(); }), Outcome::kUnreachable);
  });
}

TEST_P(Driver, AllocationPassesOverARiscvNodeWhoseProgramIsStopped) {
  make({.cpu = Cpu::kRiscv}).run([](Node& node) {
    install_witness(node);
    node.signal(kLast, Signal::kStart);
    node.signal(kLast, Signal::kStop);
    EXPECT_EQ(status_of([&] { (void)node.allocate({kLast}); }), OrderStatus::kBusy);
  });
}

TEST_P(Driver, RandomResetsOfRiscvNodesGiveErrorsButNoWrongBytesOrEndlessWaits) {
  play_reset_trials(GetParam(), images::weft_witness_program());
}

}  // namespace
}  // namespace weft::driver_test

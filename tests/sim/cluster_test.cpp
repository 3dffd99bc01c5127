// Programs on a cluster: what their calls cost, and every way in which a run can end.
#include "weft/sim/cluster.hpp"

#include <gmock/gmock.h>

#include <array>
#include <set>

#include "axi/node_bus.hpp"
#include "cli/scratch_folder.hpp"
#include "engine/part.hpp"
#include "weft/firmware/registers.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace weft::cluster_test {
namespace {

namespace reg = adapter::reg;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

constexpr std::uint32_t kChannel = reg::Channel::at(1);

struct Reason final : WaitReason {
  explicit Reason(std::string words) : text{std::move(words)} {}
  std::string describe() const override { return text; }
  std::string text;
};

// Runs an action when its scope ends.
struct AtExit {
  ~AtExit() { action(); }
  std::function<void()> action;
};

std::unique_ptr<Cluster> make(ClusterOptions options = {}) {
  const Topology topology = Topology::parse("sp2:3");
  return std::make_unique<Cluster>(topology, Routes{topology, Routing::kFixed}, std::move(options));
}

std::uint32_t identify(Device& cpu) {
  return cpu.read_register(reg::Identity::kOffset, Privilege::kUser);
}
void nap(Device& cpu, std::int64_t cycles) {
  cpu.wait_for_interrupt(cpu.now() + Cycles{cycles}, Reason{"time"});
}

std::function<void(Device&)> waits_for(const char* text) {
  return [text](Device& cpu) { cpu.wait_for_interrupt({}, Reason{text}); };
}

// Node 0 sends itself four bytes. Unless its route is wrong, they wake it.
void send_to_self(Device& cpu, std::uint8_t output_mask = 1) {
  using Own = reg::Channel;
  const std::array entry{
      adapter::request::Command::kOperation.put(static_cast<int>(adapter::Operation::kMessage)),
      4U};
  cpu.write_memory(0, std::as_bytes(std::span{entry}));
  for (const auto& [offset, value] : std::vector<std::pair<std::uint32_t, std::uint32_t>>{
           {reg::Route::at(0), 1 | output_mask << 8U},
           {reg::Node::kOffset, reg::Node::kCount.put(1)},
           {kChannel + Own::Mailbox::kOffset, 0},
           {kChannel + Own::Queue::kOffset, 0x1000},
           {kChannel + Own::Control::kOffset, Own::Control::kEnable.mask()},
           {kChannel + Own::Interrupts::kOffset, Own::Interrupts::kInbound.mask()},
           {kChannel + Own::Doorbell::kOffset, 1}}) {
    cpu.write_register(offset, value, Privilege::kSystem);
  }
}

TEST(Cluster, CallsCostTheirStatedCycles) {
  make()->run({{0}}, [](NodeId, Device& cpu) {
    Cycles last = cpu.now();
    const auto lap = [&] { return (cpu.now() - std::exchange(last, cpu.now())).value; };
    std::array<std::byte, 8> bytes{};
    EXPECT_EQ(last.value, 0);
    EXPECT_EQ(identify(cpu), reg::Identity::kValue.reset);
    EXPECT_EQ(lap(), 2);
    cpu.write_register(reg::PartitionSize::kOffset, 1, Privilege::kSystem);
    EXPECT_EQ(lap(), 3);
    cpu.write_memory(4, bytes);
    EXPECT_EQ(lap(), 2);
    cpu.read_memory(5, bytes);
    EXPECT_EQ(lap(), 3);
    cpu.read_memory(5, {});
    cpu.map_in(0, bytes);
    cpu.map_out(0, bytes);
    EXPECT_FALSE(cpu.wait_for_interrupt(Cycles{0}, Reason{"the past"}));
    EXPECT_EQ(lap(), 0);
    nap(cpu, 1'000'000'000'000);  // would never end if time did not jump
    EXPECT_EQ(lap(), 1'000'000'000'000);
  });
}

TEST(Cluster, AStoreLandsAtTheEndOfItsCycle) {
  const auto cluster = make();
  const std::vector ones(12, std::byte{1});
  cluster->run(
      {{{0}, [&](Device& cpu) { cpu.write_memory(4094, ones); }},
       {{1}, [&](Device& cpu) {
          for (const int landed : {0, 2, 6, 10, 12}) {
            EXPECT_EQ(std::ranges::count(cluster->memory({0}).read({4090, 20}), ones[0]), landed);
            nap(cpu, 1);
          }
        }}});
}

TEST(Cluster, AnInterruptWakesAProgramOnceMemoryIsWritten) {
  const auto cluster = make();
  EXPECT_FALSE(cluster->last_write({0}));
  cluster->run({{0}}, [&](NodeId, Device& cpu) {
    send_to_self(cpu);
    EXPECT_TRUE(cpu.wait_for_interrupt({}, Reason{"a message"}));
    EXPECT_THAT((cpu.now() - cluster->last_write({0}).value()).value,
                AllOf(testing::Gt(0), testing::Lt(5)));
  });
}

TEST(Cluster, BadAccessesThrowAndChangeNothing) {
  const auto cluster = make({.memory_bytes = 4096});
  cluster->run({{0}}, [&](NodeId, Device& cpu) {
    const std::vector ones(8, std::byte{1});
    EXPECT_THROW(cpu.write_memory(4092, ones), BusError);
    EXPECT_THROW(cpu.map_in(~0U - 3, ones), BusError);
    EXPECT_THROW(cpu.read_register(0x1'0000, Privilege::kSystem), BusError);
    EXPECT_THAT([&] { cpu.read_register(reg::Node::kOffset, Privilege::kUser); },
                ThrowsMessage<BusError>(HasSubstr("reading register 0xc without privilege")));
    EXPECT_THROW(identify(cluster->device({1})), std::logic_error);
    EXPECT_THROW(cluster->settle({1}), std::logic_error);
  });
  EXPECT_EQ(cluster->memory({0}).read({0, 4096}), std::vector<std::byte>(4096));
  EXPECT_THROW(identify(cluster->device({0})), std::logic_error);
}

TEST(Cluster, RefusesBadInput) {
  EXPECT_THROW(make({.memory_bytes = 6}), InputError);
  EXPECT_THROW(make({.stack_bytes = 100}), InputError);
  EXPECT_THROW(make({.watchdog = {0}}), InputError);
  EXPECT_THROW(make({.bus = {.read_latency = {0}}}), InputError);
  EXPECT_THROW(make({.bus = {.stall_chance = 1}}), InputError);
  const auto cluster = make();
  const auto never = [](NodeId, Device&) { ADD_FAILURE(); };
  EXPECT_THAT(
      [&] {
        cluster->run({{0}, {3}}, never);
      },
      ThrowsMessage<InputError>(HasSubstr("0 to 2")));
  EXPECT_THROW(cluster->run({{1}, {1}}, never), InputError);
  EXPECT_THROW(cluster->memory({-1}), InputError);
  cluster->run({});
}

TEST(Cluster, BackgroundFunctionsLastAsLongAsAnyMainInEachRun) {
  const auto cluster = make();
  for (const std::int64_t round : {1, 2}) {
    int wakes = 0;
    bool unwound = false;
    const auto serve = [&](Device& cpu) {
      const AtExit guard{[&] { unwound = identify(cpu) != 0; }};
      for (;; ++wakes) nap(cpu, 100);
    };
    cluster->run({{{0}, [](Device& cpu) { nap(cpu, 550); }},
                  {{1}, [](Device& cpu) { nap(cpu, 100); }, serve},
                  {{2}, {}, waits_for("work")}});
    EXPECT_EQ(wakes, 4);
    EXPECT_TRUE(unwound);
    EXPECT_EQ(cluster->now().value, round * 552);
  }
}

TEST(Cluster, ADeadlockSaysWhoWaitsForWhat) {
  std::set<std::string> messages;
  for (const bool skip_idle : {true, false}) {
    const auto cluster = make({.network = {.skip_idle = skip_idle}});
    const auto late = [](Device& cpu) {
      nap(cpu, 500);
      identify(cpu);
      waits_for("node 2")(cpu);
    };
    try {
      cluster->run({{{0}, {}, waits_for("")}, {{1}, late}, {{2}, {}, waits_for("a call")}});
      ADD_FAILURE();
    } catch (const DeadlockError& error) {
      messages.insert(error.what());
    }
  }
  EXPECT_THAT(
      messages,
      testing::ElementsAre(AllOf(
          HasSubstr("deadlock at cycle 50"), Not(HasSubstr("node 0")),
          HasSubstr("node 1 waits for node 2\n  node 2 waits for a call, in the background"))));
}

TEST(Cluster, ByDefaultAnAdapterGivesUpBeforeTheWatchdogDoes) {
  using Timeout = adapter::reg::Timeout;
  constexpr int kTicksAProbe = 16;
  EXPECT_GT(ClusterOptions{}.watchdog.value,
            (Timeout::kTries.reset + 1) * kTicksAProbe * (Timeout::kTick.reset + 1));
}

TEST(Cluster, TheWatchdogEndsARunThatIsBusyToNoPurpose) {
  const auto cluster = make({.watchdog = {3000}});
  const auto program = [](Device& cpu) {
    send_to_self(cpu, /*output_mask=*/2);
    nap(cpu, 10'000);  // a deadline is not an alarm
    waits_for("an echo")(cpu);
  };
  EXPECT_THAT(
      [&] {
        cluster->run({{{0}, program}});
      },
      ThrowsMessage<DeadlockError>(AllOf(HasSubstr("stuck at cycle 130"), HasSubstr("an echo"))));
}

TEST(Cluster, TheTimeLimitEndsAProgramThatPolls) {
  bool unwound = false;
  const auto program = [&](Device& cpu) {
    const AtExit guard{[&] { unwound = true; }};
    for (;;) identify(cpu);
  };
  EXPECT_THAT(
      [&] {
        make({.time_limit = Cycles{700}})->run({{{0}, program}});
      },
      ThrowsMessage<DeadlockError>(HasSubstr("time limit at cycle 700")));
  EXPECT_TRUE(unwound);
}

TEST(Cluster, AnExceptionUnwindsEveryProgramAndLeavesTheClusterUsable) {
  const auto cluster = make();
  int unwound = 0;
  const auto program = [&](NodeId node, Device& cpu) {
    const AtExit guard{[&] {
      nap(cpu, 10);
      unwound += std::uncaught_exceptions();
    }};
    nap(cpu, node.value == 1 ? 50 : 1000);
    throw std::range_error{"from node " + std::to_string(node.value)};
  };
  EXPECT_THAT(([&] {
                cluster->run({{0}, {1}, {2}}, program);
              }),
              ThrowsMessage<std::range_error>(HasSubstr("from node 1")));
  EXPECT_EQ(unwound, 3);
  cluster->run({{0}, {1}}, [](NodeId, Device& cpu) { EXPECT_NE(identify(cpu), 0); });
}

TEST(Cluster, ProgramsThatBlockInHandlersKeepTheirOwnExceptions) {
  make()->run({{0}, {1}, {2}}, [](NodeId node, Device& cpu) {
    const std::string own = std::to_string(node.value);
    const auto rethrow_later = [&] {
      try {
        throw std::range_error{own};
      } catch (...) {
        nap(cpu, 10);
        throw;
      }
    };
    EXPECT_THAT(rethrow_later, ThrowsMessage<std::range_error>(testing::StrEq(own)));
  });
}

TEST(Cluster, AProgramThatWillNotEndIsAbandoned) {
#ifdef __SANITIZE_ADDRESS__
  const __lsan::ScopedDisabler abandoning_leaks;
#endif
  const auto swallows = [](Device& cpu) {
    for (;;) {
      try {
        nap(cpu, 1000);
      } catch (const RunEnded&) {
      }
    }
  };
  const auto lingers = [](Device& cpu) {
    const AtExit guard{[&] { waits_for("ever")(cpu); }};
    nap(cpu, 1000);
  };
  const auto cluster = make();
  for (const auto& stubborn : std::vector<std::function<void(Device&)>>{swallows, lingers}) {
    EXPECT_THAT(([&] {
                  cluster->run({{{0}, {}, stubborn}});
                }),
                ThrowsMessage<DeadlockError>(HasSubstr("did not end")));
    EXPECT_EQ(std::uncaught_exceptions(), 0);
  }
}

TEST(Cluster, AResetCutsTheAccessThatIsUnderWay) {
  const auto cluster = make();
  const auto victim = [](Device& cpu) {
    cpu.write_register(reg::PartitionSize::kOffset, 2, Privilege::kSystem);
    EXPECT_THAT([&] { identify(cpu); }, ThrowsMessage<BusError>(HasSubstr("was reset")));
    EXPECT_EQ(cpu.read_register(reg::PartitionSize::kOffset, Privilege::kSystem), 0);
  };
  cluster->run({{{0}, victim}, {{1}, [&](Device& cpu) {
                                  nap(cpu, 4);
                                  cluster->reset_adapter({0});
                                }}});
}

TEST(Cluster, ABrokenAxiRuleEndsTheRun) {
  NodeBus* bus = nullptr;
  const auto cluster = make({.make_node = [&](const NodeSocket& socket, NodeBus& its) {
    if (socket.id.value == 2) bus = &its;
    return std::unique_ptr<Part>{};
  }});
  const auto program = [&](Device& cpu) {
    bus->registers.b.valid = true;
    identify(cpu);
  };
  EXPECT_THAT(([&] {
                cluster->run({{{2}, program}});
              }),
              ThrowsMessage<HardwareError>(
                  HasSubstr("node 2's AXI4-Lite port broke a rule in cycle 0: B came")));
}

TEST(Cluster, TwoInOneProcessAndAWaveformChangeNothing) {
  const cli::ScratchFolder folder;
  const std::string wave = folder.path("wave.fst");
  const BusTiming bus{.stall_chance = 0.4};
  const auto echo = [](Device& cpu) {
    send_to_self(cpu);
    waits_for("an echo")(cpu);
  };
  {
    const auto plain = make({.bus = bus});
    const auto traced = make({.network = {.wave = wave}, .bus = bus});
    plain->run({{{0}, echo}, {{1}, [&](Device&) { traced->run({{{0}, echo}}); }}});
    EXPECT_EQ(plain->now(), traced->now());
    EXPECT_GT(plain->now().value, 50);
  }
  EXPECT_GT(std::filesystem::file_size(wave), 10'000);
}

}  // namespace
}  // namespace weft::cluster_test

// Random operations under random bus stalls, against a plain reference.
#include <algorithm>
#include <deque>

#include "host_driver/fixture.hpp"

namespace weft::driver_test {
namespace {

constexpr int kPlayers = 4;
constexpr int kSteps = 25;
// Only one node uses each slice of a region, so the result does not depend on timing.
constexpr std::uint32_t kSliceBytes = 1500;
constexpr std::uint32_t kTrialMemory = 512U << 10U;

class Trial {
 public:
  Trial(Machine& machine, unsigned seed) : machine_{machine}, seed_{seed} {
    machine_.run({0, 1, 2, 3}, [&](Node& node) {
      const int self = node.id().value;
      guards_.push_back(node.register_memory(pattern(64), Access::kRead));
      regions_[self] = node.register_memory(pattern(kPlayers * kSliceBytes, self));
      guards_.push_back(node.register_memory(pattern(64), Access::kRead));
    });
    for (int node = 0; node < machine_.topology().nodes(); ++node) {
      reference_.push_back(memory_of(node));
    }
  }

  void play() {
    machine_.run({0, 1, 2, 3}, [&](Node& node) { play_on(node); });
    machine_.run({0, 1, 2, 3}, [&](Node& node) {
      for (int source = 0; source < kPlayers; ++source) {
        for (const Bytes& sent : sent_[source][node.id().value]) {
          EXPECT_EQ(node.receive(NodeId{source}).bytes, sent);
        }
      }
      EXPECT_FALSE(node.try_probe());
    });
  }

  // A player's driver keeps rings and buffers in memory too. All else must match.
  void compare_memory() {
    for (int node = 0; node < machine_.topology().nodes(); ++node) {
      const Bytes found = memory_of(node);
      const auto compare = [&](std::uint32_t first, std::uint32_t bytes) {
        EXPECT_EQ(std::memcmp(&found[first], &reference_[node][first], bytes), 0)
            << "node " << node << ", from address " << first;
      };
      if (node >= kPlayers) {
        compare(0, kTrialMemory);
        continue;
      }
      const RegionHandle region = regions_[node]->handle();
      compare(kProgramAddress, (kTrialMemory - kProgramAddress) / 8);
      compare(region.address - 64, region.bytes + 128);
    }
  }

 private:
  struct Step {
    Pending<void> operation;
    bool refused = false;
    Bytes read;
    Bytes expected;
  };

  Bytes memory_of(int node) {
    return machine_.cluster().memory(NodeId{node}).read({0, kTrialMemory});
  }

  void play_on(Node& node) {
    std::mt19937 random{seed_ * kPlayers + node.id().value};
    std::deque<Step> steps;
    for (int i = 0; i < kSteps; ++i) {
      start_step(node, random, steps.emplace_back());
      if (random() % 4 == 0) node.compute(Cycles{static_cast<int>(random() % 600)});
    }
    std::shuffle(steps.begin(), steps.end(), random);
    for (Step& step : steps) {
      if (step.refused) {
        EXPECT_THROW(step.operation.wait(), TransferError);
      } else if (!step.read.empty() || random() % 4 != 0) {  // the rest are dropped
        step.operation.wait();
        EXPECT_EQ(step.read, step.expected);
      }
    }
  }

  void start_step(Node& node, std::mt19937& random, Step& step) {
    const int self = node.id().value;
    const int peer = static_cast<int>(random() % kPlayers);
    const std::size_t size =
        std::array{random() % 9, 505 + random() % 16, random() % 1200}[random() % 3];
    const std::size_t offset = self * kSliceBytes + random() % (kSliceBytes - size + 1);
    const Bytes bytes = pattern(size, random());
    RegionHandle far = regions_[peer]->handle();
    const WritableBytes model{&reference_[peer][far.address + offset], size};
    const std::size_t cut = random() % (size + 1);

    switch (random() % 8) {
      case 0:
      case 1:
        sent_[self][peer].push_back(bytes);
        step.operation = node.start_send(NodeId{peer}, Tag{static_cast<int>(random() % 3)}, bytes);
        break;
      case 2:
        step.operation = node.start_put(far, offset, bytes);
        std::ranges::copy(bytes, model.begin());
        break;
      case 3:
        step.operation = node.start_put({{far, offset + cut, ByteView{bytes}.subspan(cut)},
                                         {far, offset, ByteView{bytes}.first(cut)}});
        std::ranges::copy(bytes, model.begin());
        break;
      case 4:
      case 5:
        step.expected.assign(model.begin(), model.end());
        step.read.resize(size);
        step.operation = node.start_get({{far, offset + cut, WritableBytes{step.read}.subspan(cut)},
                                         {far, offset, WritableBytes{step.read}.first(cut)}});
        break;
      case 6:
        step.refused = true;
        far.key ^= 1U << (8 + random() % 24);
        step.operation = node.start_put(far, offset, bytes);
        break;
      default:
        step.refused = true;
        step.operation = node.start_put(far, far.bytes - size + 1, bytes);
    }
  }

  Machine& machine_;
  unsigned seed_;
  std::array<std::optional<Region>, kPlayers> regions_;
  std::vector<Region> guards_;
  std::vector<Bytes> reference_;  // every node's whole memory
  std::array<std::array<std::vector<Bytes>, kPlayers>, kPlayers> sent_;
};

// --gtest_repeat with --gtest_shuffle tries other seeds.
TEST_P(Driver, RandomOperationsUnderStallsMatchAReference) {
  const unsigned first =
      GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1;
  for (unsigned seed = first; seed < first + 3; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    MachineOptions options{.routing = on_routers() ? Routing::kFixed : Routing::kRandom,
                           .seed = seed};
    options.cluster.memory_bytes = kTrialMemory;
    options.cluster.bus = {.read_latency = Cycles{1 + seed % 7},
                           .write_latency = Cycles{1 + seed % 5 * 4},
                           .late_writes = seed % 2 == 0,
                           .stall_chance = 0.1 + 0.25 * (seed % 3),
                           .seed = seed};
    Machine machine = make(options);
    Trial trial{machine, seed};
    trial.play();
    trial.compare_memory();
  }
}

}  // namespace
}  // namespace weft::driver_test

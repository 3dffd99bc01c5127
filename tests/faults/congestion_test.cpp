// A peer whose path is starved is not a dead one. On a line of elements, each merge halves the
// share of whatever comes from further away.
#include "managed.hpp"

namespace weft::manager_test {
namespace {

class Line {
 public:
  explicit Line(bool managed)
      : machine{Topology::parse("mesh:8x1"),
                {.cluster = limited({.network = {.shadows = false}}),
                 .fault_manager = managed ? std::optional{FaultManagerOptions{}} : std::nullopt}} {}

  // Every node opens a region, and then runs the program.
  void run(const Program& program) {
    machine.run([&](Node& node) {
      const Region region = node.register_memory(kBlock);
      regions[node.id().value] = region.handle();
      ++running_;
      node.compute(Cycles{100});
      program(node);
      --running_;
      while (running_ > 0) node.compute(Cycles{1000});
    });
  }

  // So that the node gives up on a silent peer in thousands of cycles, not millions.
  void hurry(const Node& node, std::uint32_t tick, std::uint32_t tries) {
    using Timeout = adapter::reg::Timeout;
    machine.cluster().device(node.id()).write_register(
        Timeout::kOffset, Timeout::kTick.put(tick - 1) | Timeout::kTries.put(tries),
        Privilege::kSystem);
  }

  static constexpr std::size_t kBlock = 8192;

  Machine machine;
  std::array<RegionHandle, 8> regions{};

 private:
  int running_ = 0;
};

TEST(Congestion, AGetThatItsOwnNeighboursStarveIsNotGivenUp) {
  Line line{/*managed=*/false};
  line.run([&](Node& node) {
    if (node.id().value != 0) return;
    line.hurry(node, 32, 6);
    std::vector<Bytes> blocks(7, Bytes(Line::kBlock));
    std::vector<Pending<void>> gets;
    gets.reserve(blocks.size());
    for (int n = 1; n < 8; ++n) gets.push_back(node.start_get(line.regions[n], 0, blocks[n - 1]));
    for (Pending<void>& get : gets) EXPECT_NO_THROW(get.wait());
  });
}

TEST(Congestion, APutThatIsHeldUpAtItsOwnLinkIsNotGivenUp) {
  Line line{/*managed=*/false};
  line.run([&](Node& node) {
    if (node.id().value == 0) return;
    line.hurry(node, 4, 255);
    EXPECT_NO_THROW(node.put(line.regions[0], 0, Bytes(Line::kBlock)));
  });
}

// Nodes 2 to 7 put to node 1, so node 7's answers to node 0 starve while node 0's link is quiet.
void starve_answers(Line& line, const Program& at_node_0) {
  line.run([&](Node& node) {
    if (node.id().value > 1) node.put(line.regions[1], 0, Bytes(Line::kBlock));
    if (node.id().value != 0) return;
    line.hurry(node, 32, 6);
    node.compute(Cycles{5000});
    at_node_0(node);
  });
}

TEST(Congestion, ElsewhereItTakesAFaultManagerToTellItFromADeath) {
  for (const bool managed : {false, true}) {
    Line line{managed};
    starve_answers(line, [&](Node& node) {
      EXPECT_EQ(outcome_of_send(node, kFar), managed ? Outcome::kOk : Outcome::kUnreachable);
    });
    if (managed) {
      EXPECT_THAT(line.machine.fault_manager().incidents(), IsEmpty());
    }
  }
}

TEST(Congestion, AWatchedPeerIsLostWhenItDiesAndNotBefore) {
  Line line{/*managed=*/true};
  starve_answers(line, [&](Node& node) {
    std::vector<bool> changes;
    node.watch({kFar}, [&](NodeId, bool alive) { changes.push_back(alive); },
               {.period = Cycles{1000}, .patience = Cycles{2000}});
    node.compute(Cycles{60'000});
    EXPECT_THAT(changes, IsEmpty());
    line.machine.kill(kFar);
    node.compute(Cycles{15'000});
    EXPECT_THAT(changes, ElementsAre(false));
  });
}

TEST(Congestion, AWatchedPeerWhoseProcessorHangsIsStillLost) {
  Line line{/*managed=*/true};
  line.run([&](Node& node) {
    const int id = node.id().value;
    if (id > 2) node.put(line.regions[2], 0, Bytes(Line::kBlock));
    // Reading a register serves nothing, so its driver answers no beat meanwhile.
    while (id == 1 && node.now() < Cycles{25'000}) {
      line.machine.cluster().device(node.id()).read_register(0, Privilege::kUser);
    }
    if (id != 0) return;
    node.compute(Cycles{8000});
    node.watch({NodeId{1}}, {}, {.period = Cycles{1000}, .patience = Cycles{2000}});
    node.compute(Cycles{5000});
    EXPECT_TRUE(node.alive({1}));
    node.compute(Cycles{5000});
    EXPECT_FALSE(node.alive({1}));
  });
}

}  // namespace
}  // namespace weft::manager_test

// Groups: their collectives and shared counters.
#include "weft/host_driver/collectives.hpp"

#include <numeric>

#include "host_driver/fixture.hpp"

namespace weft::driver_test {
namespace {

constexpr Context kOwn{3};

// Runs `program` on these nodes, each with its Group of them.
void in_group(Machine& machine, const std::vector<NodeId>& members,
              const std::function<void(Node&, Group&)>& program) {
  machine.run(members, [&](Node& node) {
    Group group{node, members, kOwn};
    program(node, group);
  });
}

// Of several sizes, and in no order.
const std::vector<std::vector<NodeId>> kGroups = {
    {{4}}, {{6}, {1}}, {{2}, {7}, {0}}, {{5}, {0}, {3}, {7}, {1}, {6}}};

// Empty, relayed, direct, and longer than a packet.
Bytes piece_between(int from, int to) {
  constexpr std::array<std::size_t, 6> kSizes = {0, 256, 3, 257, 40, 700};
  return pattern(kSizes[(from + 2 * to) % kSizes.size()], from * 8 + to);
}

// Joins runs of ranks, and spoils the result unless the later starts where the earlier ends.
struct Ranks {
  int first = 0;
  int last = 0;
  bool operator==(const Ranks&) const = default;
};
const Reduction kJoin = elementwise<Ranks>([](Ranks earlier, Ranks later) {
  return earlier.last + 1 == later.first ? Ranks{earlier.first, later.last} : Ranks{-9, -9};
});

Cycles time_of(Machine& machine, const std::function<void(Group&)>& call) {
  const Cycles start = machine.now() + Cycles{100};
  Cycles end;
  machine.run([&](Node& node) {
    Group group{node, kOwn};
    node.compute(start - node.now());
    call(group);
    end = std::max(end, node.now());
  });
  return end - start;
}

TEST_P(Driver, NoMemberLeavesABarrierBeforeTheLastHasEntered) {
  Machine machine = make();
  for (const auto& members : kGroups) {
    std::vector<bool> entered(members.size());
    in_group(machine, members, [&](Node& node, Group& group) {
      for (int late = 0; late < group.size(); ++late) {
        if (group.rank() == late) {
          node.compute(Cycles{1500});
          entered[late] = true;
        }
        group.barrier();
        EXPECT_TRUE(entered[late]) << "rank " << group.rank() << " of " << group.size();
      }
    });
  }
}

TEST_P(FullMachine, ABarrierTakesAtMostAThousandCyclesOnceItsStreamsAreOpen) {
  Machine machine = make();
  const auto barrier = [](Group& group) { group.barrier(); };
  EXPECT_LE(time_of(machine, barrier).value, 1600);
  EXPECT_LE(time_of(machine, barrier).value, 1000);
}

TEST_P(Driver, ABroadcastFromAnyRootReachesEveryMember) {
  Machine machine = make();
  for (const auto& members : kGroups) {
    in_group(machine, members, [](Node&, Group& group) {
      for (int root = 0; root < group.size(); ++root) {
        const Bytes sent = piece_between(root, 1);
        EXPECT_EQ(group.broadcast(root, group.rank() == root ? ByteView{sent} : ByteView{}), sent);
      }
    });
  }
}

TEST_P(Driver, ALongBroadcastTakesOnePassOnACrossbarAndOneForEachDoublingOtherwise) {
  Machine machine = make();
  const Bytes sent = pattern(8000);
  const Cycles time =
      time_of(machine, [&](Group& group) { EXPECT_EQ(group.broadcast(5, sent), sent); });
  const double passes = static_cast<double>(time.value) / sent.size();
  EXPECT_LT(passes, machine.topology().fabric() == Fabric::kCrossbar ? 1.3 : 3.6);
}

TEST_P(Driver, ABroadcastReachesAMemberThatHasNoRegionOrNoMemoryFree) {
  Machine machine = make({.cluster = {.memory_bytes = 256 << 10}});
  const Bytes sent = pattern(kLarge);
  in_group(machine, kGroups.back(), [&](Node& node, Group& group) {
    std::vector<Region> regions;
    while (group.rank() == 2 && regions.size() < kMaxRegions) {
      regions.push_back(node.register_memory(1));
    }
    if (group.rank() == 3) regions.push_back(node.register_memory(78'000));
    EXPECT_EQ(group.broadcast(1, sent), sent);
    for (const Region& region : regions) {
      EXPECT_EQ(region.read(region.size() - 1, 1), Bytes(1)) << "it was written over";
    }
  });
}

TEST_P(FaultyDriver, ABroadcastIsRepairedWhereAPacketWasLost) {
  Machine machine = make({.profile = true});
  const LinkId link = *machine.topology().link_to(NodeId{4});
  Network& network = machine.cluster().network();
  const Cycles hit = machine.now() + Cycles{2000};
  machine.cluster().at(hit, [&] { network.break_link(link, {.flipped = {.data = 1}}); });
  machine.cluster().at(hit + Cycles{40}, [&] { network.mend_link(link); });
  const Bytes sent = pattern(kLarge);
  time_of(machine, [&](Group& group) { EXPECT_EQ(group.broadcast(0, sent), sent); });
  EXPECT_GT(machine.profile().traffic.at({kFirst, NodeId{4}}).payload_bytes, kLarge + 512);
}

TEST_P(Driver, ReductionsCombineInTheOrderOfRanks) {
  Machine machine = make();
  for (const auto& members : kGroups) {
    in_group(machine, members, [](Node&, Group& group) {
      const int rank = group.rank();
      const Ranks all{0, group.size() - 1};
      const Ranks own{rank, rank};
      for (int root = 0; root < group.size(); ++root) {
        EXPECT_EQ(values_of<Ranks>(group.reduce(root, bytes_of(own), kJoin)),
                  std::vector(rank == root ? 1 : 0, all));
      }
      EXPECT_EQ(values_of<Ranks>(group.all_reduce(bytes_of(std::vector(70, own)), kJoin)),
                std::vector(70, all));
      EXPECT_EQ(value_of<Ranks>(group.scan(bytes_of(own), kJoin)), (Ranks{0, rank}));
      EXPECT_EQ(values_of<Ranks>(group.exclusive_scan(bytes_of(own), kJoin)),
                std::vector(rank > 0 ? 1 : 0, Ranks{0, rank - 1}));
    });
  }
}

TEST_P(Driver, PiecesOfEverySizeReachTheirRanks) {
  Machine machine = make();
  for (const auto& members : kGroups) {
    in_group(machine, members, [](Node&, Group& group) {
      const int rank = group.rank();
      const int root = group.size() / 2;
      std::vector<Bytes> outgoing, incoming, firsts;
      for (int other = 0; other < group.size(); ++other) {
        outgoing.push_back(piece_between(rank, other));
        incoming.push_back(piece_between(other, rank));
        firsts.push_back(piece_between(other, 0));
      }
      const std::vector<ByteView> pieces{outgoing.begin(), outgoing.end()};
      EXPECT_EQ(group.gather(root, pieces[root]), rank == root ? incoming : std::vector<Bytes>{});
      EXPECT_EQ(group.scatter(root, pieces), incoming[root]);
      EXPECT_EQ(group.all_gather(pieces[0]), firsts);
      EXPECT_EQ(group.all_to_all(pieces), incoming);
    });
  }
}

TEST_P(Driver, GroupsInPartitionsDisturbNeitherEachOtherNorWildcardReceives) {
  Machine machine = make();
  int finished = 0;
  machine.on_start([&](Node& node, std::uint32_t seed) {
    Pending<Message> anything = node.start_receive();
    Group group{node, kOwn};
    const Bytes sent = pattern(1000, seed);
    EXPECT_EQ(group.broadcast(2, sent), sent);
    SharedCounter counter{group};
    const std::int64_t ticket = counter.fetch_add();
    const Reduction sum = elementwise<std::int64_t>(std::plus{});
    EXPECT_EQ(value_of<std::int64_t>(group.all_reduce(bytes_of(ticket), sum)),
              node.size() * (node.size() - 1) / 2);
    EXPECT_FALSE(anything.ready());
    ++finished;
  });
  machine.run({0}, [](Node& host) {
    Partition one = host.allocate({NodeId{6}, NodeId{1}, NodeId{4}});
    Partition other = host.allocate(4);
    one.run(1);
    other.run(2);
    one.wait();
    other.wait();
  });
  EXPECT_EQ(finished, 7);
}

TEST_P(Driver, ACounterGivesEachNumberOnceThoughItsKeeperComputesOrHasEnded) {
  Machine machine = make();
  for (const Cycles keeper_works : {Cycles{100'000}, Cycles{0}}) {
    std::vector<std::int64_t> taken;
    const Cycles start = machine.now();
    in_group(machine, kGroups.back(), [&](Node& node, Group& group) {
      if (group.rank() == 2) node.compute(Cycles{500});  // the first requests come before it
      SharedCounter counter{group, 10, 2};
      if (group.rank() == 2) return node.compute(keeper_works);
      for (int turn = 0; turn < 4; ++turn) taken.push_back(counter.fetch_add());
      EXPECT_LT((node.now() - start).value, 5000);
    });
    std::vector<std::int64_t> expected(20);
    std::iota(expected.begin(), expected.end(), 10);
    EXPECT_THAT(taken, testing::UnorderedElementsAreArray(expected));
  }
}

TEST_P(Driver, CountersOfOneGroupAreApartAndAKeeperMaySpinOnOne) {
  Machine machine = make();
  in_group(machine, kGroups[2], [](Node&, Group& group) {
    SharedCounter left{group, group.size()};
    SharedCounter other{group, 100};
    left.fetch_add(-1);
    while (left.fetch_add(0) > 0) {
    }
    EXPECT_EQ(other.fetch_add(0), 100);
  });
}

TEST_P(Driver, AWrongCollectiveCallIsRefusedAndLeavesItsGroupUsable) {
  Machine machine = make();
  in_group(machine, {kFirst, kLast}, [](Node& node, Group& group) {
    refuses([&] { Group{node, {NodeId{1}}, kOwn}.barrier(); }, "is not in");
    refuses([&] { Group{node, {node.id(), node.id()}, kOwn}.barrier(); }, "twice");
    refuses([&] { Group{node, {node.id(), NodeId{8}}, kOwn}.barrier(); }, "no node 8");
    refuses([&] { Group{node, Context{1 << 16}}.barrier(); }, "a context is from");
    refuses([&] { group.broadcast(2, {}); }, "no rank 2");
    refuses([&] { group.all_to_all({}); }, "a piece for each rank");
    refuses([&] { group.all_reduce({}, {}); }, "needs an operation");
    refuses([&] { SharedCounter{group, 0, -1}.fetch_add(); }, "no rank -1");
    group.barrier();
    const std::vector<Ranks> uneven(group.rank() + 1);
    refuses([&] { group.all_reduce(bytes_of(uneven), kJoin); }, "disagree about the size");
    refuses([&] { group.barrier(); }, "failed halfway");
  });
}

TEST_P(Driver, AnAbsentMemberGivesATimeOutOrADeadlockThatNamesTheCall) {
  Machine machine = make();
  const auto wait_alone = [&](Timeout timeout) {
    machine.run({kFirst}, [&](Node& node) { Group{node, {kFirst, kLast}, kOwn}.barrier(timeout); });
  };
  EXPECT_THAT(complaint<ProgramError>([&] { wait_alone(Cycles{900}); }),
              HasSubstr("a barrier still waited for node 7 after 900 cycles"));
  EXPECT_THAT(complaint<DeadlockError>([&] { wait_alone({}); }), HasSubstr(", in a barrier"));
}

}  // namespace
}  // namespace weft::driver_test

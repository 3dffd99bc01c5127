// Groups: their collectives and shared counters.
#include "weft/host_driver/collectives.hpp"

#include <cmath>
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
    {{4}}, {{6}, {1}}, {{2}, {7}, {0}}, {{3}, {1}, {4}, {2}}, {{5}, {0}, {3}, {7}, {1}, {6}}};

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

TEST_P(FullMachine, ABarrierTakesAtMostAThousandCyclesAndOnElementsEvenTheFirstDoes) {
  Machine machine = make();
  const auto barrier = [](Group& group) { group.barrier(); };
  const bool on_elements = std::string_view{GetParam()}.starts_with("sp2");
  EXPECT_LE(time_of(machine, barrier).value, on_elements ? 1000 : 1600);
  EXPECT_LE(time_of(machine, barrier).value, 1000);
}

// With 64 ranks, the last two rounds pair the quarters in all three ways.
TEST(Butterfly, NoMemberLeavesBeforeTheLastHasEntered) {
  Machine machine{Topology::parse("sp2:64"), {.cluster = {.network = {.shadows = false}}}};
  int entered = 0;
  machine.run([&](Node& node) {
    Group group{node, kOwn};
    if (group.rank() == 41) node.compute(Cycles{1200});
    ++entered;
    group.barrier();
    EXPECT_EQ(entered, 64) << "rank " << group.rank();
  });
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

TEST_P(Driver, ALongBroadcastTakesOnePassOnACrossbarAndAboutTwoOtherwise) {
  Machine machine = make();
  const Bytes sent = pattern(8000);
  const Cycles time =
      time_of(machine, [&](Group& group) { EXPECT_EQ(group.broadcast(5, sent), sent); });
  const double passes = static_cast<double>(time.value) / sent.size();
  EXPECT_LT(passes, machine.topology().fabric() == Fabric::kCrossbar ? 1.3 : 2.6);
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
  const Cycles hit = machine.now() + Cycles{1650};  // on either fabric, a packet is then arriving
  machine.cluster().at(hit, [&] { network.break_link(link, {.flipped = {.data = 1}}); });
  machine.cluster().at(hit + Cycles{40}, [&] { network.mend_link(link); });
  const Bytes sent = pattern(kLarge);
  time_of(machine, [&](Group& group) { EXPECT_EQ(group.broadcast(0, sent), sent); });
  std::size_t arrived = 0;
  const auto profile = machine.profile();
  for (const auto& [pair, traffic] : profile.traffic) {
    if (pair.second == NodeId{4}) arrived += traffic.payload_bytes;
  }
  EXPECT_GT(arrived, kLarge + 500) << "nothing was sent again";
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

std::vector<NodeId> first_members(int count) {
  std::vector<NodeId> members(count);
  for (int rank = 0; rank < count; ++rank) members[rank] = NodeId{rank};
  return members;
}

// Each element counts from its own index, so one that is combined with another's is spoilt too.
std::vector<Ranks> runs_of(int first, int last, int elements) {
  std::vector<Ranks> runs(elements);
  for (int i = 0; i < elements; ++i) runs[i] = {100 * i + first, 100 * i + last};
  return runs;
}

void expect_parts_to_keep_their_order(Group& group) {
  constexpr int kElements = 203;
  const int rank = group.rank();
  const int root = group.size() - 2;
  const std::vector<Ranks> own = runs_of(rank, rank, kElements);
  const std::vector<Ranks> all = runs_of(0, group.size() - 1, kElements);
  EXPECT_EQ(values_of<Ranks>(group.all_reduce(bytes_of(own), kJoin)), all);
  EXPECT_EQ(values_of<Ranks>(group.reduce(root, bytes_of(own), kJoin)),
            rank == root ? all : std::vector<Ranks>{});
  EXPECT_EQ(values_of<Ranks>(group.broadcast(root, bytes_of(own))), runs_of(root, root, kElements));

  // Rank r has r elements, so rank 0 has none, and the last has all that are left.
  std::vector<std::size_t> piece_bytes(group.size());
  for (int i = 0; i < group.size(); ++i) piece_bytes[i] = i * sizeof(Ranks);
  piece_bytes.back() += (kElements - group.size() * (group.size() - 1) / 2) * sizeof(Ranks);
  const auto piece = all.begin() + rank * (rank - 1) / 2;
  EXPECT_EQ(values_of<Ranks>(group.reduce_scatter(bytes_of(own), piece_bytes, kJoin)),
            std::vector(piece, piece + piece_bytes[rank] / sizeof(Ranks)));
}

TEST_P(Driver, LongCallsCombineTheirPartsInTheOrderOfRanks) {
  Machine machine = make();
  for (const int size : {2, 5, 7}) {
    in_group(machine, first_members(size),
             [](Node&, Group& group) { expect_parts_to_keep_their_order(group); });
  }
  in_group(machine, kGroups[2], [](Node&, Group& group) {
    const int rank = group.rank();
    const std::vector<Ranks> own = runs_of(rank, rank, 200);
    EXPECT_EQ(values_of<Ranks>(group.scan(bytes_of(own), kJoin)), runs_of(0, rank, 200));
    EXPECT_EQ(values_of<Ranks>(group.exclusive_scan(bytes_of(own), kJoin)),
              runs_of(0, rank - 1, rank > 0 ? 200 : 0));
  });
}

TEST(ExtendedLongCalls, KeepTheirOrderInGroupsOfEverySize) {
  Machine machine{Topology::parse("sp2:19"), {.cluster = {.network = {.shadows = false}}}};
  for (int size = 2; size <= 19; ++size) {
    in_group(machine, first_members(size),
             [](Node&, Group& group) { expect_parts_to_keep_their_order(group); });
  }
}

TEST(LongCalls, RoundAsShortOnesDoForEveryRootAndSpareAReductionThatIsNotSplittable) {
  const Reduction sum = elementwise<float>(std::plus{});
  const Reduction whole = [&](ByteView earlier, WritableBytes later) {
    EXPECT_EQ(later.size(), 84 * sizeof(float));
    sum(earlier, later);
  };
  Machine machine{Topology::parse("sp2:8")};
  for (const int size : {5, 6, 7}) {
    in_group(machine, first_members(size), [&](Node&, Group& group) {
      std::vector<float> values(84);
      for (int i = 0; i < 84; ++i) values[i] = std::sin(static_cast<float>(i + 84 * group.rank()));
      const ByteView own = bytes_of(values);
      const Bytes total = group.all_reduce(own, whole);
      EXPECT_EQ(group.all_reduce(own, sum), total);
      for (int root = 0; root < size; ++root) {
        const Bytes reduced = group.reduce(root, own, root == 1 ? whole : sum);
        EXPECT_EQ(reduced, group.rank() == root ? total : Bytes{});
      }
      std::vector<std::size_t> all_to_last(size);
      all_to_last.back() = own.size();
      for (const Reduction& reduction : {sum, whole}) {
        EXPECT_EQ(group.reduce_scatter(own, all_to_last, reduction),
                  group.rank() == size - 1 ? total : Bytes{});
      }
    });
  }
}

TEST(LongCalls, TakeAboutTwoPassesAndAReduceScatterOne) {
  Machine machine{Topology::parse("sp2:16"), {.cluster = {.network = {.shadows = false}}}};
  const Bytes bytes(16384);
  const Reduction sum = elementwise<double>(std::plus{});
  const std::vector<std::size_t> pieces(16, 1024);
  const auto cycles = [&](const auto& call) { return time_of(machine, call).value; };
  EXPECT_LT(cycles([&](Group& group) { group.all_reduce(bytes, sum); }), 36'500);
  EXPECT_LT(cycles([&](Group& group) { group.reduce_scatter(bytes, pieces, sum); }), 18'400);
  EXPECT_LT(cycles([&](Group& group) { group.broadcast(0, bytes); }), 35'900);
}

// The odd one out splits where the others do not, or the reverse, or it splits at other places.
TEST(LongCalls, AMemberThatDisagreesAboutTheSizeGivesAnErrorAndNoDeadlock) {
  using Sizes = std::pair<std::size_t, std::size_t>;
  Machine machine{Topology::parse("sp2:8"), {.cluster = {.network = {.shadows = false}}}};
  for (const Sizes& sizes : {Sizes{8, 400}, Sizes{400, 0}, Sizes{400, 408}}) {
    for (int odd = 0; odd < 7; ++odd) {
      for (const bool to_all : {false, true}) {
        const auto call = [&](Node&, Group& group) {
          const Bytes own(group.rank() == odd ? sizes.first : sizes.second);
          to_all ? group.all_reduce(own, kJoin) : group.reduce(5, own, kJoin);
        };
        EXPECT_THAT(complaint<ProgramError>([&] { in_group(machine, first_members(7), call); }),
                    HasSubstr("disagree about the size"));
      }
    }
  }
}

TEST(LongCalls, TimeOutIfAMemberIsAbsent) {
  Machine machine{Topology::parse("sp2:4")};
  machine.run({0, 1}, [](Node& node) {
    Group group{node, first_members(3), kOwn};
    EXPECT_THAT(
        complaint<TimeoutError>([&] { group.all_reduce(Bytes(2400), kJoin, Cycles{5000}); }),
        HasSubstr("an all-reduce still waited for node 2 after 5000 cycles"));
  });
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
    refuses([&] { group.reduce_scatter({}, {0}, kJoin); }, "a piece for each rank");
    refuses([&] { group.reduce_scatter({}, {8, 0}, kJoin); }, "must add up to its 0 bytes");
    refuses([&] { splittable(0, kJoin); }, "at least one byte");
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

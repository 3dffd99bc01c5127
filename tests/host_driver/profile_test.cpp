// A Machine's profile of a run.
#include "weft/host_driver/collectives.hpp"

#include "host_driver/fixture.hpp"
#include "record/recorder.hpp"

namespace weft::driver_test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

// The first node computes and then sends; the last has nothing to do but receive.
void compute_and_send(Node& node) {
  if (node.id() == kLast) return (void)node.receive();
  node.compute(Cycles{10'000});
  node.send(kLast, {}, pattern(kLarge));
}

TEST_P(Driver, AProfileAccountsForEveryCycleOfEveryNode) {
  Machine machine = make({.profile = true});
  const Cycles start = machine.now();
  machine.run({kFirst, kLast}, compute_and_send);
  const Profile profile = machine.profile();

  EXPECT_EQ(profile.cycles, machine.now() - start);
  ASSERT_EQ(profile.times.size(), 8U);
  for (const auto& [node, times] : profile.times) {
    EXPECT_EQ(times.computing + times.sending + times.receiving + times.waiting, profile.cycles);
  }
  const auto one_transfer = AllOf(Ge(kLarge), Le(kLarge + 700));
  EXPECT_EQ(profile.times.at(kFirst).computing.value, 10'000);
  EXPECT_THAT(profile.times.at(kFirst).sending.value, one_transfer);
  EXPECT_THAT(profile.times.at(kLast).receiving.value, one_transfer);
  EXPECT_THAT(profile.times.at(kLast).waiting.value, AllOf(Ge(10'000), Le(10'500)));
  EXPECT_EQ(profile.times.at(NodeId{3}).waiting, profile.cycles);
}

constexpr std::int64_t kLateness = 100'000;
constexpr int kMoreThanAQueue = 40;  // messages of a full packet each

// The cycles that so many bytes take on a link, with their headers and the driver's own work.
auto moves(std::int64_t bytes) { return AllOf(Ge(bytes), Le(bytes + bytes / 16 + 600)); }
auto waits_for_the_late_peer() { return AllOf(Ge(kLateness - 600), Le(kLateness + 600)); }

Program late(const Program& program) {
  return [program](Node& node) {
    node.compute(Cycles{kLateness});
    program(node);
  };
}

Program sends(std::size_t bytes, SendMode mode = SendMode::kStandard) {
  return [=](Node& node) { node.start_send(kLast, {}, pattern(bytes), mode).wait(); };
}

Program receives(int messages) {
  return [=](Node& node) {
    for (int i = 0; i < messages; ++i) node.receive();
  };
}

void overfill_queue(Node& node, NodeId peer) {
  for (int i = 0; i < kMoreThanAQueue; ++i) (void)node.start_send(peer, {}, pattern(512));
}

Profile::Times times_of_first(Machine machine, const Program& first, const Program& last) {
  machine.run({kFirst, kLast}, [&](Node& node) { (node.id() == kFirst ? first : last)(node); });
  return machine.profile().times.at(kFirst);
}

TEST_P(Driver, ALongSendToALateReceiverIsWaitingUntilItsBytesMove) {
  const auto times = times_of_first(make({.profile = true}), sends(1024), late(receives(1)));
  EXPECT_THAT(times.sending.value, moves(1024));
  EXPECT_THAT(times.waiting.value, waits_for_the_late_peer());
}

TEST_P(Driver, ALongSendToAPunctualReceiverIsNearlyAllSending) {
  const auto times = times_of_first(make({.profile = true}), sends(65'536), receives(1));
  EXPECT_THAT(times.sending.value, moves(65'536));
  EXPECT_LE(times.waiting.value, 600);
}

TEST_P(Driver, ASynchronousSendIsWaitingUntilItIsMatched) {
  for (const int bytes : {8, 3000}) {
    const auto times = times_of_first(make({.profile = true}), sends(bytes, SendMode::kSynchronous),
                                      late(receives(1)));
    EXPECT_THAT(times.sending.value, moves(bytes));
    EXPECT_THAT(times.waiting.value, waits_for_the_late_peer());
  }
}

TEST_P(Driver, AFullQueueMakesSendsPutsAndAProgramsEndWait) {
  const Program blocking = [](Node& node) {
    for (int i = 0; i < kMoreThanAQueue; ++i) node.send(kLast, {}, pattern(512));
  };
  const Program left_to_the_end = [](Node& node) { overfill_queue(node, kLast); };
  const Program then_a_put = [](Node& node) {
    overfill_queue(node, kLast);
    EXPECT_EQ(outcome_of([&] { node.put({.node = kLast}, 0, pattern(4)); }), Outcome::kBadKey);
  };
  for (const Program& program : {blocking, left_to_the_end, then_a_put}) {
    const auto times =
        times_of_first(make({.profile = true}), program, late(receives(kMoreThanAQueue)));
    // A message waits for its acknowledgment, so each takes longer than its bytes.
    EXPECT_THAT(times.sending.value, AllOf(Ge(kMoreThanAQueue * 512), Le(kMoreThanAQueue * 1100)));
    EXPECT_GE(times.waiting.value, kLateness - 32 * 1100);  // less the time to fill the queue
  }
}

TEST_P(Driver, AReceiveIsWaitingWhileItsFetchIsBehindARefusedMessage) {
  const auto times = times_of_first(
      make({.profile = true}),
      [](Node& node) {
        overfill_queue(node, kLast);
        node.receive();
      },
      [](Node& node) {
        node.compute(Cycles{5000});
        const auto sent = node.start_send(kFirst, {}, pattern(kLarge));
        late(receives(kMoreThanAQueue))(node);
      });
  EXPECT_GE(times.waiting.value, kLateness - 32 * 1100);
  EXPECT_THAT(times.receiving.value, AllOf(Ge(kLarge), Le(kLarge + kMoreThanAQueue * 1100)));
}

TEST_P(Driver, ALongRequestIsSendingWhileItsBytesMove) {
  const auto times = times_of_first(
      make({.profile = true}), [](Node& node) { node.request(kLast, {}, pattern(kLarge)); },
      late([](Node& node) { node.reply(node.receive(), {}); }));
  EXPECT_THAT(times.sending.value, moves(kLarge));
  EXPECT_THAT(times.waiting.value, waits_for_the_late_peer());
}

TEST_P(Driver, WaitAnyIsSendingWhileOneOperationsBytesMove) {
  const auto times = times_of_first(
      make({.profile = true}),
      [](Node& node) {
        auto never = node.start_receive(kLast, Tag{1});
        auto sent = node.start_send(kLast, {}, pattern(kLarge));
        EXPECT_EQ(node.wait_any({&never, &sent}), 1U);
      },
      late(receives(1)));
  EXPECT_THAT(times.sending.value, moves(kLarge));
  EXPECT_THAT(times.waiting.value, waits_for_the_late_peer());
}

TEST_P(Driver, ACollectiveIsSendingWhileAnyOfItsBytesMove) {
  constexpr std::int64_t kShare = 16'384;
  const Bytes share = pattern(kShare);
  for (const NodeId late_member : {NodeId{1}, kLast}) {
    Machine machine = make({.profile = true});
    machine.run({0, 1, 7}, [&](Node& node) {
      Group group{node, {kFirst, NodeId{1}, kLast}, Context{1}};
      if (node.id() == late_member) node.compute(Cycles{kLateness});
      group.scatter(0, std::vector<ByteView>(3, share));
    });
    const Profile profile = machine.profile();
    const std::int64_t bytes = profile.traffic.at({kFirst, NodeId{1}}).payload_bytes +
                               profile.traffic.at({kFirst, kLast}).payload_bytes;
    EXPECT_THAT(profile.times.at(kFirst).sending.value, moves(bytes));
    EXPECT_GE(profile.times.at(kFirst).waiting.value, kLateness - kShare * 5 / 4);
  }
}

TEST_P(Driver, SendersThatShareTheReceiversLinkAreSendingAndNotWaiting) {
  Machine machine = make({.profile = true});
  std::map<NodeId, Cycles> took;
  machine.run([&](Node& node) {
    const Cycles start = node.now();
    (node.id() == kLast ? receives(7) : sends(kLarge))(node);
    took[node.id()] = node.now() - start;
  });
  const Profile profile = machine.profile();
  took.erase(kLast);
  for (const auto& [node, cycles] : took) {
    EXPECT_GT(profile.times.at(node).sending.value, cycles.value * 3 / 4) << node.value;
  }
}

TEST_P(Driver, AViewsActivitiesAgreeWithTheProfileAndNeedNone) {
  MachineOptions options;
  const auto recorder = options.cluster.network.recorder = std::make_shared<Recorder>();
  Machine viewed = make(options);
  run_pair(viewed, sends(1024), late(receives(1)));
  const Track track = recorder->take()->activities.at(kFirst.value);
  Cycles sending;
  for (std::size_t i = 1; i < track.size(); ++i) {
    if (track[i - 1].value != 1 + static_cast<int>(Activity::kSending)) continue;
    sending = sending + (track[i].time - track[i - 1].time);
  }
  EXPECT_EQ(sending,
            times_of_first(make({.profile = true}), sends(1024), late(receives(1))).sending);
}

TEST_P(Driver, WithNoViewOfTheLinksALongSendIsSendingThroughout) {
  Cycles sending;
  run_pair(
      [&](Node& node) {
        Activity last = Activity::kWaiting;
        Cycles since;
        node.on_activity([&](Activity next) {
          if (last == Activity::kSending) sending = sending + (node.now() - since);
          last = next;
          since = node.now();
        });
        sends(kLarge)(node);
        node.on_activity({});
      },
      receives(1));
  EXPECT_THAT(sending.value, moves(kLarge));
}

TEST_P(Driver, ProfilingChangesNoCycleAndMustBeAskedFor) {
  Machine plain = make();
  Machine profiled = make({.profile = true});
  for (Machine* machine : {&plain, &profiled}) machine->run({kFirst, kLast}, compute_and_send);
  EXPECT_EQ(plain.now(), profiled.now());
  EXPECT_THAT(complaint<UsageError>([&] { plain.profile(); }),
              HasSubstr("MachineOptions::profile"));
}

TEST_P(Driver, AProfileHasThePacketsOfTheLastRunAlone) {
  Machine machine = make({.profile = true});
  machine.run({kFirst, kLast}, compute_and_send);
  EXPECT_EQ(machine.profile().traffic.at({kFirst, kLast}).payload_bytes, kLarge + 16);  // its offer

  machine.run({kFirst}, [](Node& node) { node.send(kLast, {}, pattern(100)); });
  const Profile profile = machine.profile();
  ASSERT_EQ(profile.traffic.size(), 2U);
  EXPECT_EQ(profile.traffic.at({kFirst, kLast}).payload_bytes, 100);
  EXPECT_EQ(profile.traffic.at({kLast, kFirst}).payload_bytes, 0);

  const int route = Routes{machine.topology(), Routing::kFixed}.route(kFirst, kLast).size();
  ASSERT_EQ(profile.trace.size(), 2U);
  const auto& [message, answer] = std::tie(profile.trace[0], profile.trace[1]);
  EXPECT_EQ(std::tuple(message.source, message.destination, message.bytes),
            std::tuple(kFirst, kLast, route + 123));
  EXPECT_EQ(std::tuple(answer.source, answer.destination, answer.bytes),
            std::tuple(kLast, kFirst, route + 15));
  EXPECT_GT(message.arrived, message.cycle + Cycles{123});
  EXPECT_GT(answer.cycle, message.arrived);
}

TEST_P(Driver, ABroadcastCountsForEachReceiverThoughACrossbarIsSentItOnce) {
  Machine machine = make({.profile = true});
  machine.run([](Node& node) { Group{node, Context{1}}.broadcast(0, pattern(512)); });
  const Profile profile = machine.profile();
  std::set<NodeId> reached;
  for (const auto& [pair, flow] : profile.traffic) {
    if (flow.payload_bytes >= 512) reached.insert(pair.second);
  }
  EXPECT_EQ(reached.size(), 7U);
  EXPECT_EQ(std::ranges::count_if(profile.trace, [](const auto& each) { return each.bytes > 512; }),
            machine.topology().fabric() == Fabric::kCrossbar ? 1 : 7);
}

TEST_P(Driver, ARunThatDeadlocksStillHasItsProfile) {
  Machine machine = make({.profile = true});
  caught<DeadlockError>([&] {
    machine.run({kFirst}, [](Node& node) {
      node.compute(Cycles{700});
      node.receive();
    });
  });
  EXPECT_EQ(machine.profile().times.at(kFirst).computing.value, 700);
}

}  // namespace
}  // namespace weft::driver_test

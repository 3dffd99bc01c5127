// The firmware's operations, on each kind of node and each fabric.
#include "rig.hpp"

namespace weft::test {
namespace {

using testing::ElementsAre;

struct Machine {
  const char* name;
  std::unique_ptr<Rig> (*make)(const std::string&);
  const char* topology;
};
void PrintTo(const Machine& machine, std::ostream* out) { *out << machine.name; }

class Firmware : public testing::TestWithParam<Machine> {
 protected:
  static constexpr uint32_t kImageBytes = 8191;
  static constexpr NodeSet kOthers = NodeSet::range(1, 4);

  Tally join(const NodeSet& nodes, const std::vector<uint16_t>& members) {
    rig.write(0, kSource, std::as_bytes(std::span{members}));
    return rig.give({.kind = Order::kJoin,
                     .nodes = nodes,
                     .parameter = static_cast<uint32_t>(members.size()),
                     .local = kSource});
  }

  Outcome send(int node, uint32_t peer) {
    return Outcome(rig.run({{node, {Job::Kind::kSend, peer}}}).at(node).results[0]);
  }

  // Loads `image` into the other nodes, and counts the bytes that node 0 sends meanwhile.
  Tally load(
      Time deadline = kNever, const std::function<void()>& meanwhile = [] {}) {
    const LinkId link = *rig.topology.link_from(NodeId{0});
    rig.each_cycle = [&] {
      sent += rig.cluster().network().wires(link).control ? 0 : 1;
      meanwhile();
    };
    rig.write(0, kSource, image);
    const Tally tally = rig.give({.kind = Order::kLoad,
                                  .deadline = deadline,
                                  .nodes = kOthers,
                                  .local = kSource,
                                  .remote = {kPutTo, kImageBytes}});
    rig.each_cycle = nullptr;
    return tally;
  }

  bool loaded(int node) { return rig.read(node, kPutTo, kImageBytes) == image; }
  bool crossbar() const { return rig.topology.fabric() == Fabric::kCrossbar; }

  std::unique_ptr<Rig> owner = GetParam().make(GetParam().topology);
  Rig& rig = *owner;
  Bytes image = pattern(kImageBytes, 1);
  uint32_t sent = 0;
};

TEST_P(Firmware, SendsPutsAndGetsRoundARing) {
  Jobs jobs;
  for (int node = 0; node < 5; ++node) {
    rig.write(node, kSource, pattern(kRingBytes + 2, node));
    jobs[node] = {Job::Kind::kRing, (node + 1U) % 5};
  }
  jobs = rig.run(jobs);
  for (int node = 0; node < 5; ++node) {
    const int before = (node + 4) % 5;
    EXPECT_THAT(jobs[node].results,
                ElementsAre(0, 100 + node, 0, 0, number(Outcome::kBadKey), 0, 0, 0, 0));
    EXPECT_EQ(rig.read(node, kReceived, kRingBytes), rig.read(before, kSource, kRingBytes));
    EXPECT_EQ(rig.read(node, kPutTo + 2, kRingBytes), rig.read(before, kSource + 1, kRingBytes));
    EXPECT_EQ(rig.read(before, kGot + 3, kRingBytes), rig.read(node, kSource + 2, kRingBytes));
  }
}

TEST_P(Firmware, GathersMessagesThroughSmallRings) {
  Bytes bytes = pattern(400 * kBurst, 2);
  rig.write(0, kSource, bytes);
  Jobs jobs = rig.run({{0, {Job::Kind::kBurstOut, 4}}, {4, {Job::Kind::kBurstIn}}});
  EXPECT_THAT(jobs[0].results, ElementsAre(50, 51, 52, 53, 54, 55, 56, 57, 58));
  EXPECT_THAT(jobs[4].results, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8));
  for (auto at = bytes.begin(); at != bytes.end(); at += 400) std::rotate(at, at + 200, at + 400);
  EXPECT_EQ(rig.read(4, kReceived, bytes.size()), bytes);
}

TEST_P(Firmware, PeeksAndPokesAllOfANodesMemoryAndNoMore) {
  const auto move = [&](Order kind, uint32_t node, Address local, Address remote) {
    return rig.give({.kind = kind, .node = node, .local = local, .remote = {remote, 601}}).answer;
  };
  rig.write(0, kSource, image);
  EXPECT_EQ(move(Order::kPut, 4, kSource, kMemoryBytes - 601), Answer{});
  EXPECT_EQ(rig.read(4, kMemoryBytes - 601, 601), rig.read(0, kSource, 601));
  EXPECT_EQ(move(Order::kGet, 4, kGot + 1, kMemoryBytes - 601), Answer{});
  EXPECT_EQ(rig.read(0, kGot + 1, 601), rig.read(0, kSource, 601));
  EXPECT_EQ(move(Order::kPut, 4, kSource, kMemoryBytes - 600), undelivered(Outcome::kOutOfRegion));
  EXPECT_EQ(move(Order::kPut, 5, kSource, kSource), undelivered(Outcome::kBadNode));
  EXPECT_EQ(move(Order::kGet, 516, kSource, kSource), undelivered(Outcome::kBadNode));
}

TEST_P(Firmware, AnswersEachSignal) {
  EXPECT_EQ(rig.signal(4, Signal::kStart), Answer{Status::kNoProgram});
  EXPECT_EQ(rig.signal(4, Signal::kExternalCall), Answer{Status::kNoProgram});
  EXPECT_EQ(rig.signal(4, Signal(7)), Answer{Status::kBadOrder});
  EXPECT_EQ(rig.signal(4, Signal(12)), Answer{Status::kBadOrder});  // the code of another order
  ASSERT_TRUE(rig.boot(nodes_of({4}), Mode::kListen).ok());
  EXPECT_EQ(rig.sense(4), ProgramState::kRunning);

  EXPECT_EQ(rig.signal(4, Signal::kExternalCall, 0xfedc'ba98), Answer{});
  EXPECT_EQ(rig.report(4).external_call.parameter, 0xfedc'ba98);
  EXPECT_TRUE(rig.give({.nodes = nodes_of({4}), .signal = Signal::kExternalCall}, 2).ok());
  rig.wait();
  EXPECT_EQ(rig.report(4).external_call.source, 2);

  EXPECT_EQ(rig.signal(4, Signal::kStop), Answer{});
  EXPECT_EQ(rig.sense(4), ProgramState::kStopped);
  EXPECT_EQ(rig.signal(4, Signal::kStart), Answer{});
  EXPECT_EQ(rig.report(4).starts, 1);
  EXPECT_EQ(rig.signal(4, Signal::kReset), Answer{});
  EXPECT_EQ(rig.sense(4), ProgramState::kStopped);
  EXPECT_EQ(rig.signal(4, Signal::kStart), Answer{});
  EXPECT_EQ(rig.report(4).starts, 2);
}

TEST_P(Firmware, NodesThatSignalEachOtherAtOnceAreAllAnswered) {
  Jobs jobs;
  for (int node = 0; node < 4; ++node) jobs[node].order.nodes = NodeSet::range(0, 5);
  for (const auto& [node, job] : rig.run(jobs)) {
    EXPECT_TRUE(job.order.result.ok());
    EXPECT_EQ(job.order.result.done, NodeSet::range(0, 5));
  }
}

TEST_P(Firmware, CallsARemoteFunction) {
  ASSERT_TRUE(rig.boot(nodes_of({4}), Mode::kListen).ok());
  const uint32_t entry = rig.report(4).weigh;
  EXPECT_EQ(rig.call(4, entry), Answer{});
  const OrderBlock order{.kind = Order::kCall,
                         .node = 4,
                         .parameter = entry,
                         .arguments = {8, {1, 1, 1, 1, 1, 1, 1, 2}}};
  EXPECT_EQ(rig.give(order, 3).answer, (Answer{Status::kOk, 3000 + 127 + 256}));
  EXPECT_EQ(rig.call(4, 2), Answer{Status::kNoHandler});
  EXPECT_EQ(rig.call(4, entry, {9}), Answer{Status::kBadOrder});
  EXPECT_EQ(rig.sense(4), ProgramState::kRunning);
}

TEST_P(Firmware, JoinsAndLeavesAPartition) {
  EXPECT_EQ(join(nodes_of({1, 3, 4}), {4, 1, 3}).done, nodes_of({1, 3, 4}));
  Jobs jobs = rig.run({{3, {Job::Kind::kSend, 0}}, {4, {Job::Kind::kReceive}}});
  EXPECT_EQ(jobs[3].results[0], number(Outcome::kOk));
  EXPECT_EQ(jobs[4].results[0], 2);
  EXPECT_EQ(send(1, 3), Outcome::kBadNode);
  EXPECT_EQ(send(2, 4), Outcome::kNotMember);

  EXPECT_TRUE(rig.give({.kind = Order::kLeave, .nodes = nodes_of({4})}).ok());
  EXPECT_EQ(send(4, 0), Outcome::kBadNode);
  EXPECT_EQ(send(3, 0), Outcome::kNotMember);
}

TEST_P(Firmware, RefusesABadListOfMembers) {
  for (const std::vector<uint16_t>& members :
       {std::vector<uint16_t>{1, 2}, {4, 1, 4}, {4, 5}, {4, 0xffff}, {}}) {
    EXPECT_EQ(join(nodes_of({4}), members).answer.status, Status::kBadOrder);
  }
  EXPECT_EQ(send(4, 0), Outcome::kBadNode);
}

TEST_P(Firmware, LoadsWithoutSendingACopyForEachNode) {
  EXPECT_EQ(load().done, kOthers);
  for (int node = 1; node < 5; ++node) EXPECT_TRUE(loaded(node)) << node;
  EXPECT_EQ(rig.read(4, kPutTo + kImageBytes, 4), Bytes(4));
  EXPECT_EQ(sent / kImageBytes, crossbar() ? 1 : 3);  // a tree of five has three rounds
}

TEST_P(Firmware, RepairsALoadThatADamagedLinkSpoils) {
  const LinkId link = *rig.topology.link_to(NodeId{1});
  Network& network = rig.cluster().network();
  const Tally tally = load(kNever, [&] {
    if (sent == 3000) network.break_link(link, {.flipped = {.data = 0x10}});
    if (sent == 3010) network.mend_link(link);
  });
  EXPECT_TRUE(tally.ok());
  EXPECT_EQ(tally.done, kOthers);
  for (int node = 1; node < 5; ++node) EXPECT_TRUE(loaded(node)) << node;
  EXPECT_GT(sent, (crossbar() ? 2 : 3) * kImageBytes);  // on the crossbar, one put and no more
  EXPECT_LT(sent, (crossbar() ? 3 : 5) * kImageBytes);
}

TEST_P(Firmware, ADeadNodeTimesOutAndSpoilsNoOtherLoad) {
  rig.cluster().network().pins(NodeId{1}).reset = true;
  const Tally tally = load(rig.cluster().now().value + 100'000);
  EXPECT_EQ(tally.answer.status, Status::kTimedOut);
  EXPECT_EQ(tally.node, 1);
  EXPECT_EQ(tally.done, nodes_of({2, 3, 4}));
  for (int node = 2; node < 5; ++node) EXPECT_TRUE(loaded(node)) << node;
  EXPECT_EQ(rig.sense(4), ProgramState::kStopped);
}

TEST_P(Firmware, BootsOnlyAnImageWithTheRightChecksum) {
  const uint32_t right = checksum_of(rig.program());
  EXPECT_EQ(rig.boot(nodes_of({2, 4}), Mode::kListen, right + 1).answer,
            (Answer{Status::kBadImage, right}));
  EXPECT_EQ(rig.report(4).starts, 0);
  EXPECT_EQ(rig.boot(nodes_of({2, 4}), Mode::kListen, right).done, nodes_of({2, 4}));
  for (int node = 1; node < 5; ++node) EXPECT_EQ(rig.report(node).starts, 1 - node % 2);
  const OrderBlock outside{
      .kind = Order::kInstall, .nodes = nodes_of({3}), .remote = {kSource, kMemoryBytes, 1}};
  EXPECT_EQ(rig.give(outside).answer.status, Status::kBadImage);
}

TEST_P(Firmware, EveryBitOfAnImagesChecksumCounts) {
  const Bytes bytes(8, std::byte{0x5a});
  rig.write(3, kSource, bytes);
  for (unsigned bit = 0; bit < 32; ++bit) {
    const OrderBlock install{.kind = Order::kInstall,
                             .nodes = nodes_of({3}),
                             .remote = {kSource, 8, checksum_of(bytes) ^ 1U << bit}};
    EXPECT_EQ(rig.give(install).answer, (Answer{Status::kBadImage, checksum_of(bytes)})) << bit;
  }
}

const Machine kMachines[] = {
    {"NativeCrossbar", native_rig, "crossbar:5"},
    {"NativeOmega", native_rig, "sp2:5"},
#ifdef WEFT_HAS_RISCV
    {"RiscvCrossbar", riscv_rig, "crossbar:5"},
    {"RiscvOmega", riscv_rig, "sp2:5"},
#endif
};
INSTANTIATE_TEST_SUITE_P(On, Firmware, testing::ValuesIn(kMachines),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace weft::test

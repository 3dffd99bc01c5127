// The fault manager, when one fault strikes during the recovery from another.
#include "managed.hpp"
#include "topology/helpers.hpp"

namespace weft::manager_test {
namespace {

using testing::UnorderedElementsAre;

Fault burst_on(LinkId link, Cycles length) { return {FaultType::kBurst, link.value, {}, length}; }

// Moments from before the manager notices a fault at cycle 1,000 until after it has dealt with it.
std::vector<Cycles> moments() {
  std::vector<Cycles> all;
  for (Cycles moment{800}; moment < Cycles{8000}; moment.value += 450) all.push_back(moment);
  return all;
}

TEST(Overlap, ABurstBesideADeadLinkIsReportedAndCostsNoNodeItsLink) {
  for (const Cycles moment : moments()) {
    SCOPED_TRACE(moment.value);
    Managed rig{"sp2:8"};
    const LinkId dead = rig.busy_link();
    const LinkId sound = *rig.machine.topology().link_from(NodeId{0});
    rig.break_soon({FaultType::kDeadLink, dead.value});
    rig.break_soon(burst_on(sound, kLongestBurst), moment);
    rig.idle(Cycles{14'000});
    EXPECT_THAT(rig.blamed(), UnorderedElementsAre(permanent(dead), transient(sound)));
    rig.converse(1);
  }
}

TEST(Overlap, AResetBesideADeadLinkIsNotTakenForADeath) {
  for (const Cycles moment : moments()) {
    SCOPED_TRACE(moment.value);
    Managed rig{"sp2:8"};
    const LinkId dead = rig.busy_link();
    rig.break_soon({FaultType::kDeadLink, dead.value});
    rig.break_soon({FaultType::kNodeReset, 0}, moment);
    rig.idle(Cycles{14'000});
    EXPECT_THAT(rig.blamed(), UnorderedElementsAre(permanent(dead), transient(NodeId{0})));
    rig.converse(1);
  }
}

TEST(Overlap, ALinkThatDiesWhileItsNodeIsResetIsStillFound) {
  Managed rig{"crossbar:8"};
  const LinkId link = *rig.machine.topology().link_to(NodeId{3});
  rig.break_soon({FaultType::kNodeReset, 3});
  rig.break_soon({FaultType::kDeadLink, link.value}, Cycles{1200});
  rig.idle(Cycles{10'000});
  EXPECT_THAT(rig.blamed(), ElementsAre(transient(NodeId{3}), permanent(link)));
}

// With its control wire low, an idle link carries an endless packet for node 0.
TEST(Overlap, AnEndlessPacketIsBlamedOnItsSourceWhetherOrNotItsDestinationIsDead) {
  for (const bool dead : {false, true}) {
    Managed rig{"crossbar:8"};
    const LinkId link = *rig.machine.topology().link_from(NodeId{2});
    if (dead) rig.break_soon({FaultType::kDeadNode, 0});
    rig.break_soon({FaultType::kStuckLow, link.value, Wire::kControl}, Cycles{10'000});
    rig.idle(Cycles{35'000});
    auto blamed = rig.blamed();
    std::erase(blamed, permanent(NodeId{0}));
    EXPECT_THAT(blamed, ElementsAre(permanent(link))) << dead;
  }
}

TEST(Overlap, ABurstDoesNotMendAStuckWire) {
  Managed rig{"crossbar:8"};
  rig.break_soon(burst_on({0}, Cycles{200}));
  rig.break_soon({FaultType::kStuckHigh, 0, Wire::kData0}, Cycles{1100});
  rig.idle(Cycles{10'000});
  EXPECT_THAT(rig.blamed(), ElementsAre(permanent(LinkId{0})));
}

TEST(Overlap, ANodeThatWasTakenForDeadComesBackByItself) {
  for (const char* spec : {"sp2:8", "crossbar:8"}) {
    Managed rig{spec};
    rig.break_soon({FaultType::kDeadNode, kFar.value});
    rig.idle(Cycles{10'000});
    EXPECT_THAT(rig.manager().out_of_service(), ElementsAre(kFar)) << spec;
    rig.machine.restart(kFar);
    rig.idle(Cycles{10'000});
    EXPECT_THAT(rig.blamed(), ElementsAre(permanent(kFar), transient(kFar))) << spec;
    EXPECT_THAT(rig.manager().out_of_service(), IsEmpty()) << spec;
    rig.converse(1);
  }
}

TEST(Overlap, ALongLinkIsGivenItsTimeAndDelaysNoOtherVerdict) {
  Managed rig{
      topology_test::parse_anynet("router 0 node 0 node 1 node 2 node 3 router 1 300\n"
                                  "router 1 node 4 node 5 node 6 node 7 router 0 300")};
  const LinkId far = rig.busy_link();
  const LinkId near = *rig.machine.topology().link_from(NodeId{2});
  rig.break_soon(burst_on(far, kLongestBurst));
  rig.break_soon({FaultType::kDeadLink, near.value});
  rig.idle(Cycles{25'000});
  EXPECT_THAT(rig.blamed(), ElementsAre(permanent(near), transient(far)));
  rig.converse(1);

  rig.break_soon({FaultType::kDeadLink, far.value});
  // Each of these interrupts the surveys, for the node needs its routes again.
  for (const int time : {10'000, 20'000, 30'000})
    rig.break_soon({FaultType::kNodeReset, 3}, Cycles{time});
  rig.idle(Cycles{45'000});
  EXPECT_THAT(rig.manager().out_of_service(), UnorderedElementsAre(near, far));
}

}  // namespace
}  // namespace weft::manager_test

// The fault manager, under programs that know nothing of it.
#include "managed.hpp"

namespace weft::manager_test {
namespace {

TEST(FaultManager, ASoundNetworkHasNoIncidentsAndKeepsItsTiming) {
  for (const char* spec : {"sp2:8", "crossbar:8", "mesh:4x2", "omega:16"}) {
    Managed rig{spec};
    Machine plain{Topology::parse(spec)};
    const auto ping = [](Node& node) {
      if (node.id() == kFar) node.send({0}, {}, node.receive().bytes);
      if (node.id() != kFar) node.send(kFar, {}, Bytes(3000)), node.receive();
    };
    plain.run({0, kFar.value}, ping);
    rig.machine.run({0, kFar.value}, ping);
    EXPECT_EQ(rig.machine.now(), plain.now()) << spec;
    EXPECT_THAT(rig.blamed(), IsEmpty()) << spec;
    EXPECT_TRUE(rig.manager().sound_since()) << spec;
  }
}

TEST(FaultManager, AnyStuckWireIsNamedAndAnotherRouteIsUsed) {
  for (const FaultType type : {FaultType::kStuckLow, FaultType::kStuckHigh}) {
    for (const Wire wire :
         {Wire::kData0, Wire::kData7, Wire::kControl, Wire::kCredit, Wire::kCreditN}) {
      Managed rig{"sp2:8"};
      const Fault fault{type, rig.busy_link().value, wire};
      SCOPED_TRACE(to_string(fault));
      rig.break_soon(fault);
      EXPECT_LT(rig.converse(), kTimeToRecover);
      EXPECT_THAT(rig.manager().out_of_service(), ElementsAre(fault.component()));
      EXPECT_NE(rig.busy_link().value, fault.target);
    }
  }
}

TEST(FaultManager, AFlipIsTransientUntilItsThirdStrike) {
  Managed rig{"sp2:8"};
  const LinkId link = rig.busy_link();
  for (int strike = 0; strike < 3; ++strike) {
    EXPECT_THAT(rig.manager().out_of_service(), IsEmpty());
    rig.break_soon({FaultType::kFlip, link.value, Wire::kData7});
    rig.idle(Cycles{10'000});
  }
  EXPECT_THAT(rig.blamed(), ElementsAre(transient(link), transient(link), permanent(link)));
  rig.converse();
}

TEST(FaultManager, StrikesAreForgottenAfterTheirWindow) {
  Managed rig{"crossbar:8"};
  for (int strike = 0; strike < 3; ++strike) {
    rig.break_soon({FaultType::kFlip, 0, Wire::kCredit});
    rig.idle(Cycles{60'000});
  }
  EXPECT_EQ(rig.blamed().size(), 3U);
  EXPECT_THAT(rig.manager().out_of_service(), IsEmpty());
}

TEST(FaultManager, RepairedPartsComeBackAndBrokenOnesDoNot) {
  Managed rig{"sp2:8"};
  const LinkId link = rig.busy_link();
  const ElementId element =
      std::get<ElementPort>(rig.machine.topology().links()[link.value].to).element;
  for (const Fault& fault :
       {Fault{FaultType::kDeadLink, link.value}, Fault{FaultType::kDeadElement, element.value}}) {
    SCOPED_TRACE(to_string(fault));
    rig.break_soon(fault);
    rig.converse();
    rig.manager().restore(fault.component());
    rig.idle(Cycles{15'000});
    EXPECT_THAT(rig.manager().out_of_service(), ElementsAre(fault.component()));
    rig.converse();

    rig.network().mend_link(link);
    rig.network().pins(element).reset = false;
    rig.manager().restore(fault.component());
    rig.idle(Cycles{15'000});
    EXPECT_THAT(rig.manager().out_of_service(), IsEmpty());
    EXPECT_EQ(rig.busy_link(), link);
    const std::uint16_t routed = rig.read(element, of_port(ElementRegister::kRoutedCount, {0}));
    rig.converse();
    EXPECT_GT(rig.read(element, of_port(ElementRegister::kRoutedCount, {0})), routed);
  }
}

TEST(FaultManager, ASecondAndThirdFaultAreSurvivedToo) {
  for (const Routing routing : {Routing::kFixed, Routing::kRandom}) {
    Managed rig{"sp2:8", routing};
    for (int fault = 0; fault < 3; ++fault) {
      rig.break_soon({FaultType::kDeadLink, rig.busy_link().value});
      rig.converse();
      rig.idle(Cycles{10'000});
    }
    rig.converse();
    EXPECT_EQ(rig.manager().out_of_service().size(), 3U);
  }
}

TEST(FaultManager, AMeshFallsBackToUpDownRoutes) {
  Managed rig{"mesh:4x2"};
  rig.break_soon({FaultType::kDeadLink, rig.busy_link().value});
  EXPECT_LT(rig.converse(), kTimeToRecover);
  EXPECT_EQ(rig.manager().out_of_service().size(), 1U);
}

TEST(FaultManager, ARestartedElementGetsItsSettingsBack) {
  // The second makes the pair restart itself, so that its copies never disagree.
  for (const char* fault :
       {"state:0:master:tx.link_data_o:0:3", "state:0:master:registers.restart_o:0:0"}) {
    SCOPED_TRACE(fault);
    Managed rig{"sp2:8",
                Routing::kFixed,
                {.network = {.queue_bytes = 512}, .instruments = {.injectable = {{0}}}}};
    rig.break_soon(parse_fault(fault, rig.machine.topology()));
    rig.converse();
    EXPECT_THAT(rig.blamed(), ElementsAre(transient(ElementId{0})));
    EXPECT_EQ(rig.read({0}, ElementRegister::kQueueLimit), 512 / kChunkBytes);
    EXPECT_EQ(rig.read({0}, ElementRegister::kControl), 0);
  }
}

TEST(FaultManager, ACutOffNodeIsAnErrorAtBothEndsInBoundedTime) {
  for (const char* spec : {"sp2:8", "crossbar:8"}) {
    for (const bool outward : {true, false}) {
      Managed rig{spec};
      const Topology& topology = rig.machine.topology();
      const LinkId link = outward ? *topology.link_from(kFar) : *topology.link_to(kFar);
      rig.break_soon({FaultType::kDeadLink, link.value});
      const Cycles start = rig.machine.now();
      rig.machine.run({0, kFar.value}, [&](Node& node) {
        node.compute(Cycles{1100});
        EXPECT_EQ(outcome_of_send(node, {kFar.value - node.id().value}), Outcome::kUnreachable);
        EXPECT_EQ(outcome_of_send(node, {3}),
                  node.id() == kFar ? Outcome::kUnreachable : Outcome::kOk);
      });
      EXPECT_LT(rig.machine.now() - start, kTimeToRecover) << spec;
      rig.idle(Cycles{2000});
      EXPECT_THAT(rig.blamed(), ElementsAre(permanent(link))) << spec;
    }
  }
}

TEST(FaultManager, ACrossbarPortWithABadLinkIsDisabled) {
  Managed rig{"crossbar:20"};
  const LinkId link = *rig.machine.topology().link_from(NodeId{17});
  rig.break_soon({FaultType::kStuckHigh, link.value, Wire::kData0});
  rig.idle(Cycles{10'000});
  EXPECT_EQ(rig.read({0}, word_of(CrossbarRegister::kDisabled, {17})), bit_of({17}));
  rig.converse();
}

TEST(FaultManager, ANodeThatIsResetAfterARerouteGetsTheNewRoutes) {
  Managed rig{"sp2:8"};
  const LinkId link = rig.busy_link();
  rig.break_soon({FaultType::kDeadLink, link.value});
  rig.converse();
  rig.break_soon({FaultType::kNodeReset, 0});
  rig.machine.run({kFar.value}, [](Node& node) {
    node.compute(Cycles{10'000});
    EXPECT_EQ(outcome_of_send(node, {0}), Outcome::kPeerReset);
  });
  EXPECT_LT(rig.converse(), kTimeToRecover);
  EXPECT_THAT(rig.blamed(), ElementsAre(permanent(link), transient(NodeId{0})));
}

TEST(FaultManager, AProgramOutlivesANodeAndIsToldWhenItComesBack) {
  for (const char* spec : {"sp2:8", "crossbar:8"}) {
    Managed rig{spec};
    std::vector<bool> changes;
    rig.machine.run({0, kFar.value}, [&](Node& node) {
      if (node.id() == kFar) {
        node.receive();
        ADD_FAILURE() << "a killed program went on";
        return;
      }
      node.watch({kFar}, [&](NodeId, bool alive) { changes.push_back(alive); },
                 {.period = Cycles{2000}, .patience = Cycles{20'000}});
      node.compute(Cycles{3000});
      rig.machine.kill(kFar);
      EXPECT_THROW(node.receive(kFar, kAnyTag, kTimeToRecover), TransferError);

      rig.machine.restart(kFar,
                          [](Node& revived) { revived.send({0}, {}, revived.receive().bytes); });
      rig.manager().restore(kFar);
      node.wait_until([&] { return node.alive(kFar); }, kTimeToRecover);
      node.send(kFar, {}, bytes_of("again"));
      EXPECT_EQ(node.receive(kFar).text(), "again");
    });
    EXPECT_THAT(changes, ElementsAre(false, true)) << spec;
    EXPECT_THAT(rig.manager().out_of_service(), IsEmpty()) << spec;
  }
}

TEST(FaultManager, ADeadlockIsStillReportedAtOnce) {
  Managed rig{"sp2:8"};
  EXPECT_THROW(rig.machine.run({0}, [](Node& node) { node.receive(); }), DeadlockError);
  EXPECT_LT(rig.machine.now(), Cycles{5000});
}

TEST(FaultManager, MistakesAreRefused) {
  Managed rig{"sp2:8"};
  EXPECT_THROW(rig.manager().restore(ElementId{8}), InputError);
  EXPECT_THROW(rig.machine.restart({1}), InputError);
  EXPECT_THROW(rig.machine.kill({8}), InputError);
  EXPECT_THROW(FaultManager(rig.machine.topology(), {.poll_interval = {0}}), InputError);
  EXPECT_THROW(Machine{Topology::parse("sp2:2")}.fault_manager(), UsageError);
}

}  // namespace
}  // namespace weft::manager_test

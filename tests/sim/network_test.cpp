// How a network is simulated must never change what it does.
#include <memory>

#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

using testing::HasSubstr;
using topology_test::error_from;

// A digest of every wire in each cycle that has traffic, then of each delivery and register.
using History = std::vector<std::int64_t>;

void record_wires(const Network& network, History& history) {
  std::uint64_t digest = 0;
  for (int id = 0; id < std::ssize(network.topology().links()); ++id) {
    const LinkWires wires = network.wires({id});
    if (wires == LinkWires{.control = true, .credit_n = true}) continue;
    digest =
        digest * 1'000'003 +
        (id << 11 | wires.credit << 10 | wires.credit_n << 9 | wires.control << 8 | wires.data) + 1;
  }
  if (digest == 0) return;
  history.insert(history.end(), {network.now().value, static_cast<std::int64_t>(digest)});
}

// Bursts, lone packets and pauses, so that parts fall idle and wake in every state.
History history_of(const Topology& topology, const SimOptions& options, bool faults) {
  History history;
  bool started = false;
  Rig rig{topology, options, {.probe = [&](const Network& network) {
            if (started) record_wires(network, history);
          }}};
  started = true;
  Random random{1};
  const auto any_node = [&] { return random.below(topology.nodes()); };
  rig.expect_faults();
  rig.set_sink_stalls({1}, 0.5);
  rig.set_source_stalls({0}, 0.8);
  for (int e = 0; faults && e < topology.elements(); ++e) rig.write({e}, Register::kTimeout, 90);

  rig.load(150, random);
  for (int round = 0; round < 60; ++round) {
    const int target = any_node();
    for (int n = random.below(4); n > 0; --n) {
      rig.send(packet(any_node(), target, 24 + random.below(20)));
    }
    rig.run(random.below(30));
    if (faults && round % 5 == 0) rig.reset(NodeId{any_node()});
    if (faults) {
      rig.flip_for_a_cycle({random.below(std::ssize(topology.links()))},
                           wire(random.below(kLinkWires)));
    }
    rig.run(random.below(150));
  }
  rig.run(1000);

  EXPECT_GT(rig.deliveries.size(), 30);
  for (const Delivery& delivery : rig.deliveries) history.push_back(delivery.delivered.value);
  for (const Register address : {Register::kTimedOut, Register::kLinkErrorCount}) {
    history.push_back(rig.read({0}, address));
  }
  return history;
}

void expect_no_option_matters(const Topology& topology, bool faults) {
  const History plain = history_of(topology, {.shadows = false, .skip_idle = false}, faults);
  EXPECT_TRUE(history_of(topology, {.shadows = false}, faults) == plain) << "idle skipping";
  EXPECT_TRUE(history_of(topology, {}, faults) == plain) << "shadows";
  EXPECT_TRUE(history_of(topology, {.shadows = false, .threads = 3}, faults) == plain) << "threads";
}

TEST(Options, ChangeNoWireOnAFatTree) {
  expect_no_option_matters(Topology::parse("fattree:32"), false);
}

TEST(Options, ChangeNoWireWithLongLinks) { expect_no_option_matters(ring(16, 7), false); }

TEST(Options, ChangeNoWireUnderFaults) {
  expect_no_option_matters(ring(16, 2), true);
  expect_no_option_matters(star(), true);
}

TEST(Options, AWaveformChangesNoWire) {
  const cli::ScratchFolder folder;
  const std::string file = folder.path("wave.fst");
  for (const bool faults : {false, true}) {
    EXPECT_TRUE(history_of(ring(3, 7), {.wave = file}, faults) ==
                history_of(ring(3, 7), {}, faults));
  }
}

TEST(Network, JumpsOverTimeOnlyWhenIdle) {
  int steps = 0;
  Rig rig{line(5), {}, {.probe = [&](const Network&) { ++steps; }}};
  rig.send(packet(0, 1, 16));
  rig.run(5);
  EXPECT_THROW(rig.network().skip_to({100}), std::logic_error);

  steps = 0;
  rig.run_until({1'000'000'000'000});
  EXPECT_LT(steps, 100);
  EXPECT_EQ(rig.transfer(packet(0, 1, 16)).latency(), rig.deliveries[0].latency());
}

TEST(Network, TwoLiveInOneProcessAndEndInEitherOrder) {
  for (const int first_to_end : {0, 1}) {
    std::array<std::unique_ptr<Rig>, 2> rigs;
    for (auto& rig : rigs) {
      rig = std::make_unique<Rig>(star(2), SimOptions{}, Instruments{.injectable = {{0}}});
    }
    rigs[first_to_end].reset();
    Rig& survivor = *rigs[1 - first_to_end];
    survivor.network().flip({0}, {Copy::kMaster, "registers.timeout_o", 0, 4});
    EXPECT_EQ(survivor.read({0}, Register::kTimeout), 16);
  }
}

TEST(Network, RefusesWhatItDoesNotHave) {
  for (const int bytes : {-8, 12, 2056}) {
    EXPECT_THAT(error_from([&] {
                  Rig{star(), {.queue_bytes = bytes}}.step();
                }),
                HasSubstr("multiple of 8 from 0 to 2048"));
  }
  EXPECT_THAT(error_from([] {
                Rig{star(), {.wave = "/no/such/folder/a.fst"}}.step();
              }),
              HasSubstr("cannot write"));

  Rig rig{line(), {}, {.injectable = {{0}}}};
  const auto flip = [&](int element, const char* signal, int word, int bit) {
    return error_from([&] { rig.network().flip({element}, {Copy::kMaster, signal, word, bit}); });
  };
  EXPECT_THAT(flip(1, "rst_q", 0, 0), HasSubstr("not made injectable"));
  EXPECT_THAT(flip(0, "queue.nothing", 0, 0), HasSubstr("no signal"));
  EXPECT_THAT(flip(0, "queue.free_list.ring_q", 256, 0), HasSubstr("256 words of 8 bits"));
  EXPECT_THAT(flip(0, "queue.free_list.ring_q", 0, 8), HasSubstr("256 words of 8 bits"));
  EXPECT_THAT(error_from([&] { rig.network().break_link({6}, {}); }), HasSubstr("no link 6"));
}

TEST(Network, ReportsAServicePortThatDoesNotAnswer) {
  Rig rig{line()};
  rig.network().pins(ElementId{1}).reset = true;
  EXPECT_THAT(failure_of([&] { rig.read({1}, Register::kIdentity); }),
              HasSubstr("element 1 does not answer"));
}

}  // namespace
}  // namespace weft::hardware_test

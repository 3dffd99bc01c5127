// The matrix switch's service port and counters, while they have work in every cycle.
#include "crossbar/switch_rig.hpp"

namespace weft::hardware_test {
namespace {

// A read may wait for the errors of every other input to be counted.
constexpr Cycles kLongestAccess{160};

TEST(BusySwitch, AnswersUnderTheSmallestCallsAndLosesNoCount) {
  constexpr int kCallers = 16;
  constexpr int kCalls = 300;
  SwitchRig rig{kCallers + 1};
  for (int n = 0; n < kCallers * kCalls; ++n) rig.send(packet(n % kCallers, (n + 1) % kCallers, 8));
  rig.run(100);

  const auto expect_an_answer = [&](int address) {
    const Cycles start = rig.now();
    rig.read(kSwitch, static_cast<Reg>(address));
    EXPECT_LE(rig.now() - start, kLongestAccess) << "address " << address;
  };
  for (const int address : {0x00, 0x01, 0x05}) expect_an_answer(address);
  for (int vector = 0x40; vector < 0x6c; vector += 4) expect_an_answer(vector);
  for (int counter = 0x100; counter < 0x1c0; counter += 0x40) {
    for (const int port : {0, 7, kCallers}) expect_an_answer(counter + port);
  }

  for (int n = 0; n < 10; ++n) {
    rig.flip_for_a_cycle(rig.link_from(NodeId{kCallers}), wire(0));
    rig.run(100);
  }
  EXPECT_EQ(rig.count(Reg::kLinkErrorCount, kCallers), 10);
  EXPECT_GT(rig.queued({0}), 0);

  rig.drain();
  for (int port = 0; port < kCallers; ++port) EXPECT_EQ(rig.count(Reg::kCallCount, port), kCalls);
}

// Each input has a new error long before the counters have been round all the others.
TEST(BusySwitch, AnswersWhileLinksFailAgainAndAgain) {
  SwitchRig rig{62};
  rig.overhead(5, 6);
  const std::array failing{rig.link_from(NodeId{20}), rig.link_from(NodeId{50})};
  ServiceExchange exchange{{of_port(Reg::kCallCount, {5}), {}}};
  ElementPins& pins = rig.network().pins(kSwitch);

  for (int cycle = 0; cycle < kLongestAccess.value && !exchange.done(); ++cycle) {
    pins.service_in = exchange.next(pins.service_out);
    if (cycle % 10 == 0) {
      rig.flip_for_a_cycle(failing.at(cycle / 10 % 2), wire(0));
    } else {
      rig.step();
    }
  }
  ASSERT_TRUE(exchange.done());
  EXPECT_EQ(exchange.reply(), 1);
}

}  // namespace
}  // namespace weft::hardware_test

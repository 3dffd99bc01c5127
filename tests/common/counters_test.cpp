// The counters that every switch has, at their pins.
#include <PortCountersModel.h>

#include <array>

#include "common/clocked.hpp"

namespace weft {
namespace {

class PortCounters : public Clocked<PortCountersModel> {
 protected:
  static constexpr int kRefused = 8, kErrors = 16;

  PortCounters() { reset(); }

  void reset() {
    dut.packet_i = dut.errors_i = dut.read_i = 0;
    dut.rst_i = 1;
    for (int cycle = 0; cycle < 65; ++cycle) {
      dut.clear_address_i = cycle % 32;
      tick();
    }
    dut.rst_i = 0;
    expected = {};
  }

  // Packets and errors come at random, as fast as they can all be counted.
  void step(double busy) {
    dut.packet_i = random.chance(busy);
    dut.packet_port_i = (dut.packet_port_i + 1 + random.below(7)) % 7;
    if (dut.packet_port_i == last_port) dut.packet_i = 0;
    dut.refused_i = bits(1);
    last_port = dut.packet_i ? dut.packet_port_i : -1;
    if (dut.packet_i) ++expected.at(dut.refused_i * kRefused + last_port);
    dut.errors_i = dut.idle_o && random.chance(busy) ? bits(7) : 0;
    for (int port = 0; port < 8; ++port) expected.at(kErrors + port) += dut.errors_i >> port & 1;
    tick();
  }

  int read(int address, double busy = 0) {
    dut.address_i = address;
    dut.read_i = 1;
    for (int cycle = 0; cycle < 1000 && !dut.ready_o; ++cycle) step(busy);
    const int count = dut.ready_o ? dut.count_o : -1;
    step(busy);
    EXPECT_FALSE(dut.ready_o);
    dut.read_i = 0;
    step(busy);
    EXPECT_FALSE(dut.ready_o);
    return count;
  }
  void expect_all_counted() {
    for (int address = 0; address < 32; ++address)
      EXPECT_EQ(read(address), expected.at(address)) << address;
  }

  std::array<int, 32> expected{};
  int last_port = -1;
};

TEST_F(PortCounters, CountEveryEventWhileAQuietInputsCountersAreRead) {
  for (int round = 0; round < 600; ++round) ASSERT_EQ(read(round % 3 * 8 + 7, round % 5 * 0.12), 0);
  expect_all_counted();
}

TEST_F(PortCounters, AReadIncludesEveryEarlierEvent) {
  for (int round = 0; round < 600; ++round) {
    step(0.6);
    for (int pause = round % 3; pause > 0; --pause) step(0);
    const int address = last_port >= 0 ? dut.refused_i * kRefused + last_port : random.below(24);
    ASSERT_EQ(read(address), expected.at(address)) << round;
  }
}

TEST_F(PortCounters, AskForAPauseOnlyWhenAReadOrAnErrorHasWaitedEightCycles) {
  const auto route = [&] {
    dut.packet_i = 1;
    dut.packet_port_i = (dut.packet_port_i + 1) % 8;
    tick();
    dut.errors_i = 0;
  };
  dut.address_i = dut.packet_port_i = 0;
  for (const bool reads : {true, false}) {
    for (int cycle = 0; cycle < 20; ++cycle) route();
    (reads ? dut.read_i : dut.errors_i) = 1;
    if (!reads) route();
    for (int cycle = 0; cycle < 12; ++cycle) {
      EXPECT_EQ(dut.pause_o, cycle >= 8) << cycle;
      route();
    }
    dut.packet_i = 0;
    tick(reads ? 3 : 2);
    EXPECT_EQ(dut.ready_o, reads);
    EXPECT_FALSE(dut.pause_o);
    dut.read_i = 0;
  }
}

TEST_F(PortCounters, AReadWaitsForItsOwnInputsErrorButNotForAnEndlessStream) {
  for (int round = 0; round < 64; ++round) {
    const int port = round % 8;
    dut.errors_i = 1U << port;
    tick();
    dut.errors_i = port == 7 ? 1 : 0x80;
    dut.address_i = kErrors + port;
    dut.read_i = 1;
    for (int cycle = 0; cycle < 12 && !dut.ready_o; ++cycle) tick();
    ASSERT_TRUE(dut.ready_o) << round;
    EXPECT_TRUE(port == 0 || port == 7 || dut.count_o == round / 8 + 1) << round;
    dut.read_i = 0;
    tick(1 + round % 5);
  }
}

TEST_F(PortCounters, AreIdleOnlyOnceAnEventIsCounted) {
  EXPECT_TRUE(dut.idle_o);
  dut.packet_port_i = dut.refused_i = 0;
  for (std::uint8_t* event : {&dut.packet_i, &dut.errors_i}) {
    pulse(*event);
    for (int cycle = 0; cycle < 4; ++cycle) {
      EXPECT_EQ(dut.idle_o, cycle >= 2) << cycle;
      tick();
    }
  }
}

TEST_F(PortCounters, AResetClearsThemAndWhatWasStillToBeCounted) {
  for (int cycle = 0; cycle < 300; ++cycle) step(0.3);
  dut.errors_i = 0xff;
  tick();
  reset();
  EXPECT_TRUE(dut.idle_o);
  expect_all_counted();
}

}  // namespace
}  // namespace weft

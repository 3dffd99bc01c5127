// The cluster's monitor, with the test in the place of four nodes and the host.
#include <MonitorModel.h>

#include <string>

#include "common/clocked.hpp"

namespace weft {
namespace {

class Monitor : public Clocked<MonitorModel> {
 protected:
  enum Kind { kPrint, kReady, kBegun, kExited, kTrapped };
  static constexpr int kPrinted = 0x30, kNode = 0x40, kConsole = 0x2000;

  Monitor() { restart(/*power_up=*/true); }

  void restart(bool power_up) {
    dut.output_valid_i = dut.output_kind_i = dut.halted_i = dut.host_irq_i = dut.address_i = 0;
    dut.time_i = 0;
    dut.power_up_i = power_up;
    pulse(dut.restart_i);
    dut.power_up_i = 0;
    pulse(dut.rst_i, 16);
    starts = 0;
  }
  void run(int cycles) {
    for (int cycle = 0; cycle < cycles; ++cycle) {
      tick();
      ++dut.time_i;
      dut.output_valid_i = 0;
      starts += dut.start_o;
    }
  }
  void offer(int node, unsigned kind, std::uint32_t value) {
    dut.output_valid_i |= 1U << node;
    dut.output_kind_i = (dut.output_kind_i & ~(63U << 6 * node)) | kind << 6 * node;
    dut.output_value_i[node] = value;
  }
  void say(int node, unsigned kind, std::uint32_t value = 0) {
    offer(node, kind, value);
    run(5);
  }
  void all_say(Kind kind) {
    for (int node = 0; node < 4; ++node) say(node, kind);
  }
  std::uint32_t read(int address) {
    dut.address_i = address;
    run(1);
    return dut.data_o;
  }
  std::string verdict() const {
    return std::string{dut.passed_o ? "passed" : ""} + (dut.failed_o ? "failed" : "") +
           (dut.busy_o ? "busy" : "");
  }

  int starts = 0;
};

TEST_F(Monitor, AtPowerUpStartsOnceWhenAllAreReadyAndPassesWhenAllHaveExited) {
  for (int node = 0; node < 4; ++node) {
    EXPECT_EQ(starts, 0);
    say(node, kReady);
  }
  for (int node = 0; node < 4; ++node) {
    EXPECT_EQ(verdict(), "");
    say(node, kBegun, 7);
    EXPECT_EQ(verdict(), "busy");
    say(node, kExited);
  }
  dut.time_i = 1U << 20U;
  run(5);
  EXPECT_EQ(verdict(), "passed");
  EXPECT_EQ(starts, 1);
}

TEST_F(Monitor, OnlyTheSelfTestFailsForTakingTooLong) {
  for (const bool power_up : {true, false}) {
    restart(power_up);
    all_say(kReady);
    dut.time_i = (1U << 20U) - 5;
    run(5);
    EXPECT_EQ(verdict(), "");
    run(1);
    EXPECT_EQ(verdict(), power_up ? "failed" : "");
    EXPECT_EQ(starts, power_up ? 1 : 0);
  }
}

TEST_F(Monitor, ALaterProgramPassesOnceAllThatBeganHaveExited) {
  restart(false);
  all_say(kReady);
  for (const int node : {1, 3}) say(node, kBegun);
  say(3, kExited);
  EXPECT_EQ(verdict(), "busy");
  say(1, kExited);
  EXPECT_EQ(verdict(), "passed");
}

TEST_F(Monitor, ATrapAHaltOrAnyOtherStatusFailsUntilAReset) {
  for (int fault = 0; fault < 34; ++fault) {
    SCOPED_TRACE(fault);
    const int node = fault % 4;
    restart(false);
    run(5);
    EXPECT_EQ(verdict(), "");
    all_say(kBegun);
    dut.halted_i = fault == 33 ? 1U << node : 0;
    offer(node, fault == 32 ? kTrapped : kExited, fault < 32 ? 1U << fault : 0);
    for (int other = 1; other < 4; ++other) offer((node + other) % 4, kExited, 0);
    run(5);
    EXPECT_EQ(verdict(), "failed");
    dut.halted_i = 0;
    all_say(kExited);
    EXPECT_EQ(verdict(), "failed");
    say(node, kExited, 5);  // a value that outlasts the reset means nothing
  }
}

TEST_F(Monitor, ANodeThatReturnsAFailureNeverShowsAsPassed) {
  restart(false);
  offer(2, kExited, 1);
  for (int cycle = 0; cycle < 5; ++cycle) {
    run(1);
    EXPECT_FALSE(dut.passed_o);
  }
}

TEST_F(Monitor, KeepsEachNodesLatestEventAndNoMarkOrCharacter) {
  dut.halted_i = 0b0100;
  for (int node = 0; node < 4; ++node) {
    say(node, kReady + node, 0xabcd'0000 + node);
    for (const unsigned other : {0, 5, 17, 33, 63}) say(node, other, 1);
    dut.output_kind_i = kReady << 6 * node;  // but not valid
    run(2);
  }
  dut.host_irq_i = 1;
  for (int address = 0; address < 0x100; address += 4) {
    const int node = (address - kNode) / 8;
    std::uint32_t expected = address == 0x20   ? dut.time_i
                             : address == 0x28 ? 1
                             : address == 0x2c ? 114'688
                                               : 0;
    if (address == kPrinted) expected = 4;
    if (address >= kNode && node < 4) {
      expected = address % 8 != 0 ? 0xabcd'0000 + node : kReady + node + (node == 2 ? 0x10 : 0);
    }
    EXPECT_EQ(read(address), expected) << std::hex << address;
  }
}

TEST_F(Monitor, LosesNoCharacterWhenAllPrintAsFastAsTheyCan) {
  constexpr int kEach = 520;
  for (int i = 0; i < kEach; ++i) {
    for (int node = 0; node < 4; ++node) offer(node, kPrint, 0xff00 + (i + node) % 256);
    run(5);
  }
  ASSERT_EQ(read(kPrinted), 4 * kEach);
  for (int index = 4 * kEach - 2048; index < 4 * kEach; index += 4) {
    unsigned printers = 0;
    for (int n = index; n < index + 4; ++n) {
      const std::uint32_t word = read(kConsole + n % 2048 * 4);
      printers |= 1U << word / 256;
      ASSERT_EQ(word % 256, (index / 4 + word / 256) % 256) << n;
    }
    ASSERT_EQ(printers, 0xf) << index;
  }
  offer(0, kPrint, 'x');
  pulse(dut.rst_i);
  dut.output_valid_i = 0;
  run(5);
  EXPECT_EQ(read(kPrinted), 0);
}

}  // namespace
}  // namespace weft

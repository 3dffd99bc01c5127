// The element's registers alone, against the table in docs/element.md, under random accesses.
#include <ElementRegistersModel.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "common/serviced.hpp"

namespace weft {
namespace {

class ElementRegisterBits : public Serviced<ElementRegistersModel> {
 protected:
  enum Address {
    kIdentity,
    kControl,
    kRestart,
    kQueueLimit,
    kQueueUsed,
    kTimeout,
    kOutputs,
    kLinks,
    kInputErrors,
    kOutputErrors,
    kTimedOut,
    kForbiddenTurns = 0x10,
    kCounters = 0x20
  };

  ElementRegisterBits() {
    dut.service_i = dut.counter_ready_i = 0;
    dut.input_errors_i = dut.output_errors_i = dut.timed_out_i = 0;
    reset();
    each_cycle = [this] {
      if (dut.forbid_o) effects += forbidding(dut.forbid_input_o, dut.forbid_outputs_o);
      if (dut.new_timeout_o) effects += "time-out";
      if (dut.restart_o) effects += "restart";
      EXPECT_TRUE(cycles_taken == 0 ? dut.idle_o : cycles_taken > 30 || !dut.idle_o);
      // A counter is its own address, and takes a while.
      dut.counter_ready_i = dut.counter_read_o && random.chance(0.4);
      dut.counter_i = dut.counter_ready_i ? kCounters + dut.counter_address_o : bits(16);
      EXPECT_TRUE(!dut.counter_read_o || (wanted / kCounters == 1 && !counted));
      counted = counted || dut.counter_ready_i;
    };
  }

  static std::string forbidding(int input, int outputs) {
    return std::to_string(outputs) + " from " + std::to_string(input);
  }

  void reset() {
    pulse(dut.rst_i);
    kept = {{kQueueLimit, 256}, {kTimeout, 0xffff}};
  }

  void change_the_inputs() {
    dut.mismatch_i = bits(1);
    dut.queue_used_i = bits(9);
    dut.stalled_i = bits(8);
    dut.links_i = bits(16);
    kept[kInputErrors] |= dut.input_errors_i = 1U << bits(4);
    kept[kOutputErrors] |= dut.output_errors_i = 1U << bits(4);
    kept[kTimedOut] |= dut.timed_out_i = 1U << bits(4);
    tick();
    dut.input_errors_i = dut.output_errors_i = dut.timed_out_i = 0;
  }

  int value_of(int address) {
    if (address == kIdentity) return 0xe101;
    if (address == kControl) return kept[kControl] | dut.mismatch_i << 1;
    if (address == kQueueUsed) return dut.queue_used_i;
    if (address == kOutputs) return kept[kOutputs] | dut.stalled_i << 8;
    if (address == kLinks) return dut.links_i;
    return address / kCounters == 1 ? address : kept[address];
  }

  // Gives what else the write must do.
  std::string store(int address, int value) {
    if (address == kControl) kept[address] = value % 2;
    if (address == kQueueLimit) kept[address] = std::min(value % 512, 256);
    if (address == kTimeout) kept[address] = value;
    if (address == kOutputs) kept[address] = value % 256;
    if (address >= kInputErrors && address <= kTimedOut) kept[address] &= ~value;
    if (address / 8 == kForbiddenTurns / 8) return forbidding(address % 8, value % 256);
    return address == kTimeout ? "time-out" : address == kRestart ? "restart" : "";
  }

  std::map<int, int> kept;
  std::string effects;
  int wanted = 0;
  bool counted = false;
};

TEST_F(ElementRegisterBits, EachAccessGivesAndChangesJustWhatTheTableSays) {
  for (int round = 0; round < 2000; ++round) {
    wanted = random.chance(0.6) ? random.below(kTimedOut + 1) : random.below(64);
    if (random.chance(0.2)) wanted |= 64 << random.below(4);
    const int value = static_cast<int>(bits(16));
    const bool writes = bits(1) != 0;
    SCOPED_TRACE(testing::Message{} << "address " << wanted << " in round " << round);
    if (round % 20 == 0) reset();
    change_the_inputs();
    counted = false;
    ASSERT_EQ(access(wanted, writes ? std::optional{value} : std::nullopt, value),
              value_of(wanted));
    ASSERT_EQ(std::exchange(effects, {}), writes ? store(wanted, value) : "");
    counted = false;
    ASSERT_EQ(access(wanted), value_of(wanted));
    ASSERT_EQ(dut.diagnostic_o, kept[kControl]);
    ASSERT_EQ(dut.queue_limit_o, kept[kQueueLimit]);
    ASSERT_EQ(dut.timeout_o, kept[kTimeout]);
    ASSERT_EQ(dut.disabled_o, kept[kOutputs]);
  }
}

TEST_F(ElementRegisterBits, AnErrorInTheCycleThatClearsItsBitIsKept) {
  for (const auto& [address, pins] : {std::pair{kInputErrors, &dut.input_errors_i},
                                      {kOutputErrors, &dut.output_errors_i},
                                      {kTimedOut, &dut.timed_out_i}}) {
    each_cycle = [this, errors = pins] { *errors = cycles_taken == 28 ? 0x8001 : 0; };
    access(address, 0xffff);
    each_cycle = [] {};
    EXPECT_EQ(access(address), 0x8001);
  }
}

}  // namespace
}  // namespace weft

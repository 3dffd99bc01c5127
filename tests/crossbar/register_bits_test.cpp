// The registers of a 62-port switch alone, against docs/crossbar.md, under random accesses.
#include <SwitchRegistersModel.h>

#include <map>
#include <string>
#include <utility>

#include "common/serviced.hpp"

namespace weft {
namespace {

class SwitchRegisterBits : public Serviced<SwitchRegistersModel> {
 protected:
  static constexpr int kPorts = 62;
  static constexpr int kRestart = 2, kTimeout = 5, kDisabled = 0x40, kForceRelease = 0x44;

  SwitchRegisterBits() {
    dut.service_i = dut.counter_ready_i = 0;
    for (const auto& [address, pins] : errors) *pins = 0;
    reset();
    each_cycle = [this] {
      if (dut.force_release_o != 0) effects += "release " + std::to_string(dut.force_release_o);
      if (dut.new_timeout_o) effects += "time-out";
      if (dut.restart_o) effects += "restart";
      EXPECT_TRUE(cycles_taken == 0 ? dut.idle_o : cycles_taken > 30 || !dut.idle_o);
      // A counter is its own address, and takes a while.
      dut.counter_ready_i = dut.counter_read_o && random.chance(0.4);
      dut.counter_i = dut.counter_ready_i ? 0x100 + dut.counter_address_o : bits(16);
      EXPECT_TRUE(!dut.counter_read_o || (is_counter(wanted) && !counted));
      counted = counted || dut.counter_ready_i;
    };
  }

  static bool is_counter(int address) { return address / 0x100 == 1 && address % 64 < kPorts; }

  void reset() {
    pulse(dut.rst_i, 4);
    vectors.clear();
    timeout = 0xffff;
  }

  void change_the_inputs() {
    for (const auto& [address, pins] : levels) vectors[address] = *pins = bits(kPorts);
    for (const auto& [address, pins] : errors)
      vectors[address] |= * pins = bits(kPorts) & bits(kPorts) & bits(kPorts);
    tick();
    for (const auto& [address, pins] : errors) *pins = 0;
  }

  int value_of(int address) {
    if (address <= 1) return address == 0 ? 0xc501 : kPorts;
    if (address == kTimeout) return timeout;
    if (is_counter(address)) return address;
    return static_cast<int>(vectors[address / 4 * 4] >> address % 4 * 16 & 0xffffU);
  }

  // Gives what else the write must do.
  std::string store(int address, int value) {
    const auto in_place = [&](std::uint64_t word) {
      return (word << address % 4 * 16) % (1ULL << kPorts);
    };
    const int first = address / 4 * 4;
    if (address == kTimeout) timeout = value;
    if (first == kDisabled) vectors[first] = (vectors[first] & ~in_place(0xffff)) | in_place(value);
    if (errors.contains(first)) vectors[first] &= ~in_place(value);
    if (first == kForceRelease) return "release " + std::to_string(in_place(value));
    return address == kTimeout ? "time-out" : address == kRestart ? "restart" : "";
  }

  const std::map<int, QData*> levels{{0x48, &dut.input_up_i},
                                     {0x4c, &dut.output_up_i},
                                     {0x50, &dut.output_busy_i},
                                     {0x54, &dut.output_stalled_i}};
  const std::map<int, QData*> errors{{0x58, &dut.crc_errors_i},
                                     {0x5c, &dut.framing_errors_i},
                                     {0x60, &dut.dropped_i},
                                     {0x64, &dut.timed_out_i},
                                     {0x68, &dut.link_lost_i}};
  std::map<int, std::uint64_t> vectors;
  int timeout = 0;
  std::string effects;
  int wanted = 0;
  bool counted = false;
};

TEST_F(SwitchRegisterBits, EachAccessGivesAndChangesJustWhatTheTableSays) {
  for (int round = 0; round < 2500; ++round) {
    wanted = random.chance(0.2) ? random.below(8) : kDisabled + random.below(64);
    if (random.chance(0.4)) wanted ^= (1 + random.below(15)) << 6;
    const int value = static_cast<int>(bits(16));
    const bool writes = bits(1) != 0;
    SCOPED_TRACE(testing::Message{} << "address " << wanted << " in round " << round);
    if (round % 25 == 0) reset();
    if (round % 5 == 0) change_the_inputs();
    counted = false;
    ASSERT_EQ(access(wanted, writes ? std::optional{value} : std::nullopt, value),
              value_of(wanted));
    ASSERT_EQ(std::exchange(effects, {}), writes ? store(wanted, value) : "");
    counted = false;
    ASSERT_EQ(access(wanted), value_of(wanted));
    ASSERT_EQ(dut.timeout_o, timeout);
    ASSERT_EQ(dut.disabled_o, vectors[kDisabled]);
  }
}

}  // namespace
}  // namespace weft

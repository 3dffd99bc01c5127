// The RISC-V node's own registers and its RAM, against the memory map of docs/firmware.md.
#include <NodePortsModel.h>
#include <NodeRamModel.h>

#include <array>

#include "common/clocked.hpp"

namespace weft {
namespace {

class NodePorts : public Clocked<NodePortsModel> {
 protected:
  static constexpr int kStart = 0xc, kSleep = 0x10, kSleepUntil = 0x14, kOutput = 0x100;

  static bool permitted(int offset, bool write, bool privileged) {
    const int kind = (offset - kOutput) / 4;
    if (offset >= kOutput) return write && (privileged || kind == 0 || kind >= 32);
    if (offset == kSleep || offset == kSleepUntil) return write && privileged;
    return !write && (offset < kStart || (offset == kStart && privileged));
  }

  // The first few registers and the ends of each range come up most.
  int draw_offset() {
    constexpr std::array kEnds{0xfc, 0x100, 0x104, 0x17c, 0x180};
    if (random.chance(0.5)) return 4 * random.below(8);
    return random.chance(0.5) ? kEnds.at(random.below(kEnds.size())) : 4 * random.below(128);
  }
};

TEST_F(NodePorts, AnswerRefuseOrHoldEachAccessAsTheMapSays) {
  bool started = false;
  for (int cycle = 0; cycle < 10'000; ++cycle) {
    const int offset = draw_offset();
    const int lateness = std::array{0, -1, 1, INT32_MAX, INT32_MIN}.at(random.below(5));
    SCOPED_TRACE(testing::Message{} << "offset " << offset << " in cycle " << cycle);
    dut.rst_i = cycle == 0 || random.chance(0.05);
    dut.time_i = bits(64);
    dut.start_i = random.chance(0.05);
    dut.adapter_irq_i = random.chance(0.2);
    dut.selected_i = random.chance(0.8);
    dut.privileged_i = bits(1);
    dut.write_i = bits(1);
    dut.address_i = offset / 4;
    dut.data_i = dut.time_i - lateness;
    dut.eval();

    const bool allowed = dut.selected_i && permitted(offset, dut.write_i, dut.privileged_i);
    const bool attention = started || dut.adapter_irq_i;
    const bool early = offset == kSleepUntil && lateness < 0;
    const bool asleep = allowed && !attention && (offset == kSleep || early);
    if (cycle > 0) {
      ASSERT_EQ(dut.refused_o, dut.selected_i && !allowed);
      ASSERT_EQ(dut.attention_o, attention);
      ASSERT_EQ(dut.asleep_o, asleep);
      ASSERT_EQ(dut.alarm_set_o, asleep && early);
      ASSERT_EQ(dut.ready_o, allowed && !asleep);
      const std::array<std::uint64_t, 4> values{dut.time_i % (1ULL << 32U), dut.time_i >> 32U,
                                                65536, started};
      ASSERT_TRUE(!allowed || dut.write_i || dut.data_o == values.at(offset / 4));
    }

    // The monitor reads a character some cycles after its pulse.
    const bool outputs = allowed && offset >= kOutput;
    const int kind = outputs ? (offset - kOutput) / 4 : dut.output_kind_o;
    const std::uint32_t value = outputs ? dut.data_i : dut.output_value_o;
    started = !dut.rst_i && (dut.start_i || (started && !(allowed && offset == kStart)));
    tick();
    ASSERT_EQ(dut.output_valid_o, outputs && !dut.rst_i);
    if (dut.rst_i) continue;
    ASSERT_EQ(dut.output_kind_o, kind);
    ASSERT_EQ(dut.output_value_o, value);
  }
}

using NodeRam = Clocked<NodeRamModel>;

TEST_F(NodeRam, EachPortWritesItsBytesAndKeepsWhatItLastRead) {
  std::array<std::uint32_t, 8> words{};
  const auto store = [&](int index, unsigned strobes, std::uint32_t data) {
    for (unsigned byte = 0; byte < 4; ++byte) {
      if ((strobes >> byte & 1U) != 0)
        words.at(index) ^= (words.at(index) ^ data) & 0xffU << 8 * byte;
    }
  };
  for (int cycle = 0; cycle < 2000; ++cycle) {
    const bool filling = cycle < 8;
    dut.a_index_i = filling ? cycle : bits(3);
    dut.b_index_i = (dut.a_index_i + 1 + random.below(7)) % 8;
    dut.a_read_i = !filling && bits(1) != 0;
    dut.b_read_i = !filling && bits(1) != 0;
    dut.a_write_i = filling ? 0xf : bits(1) * bits(4);
    dut.b_write_i = bits(1) * bits(4);
    dut.a_data_i = bits(32);
    dut.b_data_i = bits(32);
    dut.eval();
    const std::uint32_t a =
        dut.a_read_i && dut.a_write_i == 0 ? words.at(dut.a_index_i) : dut.a_data_o;
    const std::uint32_t b =
        dut.b_read_i && dut.b_write_i == 0 ? words.at(dut.b_index_i) : dut.b_data_o;
    store(dut.a_index_i, dut.a_write_i, dut.a_data_i);
    store(dut.b_index_i, dut.b_write_i, dut.b_data_i);
    tick();
    ASSERT_EQ(dut.a_data_o, a) << cycle;
    ASSERT_EQ(dut.b_data_o, b) << cycle;
  }
}

}  // namespace
}  // namespace weft

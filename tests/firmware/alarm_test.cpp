// What a sleeping node tells a simulator. A wrong alarm may only slow a run, and change no result,
// so this test looks at the pins.
#include <RiscvNodeModel.h>
#include <RiscvNodeModel___024root.h>
#include <gtest/gtest.h>
#include <verilated.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace weft {
namespace {

TEST(Alarm, NamesTheWakingTimeOnlyWhileTheNodeSleeps) {
  constexpr unsigned kWakes = 2000;
  constexpr std::array<std::uint32_t, 4> kProgram{0x5000'00b7,            // lui x1, the ports
                                                  kWakes << 20U | 0x113,  // li x2, kWakes
                                                  0x0020'aa23,            // sw x2, SLEEP_UNTIL(x1)
                                                  0x0000'006f};           // j .
  VerilatedContext context;
  RiscvNodeModel node{&context};
  std::ranges::copy(
      kProgram,
      node.rootp->weft_sim_riscv_node__DOT__node__DOT__body__DOT__ram__DOT__words_q.m_storage);
  node.tick_i = node.start_i = node.service_i = 0;
  node.rx_data_i = node.tx_credit_i = node.tx_credit_n_i = 0;
  node.rx_control_i = node.rst_i = 1;
  node.eval();

  for (unsigned now = 0; now < kWakes + 100; ++now) {
    node.rst_i = now < 4;
    node.time_i = now;
    node.tick_i ^= 1U;
    node.eval();
    if (now < 100) continue;  // the program starts
    ASSERT_EQ(node.alarm_set_o, now < kWakes) << now;
    ASSERT_EQ(node.alarm_o, now < kWakes ? kWakes : 0) << now;
  }
}

}  // namespace
}  // namespace weft

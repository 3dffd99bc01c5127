// The comparison of an element with its shadow, wire by wire.
#include <ShadowCheckPinsModel.h>

#include <functional>

#include "common/clocked.hpp"

namespace weft {
namespace {

class ShadowCheck : public Clocked<ShadowCheckPinsModel> {
 protected:
  static constexpr int kSettling = 8;

  ShadowCheck() {
    dut.master_restart_i = dut.shadow_restart_i = 0;
    agree();
    restart(dut.rst_i);
  }

  void agree() {
    dut.master_data_i = dut.shadow_data_i = random.next();
    dut.master_control_i = dut.shadow_control_i = bits(8);
    dut.master_credit_i = dut.shadow_credit_i = bits(8);
    dut.master_credit_n_i = dut.shadow_credit_n_i = bits(8);
    dut.master_service_i = dut.shadow_service_i = bits(1);
  }
  void restart(std::uint8_t& cause) {
    pulse(cause);
    tick(1 + kSettling);
  }

  void expect_caught(const std::function<void()>& differ) {
    agree();
    tick(2);
    EXPECT_TRUE(dut.idle_o && !dut.mismatch_o);
    differ();
    tick();
    EXPECT_TRUE(!dut.idle_o && !dut.mismatch_o);
    for (int cycle = 0; cycle < 3; ++cycle) {
      if (cycle == 1) agree();
      tick();
      EXPECT_TRUE(dut.idle_o && dut.mismatch_o);
    }
    restart(dut.rst_i);
  }
};

TEST_F(ShadowCheck, EveryWireIsComparedWhicheverWayItDiffers) {
  for (int round = 0; round < 16; ++round) {
    for (unsigned bit = 0; bit < 64; ++bit)
      expect_caught([&] { dut.shadow_data_i ^= 1ULL << bit; });
    for (std::uint8_t* lanes :
         {&dut.shadow_control_i, &dut.shadow_credit_i, &dut.shadow_credit_n_i}) {
      for (unsigned bit = 0; bit < 8; ++bit) expect_caught([&] { *lanes ^= 1U << bit; });
    }
    expect_caught([&] { dut.shadow_service_i ^= 1U; });
  }
}

TEST_F(ShadowCheck, AResetOrEitherCopysRestartResetsBothAndExcusesEightCycles) {
  dut.shadow_data_i ^= 1U;
  for (std::uint8_t* cause : {&dut.rst_i, &dut.master_restart_i, &dut.shadow_restart_i}) {
    tick(2);
    pulse(*cause);
    for (int cycle = 0; cycle <= kSettling + 2; ++cycle) {
      SCOPED_TRACE(cycle);
      EXPECT_EQ(dut.rst_o, cycle == 0);
      EXPECT_EQ(dut.mismatch_o, cycle == 0 || cycle == kSettling + 2);
      EXPECT_EQ(dut.idle_o, cycle == kSettling + 2);
      tick();
    }
  }
  agree();
  pulse(dut.rst_i);
  for (int cycle = 0; cycle <= kSettling; ++cycle, tick()) EXPECT_FALSE(dut.idle_o) << cycle;
}

}  // namespace
}  // namespace weft

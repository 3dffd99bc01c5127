// The leaky bucket by which an adapter tells that its link is busy.
#include <LoadMeterModel.h>

#include "common/clocked.hpp"

namespace weft::adapter_test {
namespace {

class LoadMeter : public Clocked<LoadMeterModel> {
 protected:
  LoadMeter() {
    dut.used_i = 1;
    pulse(dut.clear_i);
  }

  int cycles_until_busy_is(bool busy) {
    dut.used_i = busy;
    int cycles = 0;
    for (; (dut.busy_o != 0) != busy && cycles < 20'000; ++cycles) tick();
    return cycles;
  }
};

TEST_F(LoadMeter, RisesAfter128CyclesOfUseFromEmpty) {
  EXPECT_EQ(cycles_until_busy_is(true), 128);
  EXPECT_EQ(cycles_until_busy_is(false), 1);
  tick(1000);
  EXPECT_EQ(cycles_until_busy_is(true), 128);
  pulse(dut.clear_i);
  EXPECT_EQ(cycles_until_busy_is(true), 128);
}

TEST_F(LoadMeter, RemembersEvenEndlessUseForAtMost15500Cycles) {
  cycles_until_busy_is(true);
  for (int cycle = 0; cycle < 5000; ++cycle) {
    tick();
    ASSERT_TRUE(dut.busy_o) << cycle;
  }
  EXPECT_THAT(cycles_until_busy_is(false),
              testing::AllOf(testing::Gt(15'450), testing::Le(15'500)));
}

TEST_F(LoadMeter, IsBusyOnlyIfUsedInMoreThanOneCycleOfEight) {
  for (const int period : {8, 7}) {
    for (int cycle = 0; cycle < 8000; ++cycle) {
      dut.used_i = cycle % period == 0;
      tick();
    }
    EXPECT_EQ(dut.busy_o, period == 7);
  }
}

}  // namespace
}  // namespace weft::adapter_test

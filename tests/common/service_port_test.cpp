// The service port's two wires, against the request and reply that they carry.
#include <ServicePortModel.h>

#include "common/clocked.hpp"

namespace weft {
namespace {

class ServicePortPins : public Clocked<ServicePortModel> {
 protected:
  ServicePortPins() {
    dut.service_i = dut.ready_i = 0;
    pulse(dut.rst_i);
  }

  // Makes an access whose request waits for three cycles, but stops after `cycles`.
  void access(int cycles) {
    constexpr int kTaken = 28 + 3;
    const auto request = static_cast<unsigned>(1U << 27U | bits(27));
    const auto reply = static_cast<unsigned>(1U << 16U | bits(16) | 1U);
    for (int cycle = 0; cycle < cycles; ++cycle) {
      SCOPED_TRACE(cycle);
      const int replied = cycle - kTaken - 1;
      ASSERT_EQ(dut.idle_o, cycle == 0 || replied > 16);
      ASSERT_EQ(dut.service_o, replied >= 0 && replied <= 16 ? reply >> (16 - replied) & 1U : 0);
      ASSERT_EQ(dut.valid_o, cycle >= 28 && cycle <= kTaken);
      ASSERT_TRUE(!dut.valid_o ||
                  ((2U | dut.write_o) << 26U | dut.address_o << 16U | dut.write_data_o) == request);
      dut.service_i = cycle < 28 && (request >> (27 - cycle) & 1U) != 0;
      dut.ready_i = cycle == kTaken;
      dut.read_data_i = dut.ready_i ? reply : bits(16);
      tick();
    }
    dut.service_i = dut.ready_i = 0;
  }
};

TEST_F(ServicePortPins, HoldsARequestUntilItIsTakenAndIsIdleOnlyBetweenAccesses) {
  for (int round = 0; round < 20; ++round) access(49 + round);
}

TEST_F(ServicePortPins, AResetAtAnyMomentLeavesNothingOfAnAccess) {
  for (int moment = 0; moment < 50; ++moment) {
    access(moment);
    pulse(dut.rst_i);
    access(50);
  }
}

}  // namespace
}  // namespace weft

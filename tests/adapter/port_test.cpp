// The AXI4-Lite slave alone, under a master that offers and takes each channel at random.
#include <BsaPortModel.h>

#include <optional>

#include "common/clocked.hpp"
#include "weft/firmware/registers.hpp"

namespace weft::adapter_test {
namespace {

class LitePort : public Clocked<BsaPortModel> {
 protected:
  struct Address {
    std::uint16_t offset;
    bool permitted;
  };
  struct Data {
    std::uint32_t word;
    bool whole;
  };

  // NODE needs privilege. What is not valid, or not yet taken, changes in every cycle.
  void drive() {
    const auto address = [&] { return adapter::reg::Status::kOffset + 4 * bits(1); };
    dut.rst_i = random.chance(0.01);
    dut.s_awvalid_i = random.chance(0.4);
    dut.s_awaddr_i = address();
    dut.s_awprivileged_i = bits(1);
    dut.s_wvalid_i = random.chance(0.4);
    dut.s_wdata_i = bits(32);
    dut.s_wstrb_i = random.chance(0.7) ? 0xf : bits(4);
    dut.s_bready_i = random.chance(0.4);
    dut.s_arvalid_i = random.chance(0.4);
    dut.s_araddr_i = address();
    dut.s_arprivileged_i = bits(1);
    dut.s_rready_i = random.chance(0.4);
    dut.eval();
  }
  static bool permits(std::uint32_t offset, bool privileged) {
    return privileged || offset != adapter::reg::Node::kOffset;
  }
};

TEST_F(LitePort, PassesOnEachAccessOnceAndAnswersItInTheStatedCycle) {
  constexpr int kOkay = 0;
  constexpr int kSlaveError = 2;
  std::optional<Address> address;
  std::optional<Data> data;
  std::optional<int> write_response;
  std::optional<int> read_response;
  bool awake = false;
  drive();
  pulse(dut.rst_i);
  for (int cycle = 0; cycle < 5000; ++cycle) {
    SCOPED_TRACE(cycle);
    drive();
    ASSERT_EQ(dut.s_awready_o, awake && !address);
    ASSERT_EQ(dut.s_wready_o, awake && !data);
    ASSERT_EQ(dut.s_arready_o, awake && !read_response);
    ASSERT_EQ(dut.s_bvalid_o ? std::optional<int>{dut.s_bresp_o} : std::nullopt, write_response);
    ASSERT_EQ(dut.s_rvalid_o ? std::optional<int>{dut.s_rresp_o} : std::nullopt, read_response);
    ASSERT_EQ(dut.idle_o, awake && !address && !data && !write_response && !read_response);

    const bool performs = address && data && !write_response;
    ASSERT_EQ(dut.write_o, performs && address->permitted && data->whole);
    if (dut.write_o) {
      ASSERT_EQ(dut.address_o, address->offset);
      ASSERT_EQ(dut.data_o, data->word);
    }
    ASSERT_EQ(dut.read_o, dut.s_arvalid_i && dut.s_arready_o);

    if (dut.s_bready_i) write_response.reset();
    if (dut.s_rready_i) read_response.reset();
    if (performs) {
      write_response = dut.write_o ? kOkay : kSlaveError;
      address.reset();
      data.reset();
    }
    if (dut.s_awvalid_i && dut.s_awready_o) {
      address = {dut.s_awaddr_i, permits(dut.s_awaddr_i, dut.s_awprivileged_i)};
    }
    if (dut.s_wvalid_i && dut.s_wready_o) data = {dut.s_wdata_i, dut.s_wstrb_i == 0xf};
    if (dut.read_o)
      read_response = permits(dut.s_araddr_i, dut.s_arprivileged_i) ? kOkay : kSlaveError;
    awake = !dut.rst_i;
    if (dut.rst_i) {
      address.reset();
      data.reset();
      write_response = read_response = std::nullopt;
    }
    tick();
  }
}

}  // namespace
}  // namespace weft::adapter_test

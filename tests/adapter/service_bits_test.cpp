// The adapter's service registers alone, bit by bit.
#include <BsaServiceModel.h>

#include <utility>
#include <vector>

#include "common/serviced.hpp"
#include "weft/firmware/registers.hpp"

namespace weft::adapter_test {
namespace {

class ServiceBits : public Serviced<BsaServiceModel> {
 protected:
  using State = adapter::service::State;
  using Stores = std::vector<std::pair<int, std::uint32_t>>;
  static constexpr int kState = State::kOffset;
  static constexpr int kIndex = adapter::service::RouteIndex::kOffset;
  static constexpr int kLow = adapter::service::RouteLow::kOffset;
  static constexpr int kHigh = adapter::service::RouteHigh::kOffset;

  ServiceBits() {
    dut.service_i = dut.crc_error_i = dut.framing_error_i = dut.node_writes_i = 0;
    dut.input_up_i = dut.output_up_i = dut.started_i = 0;
    pulse(dut.rst_i, 2);
    each_cycle = [this] {
      if (dut.route_write_o) stores.emplace_back(dut.route_index_o, dut.route_word_o);
    };
  }

  void raise_every_flag() {
    pulse(dut.crc_error_i);
    pulse(dut.framing_error_i);
    pulse(dut.output_up_i);
  }

  Stores stores;
};

TEST_F(ServiceBits, EachFlagStaysUntilItsOwnBitIsWritten) {
  EXPECT_EQ(access(kState), State::kWasReset.mask());
  raise_every_flag();
  int expected = 0xf;
  for (int bit = 15; bit >= 0; --bit) {
    EXPECT_EQ(access(kState), expected);
    EXPECT_EQ(access(kState, 1 << bit), expected);
    expected &= ~(1 << bit);
  }
  EXPECT_EQ(access(kState), 0);
  raise_every_flag();
  pulse(dut.rst_i, 2);
  EXPECT_EQ(access(kState), State::kWasReset.mask());
}

TEST_F(ServiceBits, EachLiveBitShowsItsOwnWire) {
  access(kState, 0xf);
  for (const auto& [pin, mask] : {std::pair{&dut.input_up_i, State::kInputUp.mask()},
                                  {&dut.started_i, State::kStarted.mask()},
                                  {&dut.output_up_i, State::kOutputUp.mask()}}) {
    *pin = 1;
    EXPECT_EQ(access(kState), mask);
    *pin = 0;
  }
}

TEST_F(ServiceBits, NoOtherAddressAndNoReadChangesAnything) {
  constexpr int kNetwork = adapter::service::Network::kOffset;
  raise_every_flag();
  access(kIndex, 0x1234);
  access(kLow, 0x5678);
  for (int address = 0; address < 1024; ++address) {
    const bool writable = address == kState || address == kNetwork || address == kIndex ||
                          address == kLow || address == kHigh;
    const int value = access(address, writable ? std::nullopt : std::optional{0xffff});
    ASSERT_EQ(value, address == 0 ? 0xad01 : address == kState ? 0xf : 0) << address;
    ASSERT_FALSE(dut.congested_o) << address;
  }
  access(kHigh, 0x9abc);
  access(kHigh, 0xdef0);
  EXPECT_EQ(stores, (Stores{{0x1234, 0x9abc'5678}, {0x1235, 0xdef0'5678}}));
  EXPECT_EQ(access(kState), 0xf);
}

TEST_F(ServiceBits, CongestionIsOneBitThatAResetClears) {
  for (const int value : {1, 0xfffe, 0xffff}) {
    access(adapter::service::Network::kOffset, value);
    access(kState, 0);
    EXPECT_EQ(dut.congested_o, value % 2);
  }
  pulse(dut.rst_i);
  EXPECT_FALSE(dut.congested_o);
}

TEST_F(ServiceBits, ARouteWordWaitsForACycleWithoutTheNodesOwnWrite) {
  access(kIndex, 7);
  access(kLow, 1);
  each_cycle = [this, watch = each_cycle] {
    dut.node_writes_i = cycles_taken < 40;
    dut.eval();
    EXPECT_FALSE(dut.node_writes_i && dut.route_write_o);
    watch();
  };
  access(kHigh, 2);
  EXPECT_EQ(stores, (Stores{{7, 0x2'0001}}));
}

}  // namespace
}  // namespace weft::adapter_test

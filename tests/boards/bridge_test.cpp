// The bridge and its UART, at their pins.
#include <BridgeModel.h>

#include <tuple>

#include "serial_host.hpp"

namespace weft {
namespace {

class BridgePins : public SerialHost<BridgeModel> {
 protected:
  using Access = std::tuple<bool, std::uint32_t, std::uint32_t>;  // write, address and data
  static constexpr std::uint32_t kValue = 0xc0de'1234;

  BridgePins() {
    dut.ready_i = 1;
    dut.refused_i = 0;
    dut.data_i = kValue;
    pulse(dut.rst_i, 3);
    each_cycle = [this] {
      if (dut.valid_o && dut.ready_i) done.emplace_back(dut.write_o, dut.address_o, dut.data_o);
    };
  }

  // No request was carried out, and none was answered.
  bool ignores(const std::string& bytes) { return exchange(bytes).empty() && done.empty(); }
  void expect_as_after_reset() {
    EXPECT_EQ(exchange(request_frame(0, 4)), reply_frame(0, 0));
    EXPECT_EQ(exchange(request_frame(1, 8, 5)), reply_frame(1, kValue));
    EXPECT_EQ(std::exchange(done, {}), std::vector{Access(true, 8, 5)});
  }

  std::vector<Access> done;
};

TEST_F(BridgePins, CarriesOutEachRequestOnceAndAnswersIt) {
  for (unsigned number = 1; number < 20; ++number) {
    const bool write = bits(1) != 0;
    const auto address = static_cast<std::uint32_t>(bits(17) << 2U);
    const auto data = static_cast<std::uint32_t>(write ? bits(32) : 0);
    dut.data_i = bits(32);
    dut.refused_i = bits(1);
    EXPECT_EQ(exchange(request_frame(number, address, write ? std::optional{data} : std::nullopt)),
              reply_frame(number, dut.data_i, dut.refused_i));
    EXPECT_EQ(std::exchange(done, {}), std::vector{Access(write, address, data)});
  }
}

TEST_F(BridgePins, AnyNumberButTheNextGetsTheLastReplyAgain) {
  expect_as_after_reset();
  dut.data_i = 0;
  dut.refused_i = 1;
  for (unsigned number = 3; number < 18; ++number) {
    EXPECT_EQ(exchange(request_frame(number, 8, 5)), reply_frame(1, kValue)) << number;
  }
  EXPECT_TRUE(done.empty());
}

TEST_F(BridgePins, EveryBitOfAFrameIsChecked) {
  for (int bit = 0; bit < 80; ++bit) {
    std::string frame = request_frame(1, 8, 5);
    frame[bit / 8] = static_cast<char>(frame[bit / 8] ^ 1 << bit % 8);
    EXPECT_TRUE(ignores(frame)) << bit;
  }
  expect_as_after_reset();
}

TEST_F(BridgePins, EveryBitOfTheCrcsResidueCounts) {
  for (int bit = 0; bit < 16; ++bit) {
    const unsigned error = error_with_residue_in(bit);
    unsigned residue = error;
    for (int step = 0; step < 16; ++step) residue = residue << 1U ^ (residue >> 15U) * 0x11021U;
    ASSERT_EQ(residue, 1U << bit);
    EXPECT_TRUE(ignores(request_frame(1, 8, 5, error))) << bit;
  }
  expect_as_after_reset();
}

TEST_F(BridgePins, AFrameThatIsCutShortCostsOnlyItself) {
  for (int bytes = 1; bytes < 10; ++bytes)
    EXPECT_TRUE(ignores(request_frame(1, 4).substr(0, bytes)));
  expect_as_after_reset();
}

TEST_F(BridgePins, BytesAfterAFrameAreIgnored) {
  EXPECT_EQ(exchange(request_frame(1, 4) + std::string(40, '\0')), reply_frame(1, kValue));
  EXPECT_EQ(done.size(), 1);
}

TEST_F(BridgePins, RequestsMayFollowEachOtherWithNoGap) {
  std::string requests;
  std::string replies;
  for (unsigned number = 1; number <= 15; ++number) {
    requests += request_frame(number, 4);
    replies += reply_frame(number, kValue);
  }
  EXPECT_EQ(exchange(requests), replies);
}

TEST_F(BridgePins, ARequestHoldsUntilItIsTakenWhateverFollows) {
  dut.ready_i = 0;
  dut.data_i = 0;
  EXPECT_TRUE(ignores(request_frame(1, 8, 5) + request_frame(1, 12, 6) + request_frame(7, 4)));
  dut.ready_i = 1;
  dut.data_i = kValue;
  EXPECT_EQ(listen(), reply_frame(1, kValue));
  EXPECT_EQ(done, std::vector{Access(true, 8, 5)});
}

TEST_F(BridgePins, AResetAtAnyMomentForgetsTheRequestAndTheNumbers) {
  for (int moment = 5 * kByteCycles; moment < 13 * kByteCycles; moment += 97) {
    SCOPED_TRACE(moment);
    const std::string frame = request_frame(moment % 2 + 1, 4);
    dut.ready_i = moment % 3 != 0;
    line.to_send.assign(frame.begin(), frame.end());
    run(moment);
    dut.rst_i = 1;
    run(1);
    dut.rst_i = 0;
    EXPECT_TRUE(dut.uart_tx_o);
    dut.ready_i = 1;
    done.clear();
    run(kByteCycles);
    heard.clear();
    EXPECT_EQ(listen(), "");
    expect_as_after_reset();
  }
}

TEST_F(BridgePins, AResetClearsTheRequestSoThatTheFirstSelfTestAlwaysHasOneSeed) {
  exchange(request_frame(1, 0x7'fffc, ~0U));
  pulse(dut.rst_i);
  EXPECT_EQ(Access(dut.write_o, dut.address_o, dut.data_o), Access(false, 0, 0));
}

TEST_F(BridgePins, EachBitIsSampledInItsMiddle) {
  for (const char byte : request_frame(1, 8, 5)) {
    for (int cycle = 0; cycle < kByteCycles; ++cycle) {
      const int place = cycle / kBitCycles;
      const bool middle = cycle % kBitCycles == kBitCycles / 2;
      const bool is_data = place >= 1 && place <= 8;
      step(is_data ? ((byte >> (place - 1) & 1) != 0) == middle : place == 9);
    }
  }
  EXPECT_EQ(listen(), reply_frame(1, kValue));
}

TEST_F(BridgePins, AGlitchOfUnderHalfABitStartsNoByte) {
  for (const char byte : request_frame(1, 8, 5)) {
    for (int cycle = 0; cycle < 2 * kBitCycles; ++cycle) step(cycle >= kBitCycles / 2);
    send({byte});
  }
  EXPECT_EQ(listen(), reply_frame(1, kValue));
}

TEST_F(BridgePins, AReplyIsEightBytesOfTenEqualBitsWithNoGap) {
  std::string levels;
  each_cycle = [&] { levels += dut.uart_tx_o ? '1' : '0'; };
  exchange(request_frame(1, 4));
  std::string expected;
  for (const char byte : reply_frame(1, kValue)) {
    const unsigned frame = 1U << 9U | static_cast<std::uint8_t>(byte) << 1U;
    for (int place = 0; place < 10; ++place)
      expected.append(kBitCycles, '0' + (frame >> place & 1U));
  }
  levels.erase(0, levels.find('0'));
  expected.resize(levels.size(), '1');
  EXPECT_EQ(levels, expected);
}

}  // namespace
}  // namespace weft

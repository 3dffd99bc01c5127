// The RISC-V node's AXI slave, under stalls that its own adapter never makes.
#include <DmaPortModel.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace weft {
namespace {

class DmaPort : public testing::Test {
 protected:
  DmaPort() {
    port.awvalid_i = port.wvalid_i = port.wlast_i = port.arvalid_i = 0;
    port.awaddr_i = port.araddr_i = 0;
    port.awprivileged_i = port.arprivileged_i = port.bready_i = port.rready_i = 1;
    port.wstrb_i = 0xf;
    port.rst_i = 1;
    run(1);
    port.rst_i = 0;
  }

  // What the RAM does in each cycle: w, r or nothing.
  std::string run(int cycles) {
    std::string done;
    for (int cycle = 0; cycle < cycles; ++cycle) {
      port.clk_i = 0;
      port.eval();
      done += port.ram_write_o != 0 ? 'w' : port.ram_read_o ? 'r' : '-';
      port.clk_i = 1;
      port.eval();
    }
    return done;
  }

  void begin(bool write, int words_to_read) {
    port.awvalid_i = write;
    port.arvalid_i = words_to_read != 0;
    port.arlen_i = words_to_read - 1;
    run(1);
    port.awvalid_i = port.arvalid_i = 0;
    port.wvalid_i = write;
  }

  VerilatedContext context;
  DmaPortModel port{&context};
};

TEST_F(DmaPort, AReadAndAWriteTakeTurnsAndEitherAloneTakesEveryCycle) {
  begin(true, 2);
  EXPECT_EQ(run(8), "wrwrwwww");
}

TEST_F(DmaPort, AWordThatIsNotTakenHoldsBackTheNext) {
  port.rready_i = 0;
  begin(false, 3);
  EXPECT_EQ(run(4), "r---");
  EXPECT_TRUE(port.rvalid_o);
  port.rready_i = 1;
  EXPECT_EQ(run(4), "rr--");
  EXPECT_FALSE(port.rvalid_o);
}

TEST_F(DmaPort, NoWriteBeginsUntilTheLastResponseIsTaken) {
  port.bready_i = 0;
  port.wlast_i = 1;
  begin(true, 0);
  port.awvalid_i = 1;
  EXPECT_EQ(run(4), "w---");
  EXPECT_TRUE(port.bvalid_o);
  port.bready_i = 1;
  EXPECT_EQ(run(3), "--w");
}

TEST_F(DmaPort, EachWordMustBeInTheRamAndWithoutPrivilegeBeyondTheFirmware) {
  constexpr unsigned kFirmwareWords = 12'288;
  constexpr unsigned kWords = 16'384;
  constexpr int kDecodeError = 3;
  port.wlast_i = 1;
  for (const unsigned word :
       {0U, kFirmwareWords - 1, kFirmwareWords, kWords - 1, kWords, 1U << 29U | kFirmwareWords}) {
    for (const bool privileged : {false, true}) {
      SCOPED_TRACE(testing::Message{} << "word " << word << ", privilege " << privileged);
      const bool inside = word < kWords && (privileged || word >= kFirmwareWords);
      for (const bool write : {false, true}) {
        // The other direction's wires, and later cycles', say the opposite.
        port.awaddr_i = port.araddr_i = inside ? kWords : kFirmwareWords;
        port.awprivileged_i = port.arprivileged_i = !privileged;
        (write ? port.awaddr_i : port.araddr_i) = word;
        (write ? port.awprivileged_i : port.arprivileged_i) = privileged;
        begin(write, write ? 0 : 1);
        port.awprivileged_i = port.arprivileged_i = !privileged;
        EXPECT_EQ(run(1), !inside ? "-" : write ? "w" : "r");
        EXPECT_TRUE(write ? port.bvalid_o : port.rvalid_o && port.rlast_o);
        EXPECT_EQ(write ? port.bresp_o : port.rresp_o, inside ? 0 : kDecodeError);
        run(1);
      }
    }
  }
}

TEST_F(DmaPort, ABurstIsNotDisturbedByTheNextOnesAddressOrByAPause) {
  port.araddr_i = 100;
  port.awaddr_i = 200;
  begin(true, 3);
  port.awvalid_i = port.arvalid_i = 1;
  port.awaddr_i = port.araddr_i = 300;
  std::vector<int> words;
  for (const int offered : {0, 1, 1, 1, 0, 1}) {
    port.wvalid_i = offered;
    port.eval();
    words.push_back(port.ram_index_o);
    run(1);
  }
  EXPECT_EQ(words, (std::vector{100, 200, 101, 201, 102, 202}));
}

TEST_F(DmaPort, AResetEndsBothBurstsAndTheirResponses) {
  port.bready_i = port.rready_i = 0;
  for (int moment = 0; moment < 6; ++moment) {
    port.wlast_i = moment % 2;
    begin(true, 5);
    run(moment / 2);
    port.rst_i = 1;
    run(1);
    port.rst_i = 0;
    EXPECT_TRUE(port.awready_o && port.arready_o && !port.bvalid_o && !port.rvalid_o) << moment;
    EXPECT_EQ(run(3), "---");
  }
}

}  // namespace
}  // namespace weft

// What a waveform holds.
#include <optional>

#include "sim/wave_file.hpp"
#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

class Wave : public testing::Test {
 protected:
  void SetUp() override {
    const cli::ScratchFolder folder;
    const std::string file = folder.path("wave.fst");
    {
      Rig rig{line(), {.wave = file}};
      rig.run(kStart);
      rig.transfer(packet(0, 1, 16));
      rig.run(10);
    }
    wave.emplace(file);
  }

  // The low byte of a signal, in each of the 25 cycles from when the packet is offered.
  std::vector<int> trace(const std::string& signal) {
    std::vector<int> values;
    for (int cycle = kStart; cycle < kStart + 25; ++cycle) {
      values.push_back(static_cast<int>(wave->value_at(signal, cycle) & 0xffU));
    }
    return values;
  }

  std::optional<WaveFile> wave;

 private:
  static constexpr int kStart = 1000;
};

TEST_F(Wave, HoldsTheInsidesOfEveryPart) {
  for (const std::string part : {"element0", "element1", "shadow0", "shadow1"}) {
    EXPECT_TRUE(wave->has(part + ".weft_sim_element.element.queue.free_list.used_o")) << part;
  }
  for (const std::string part : {"node0", "node1"}) {
    EXPECT_TRUE(wave->has(part + ".weft_sim_link.link.tx.open_q")) << part;
  }
}

TEST_F(Wave, ShowsBothEndsOfAWireInTheSameCycle) {
  EXPECT_EQ(trace("node0.send_data_i")[0], 0x02);
  EXPECT_EQ(trace("node0.tx_data_o")[1], 0x02);
  EXPECT_EQ(trace("element0.rx_data_i"), trace("node0.tx_data_o"));
  EXPECT_EQ(trace("shadow0.rx_data_i"), trace("node0.tx_data_o"));
  EXPECT_EQ(trace("node1.rx_data_i"), trace("element1.tx_data_o"));
  EXPECT_EQ(trace("node1.receive_end_o")[16 + 5], 1);
}

}  // namespace
}  // namespace weft::hardware_test

// What a receiver accepts, tried for every value of each byte that it compares.
#include <ShallowLinkModel.h>

#include <boost/crc.hpp>
#include <string>
#include <vector>

#include "common/clocked.hpp"

namespace weft {
namespace {

// The link's own sender brings it up. The test then takes over the forward wires.
class ForgedWires : public Clocked<ShallowLinkModel> {
 protected:
  static constexpr int kSymbol = 0x100, kEndSymbol = kSymbol | 0x0f, kResync = kSymbol | 0xf0;

  ForgedWires() {
    dut.send_valid_i = dut.send_end_i = 0;
    dut.receive_ready_i = 1;
    dut.rst_i = 1;
    rest(8);
    dut.rst_i = 0;
    rest(100);
    story.clear();
  }

  static std::vector<int> packet(std::uint8_t byte, int high_error, int low_error) {
    boost::crc_ccitt_type crc;
    crc.process_byte(byte);
    return {byte, kEndSymbol, (crc.checksum() >> 8) ^ high_error,
            (crc.checksum() & 0xff) ^ low_error};
  }

  // A letter for each event: c or f for a CRC or framing error, and o or x for a packet's end, good
  // or bad. A dot follows each item of `items`, to place the errors.
  std::string hear(const std::vector<int>& items) {
    for (const int item : items) {
      step(item);
      story += '.';
    }
    rest(3);
    std::string heard = story;
    for (int cycle = 0; cycle < 1000 && !(dut.rx_up_o && dut.send_ready_o); ++cycle) rest(1);
    story.clear();
    return heard;
  }

 private:
  void rest(int cycles) {
    while (cycles-- > 0) step(dut.tx_control_o * kSymbol | dut.tx_data_o);
  }
  void step(int item) {
    dut.rx_control_i = item / kSymbol;
    dut.rx_data_i = item;
    dut.tx_credit_i = dut.rx_credit_o;
    dut.tx_credit_n_i = dut.rx_credit_n_o;
    tick();
    if (dut.crc_error_o) story += 'c';
    if (dut.framing_error_o) story += 'f';
    if (dut.receive_valid_o && dut.receive_end_o)
      story += (dut.receive_data_o & 1U) != 0 ? 'x' : 'o';
  }

  std::string story;
};

TEST_F(ForgedWires, OnlyOneFirstByteOfTheCrcIsRight) {
  for (int error = 1; error < 256; ++error) {
    EXPECT_EQ(hear(packet(error, error, 0)), "..c.x.") << error;
    EXPECT_EQ(hear(packet(error, 0, 0)), "...o.") << error;
  }
}

TEST_F(ForgedWires, OnlyOneSecondByteIsRightAndOnlyOneIsAMark) {
  for (int error = 1; error < 256; ++error) {
    EXPECT_EQ(hear(packet(error, 0, error)), error == 0x0f ? "...x." : "...cx.") << error;
  }
}

TEST_F(ForgedWires, OnlyThreeSymbolsExist) {
  for (int symbol = kSymbol + 1; symbol < 2 * kSymbol; ++symbol) {
    if (symbol == kEndSymbol) continue;
    EXPECT_EQ(hear({symbol}), symbol == kResync ? "." : "f.") << symbol;
    EXPECT_EQ(hear({0xa4, symbol}), symbol == kResync ? "..x" : ".f.x") << symbol;
  }
}

TEST_F(ForgedWires, ASymbolInTheTrailerIsAFramingErrorEvenWithTheRightBits) {
  for (int byte = 0; byte < 256; ++byte) {
    for (const int place : {2, 3}) {
      std::vector<int> items = packet(byte, 0, 0);
      items[place] |= kSymbol;
      const std::string error = items[place] == kResync ? "" : "f";
      EXPECT_EQ(hear(items), place == 2 ? ".." + error + ".x." : "..." + error + "x.") << byte;
    }
  }
}

TEST_F(ForgedWires, IdlesMayComeAnywhereBeforeTheTrailerAndAPacketMayBeEmpty) {
  std::vector<int> items = packet(0xa5, 0, 0);
  items.insert(items.begin() + 1, 3, kSymbol);
  items.insert(items.end(), {kEndSymbol, 0xff, 0xff});
  EXPECT_EQ(hear(items), "......o...o.");
  EXPECT_EQ(hear({kEndSymbol, 0xfe, 0xff}), ".c.x.");
}

TEST_F(ForgedWires, AByteOrAnEndThatFindsTheBufferFullIsAFramingError) {
  constexpr std::size_t kHeld = 32;  // a word more than it grants
  for (const bool by_end : {false, true}) {
    const std::vector<std::uint8_t> bytes(kHeld, 0xa5);
    boost::crc_ccitt_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    std::vector<int> items(bytes.begin(), bytes.end());
    if (by_end) items.insert(items.end(), {kEndSymbol, crc.checksum() >> 8});
    items.push_back(crc.checksum() & 0xff);
    dut.receive_ready_i = 0;
    EXPECT_EQ(hear(items), std::string(items.size() - 1, '.') + "f.");
    dut.receive_ready_i = 1;
    EXPECT_EQ(hear(std::vector<int>(kHeld, kSymbol)), std::string(kHeld - 1, '.') + "x.");
  }
}

TEST_F(ForgedWires, APacketWhoseFirstByteFindsTheBufferFullLeavesNoTrace) {
  std::vector<int> items;
  for (int packets = 0; packets < 16; ++packets) {
    for (const int item : packet(0xa4, 0, 0)) items.push_back(item);
  }
  items.push_back(0xa4);
  dut.receive_ready_i = 0;
  EXPECT_EQ(hear(items), std::string(items.size() - 1, '.') + "f.");
  dut.receive_ready_i = 1;
  std::string verdicts = hear(std::vector<int>(40, kSymbol));
  std::erase(verdicts, '.');
  EXPECT_EQ(verdicts, std::string(16, 'o'));
}

}  // namespace
}  // namespace weft

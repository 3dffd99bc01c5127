// What a link puts on its wires, and how much it carries.
#include <boost/crc.hpp>

#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

using Bytes = std::vector<std::uint8_t>;

// Drives the pins of a line's two nodes, and so can send what a testbench would refuse to.
class Wire : public testing::Test {
 protected:
  // From node 0 to node 1.
  static Bytes routed(int payload_bytes) {
    Bytes bytes{0x02, 0x01};
    Random random(payload_bytes);
    for (int index = 0; index < payload_bytes; ++index) bytes.push_back(random.next());
    return bytes;
  }

  void send(const Bytes& bytes, bool bad = false) {
    NodePins& source = network.pins(NodeId{0});
    const NodePins& sink = network.pins(NodeId{1});
    received.clear();
    for (auto& symbols : seen) symbols.clear();
    std::size_t sent = 0;
    for (std::size_t cycle = 0; cycle < bytes.size() + 200; ++cycle) {
      source.send_valid = sent <= bytes.size();
      source.send_end = sent == bytes.size();
      source.send_data = sent < bytes.size() ? bytes[sent] : bad;
      if (source.send_valid && source.send_ready) ++sent;
      if (sink.receive_valid && sink.receive_end) verdicts += sink.receive_data & 1U ? 'x' : 'o';
      if (sink.receive_valid && !sink.receive_end) received.push_back(sink.receive_data);
      network.step();
      for (std::size_t hop = 0; hop < path.size(); ++hop) {
        const LinkWires wires = network.wires(path[hop]);
        if (!wires.control || wires.data != 0) seen[hop].push_back(wires.control << 8 | wires.data);
      }
    }
  }

  // With control in bit 8.
  static std::vector<int> framed(const Bytes& bytes, std::size_t skipped, int mark) {
    boost::crc_ccitt_type crc;
    crc.process_bytes(bytes.data() + skipped, bytes.size() - skipped);
    std::vector<int> symbols(bytes.begin() + skipped, bytes.end());
    symbols.insert(symbols.end(), {0x10f, crc.checksum() >> 8, (crc.checksum() & 0xff) ^ mark});
    return symbols;
  }

  Rig rig{line()};
  Network& network = rig.network();
  std::array<LinkId, 3> path{rig.link_from(NodeId{0}), rig.link_from(at(0, 1)),
                             rig.link_from(at(1, 0))};
  std::array<std::vector<int>, 3> seen;  // all but idles
  Bytes received;
  std::string verdicts;  // o for a good packet, x for a bad one
};

TEST_F(Wire, EachLinkCarriesTheStandardCrcOfItsOwnBytes) {
  for (const int size : {0, 1, 2, 3, 9, 255, 1019}) {
    const Bytes bytes = routed(size);
    send(bytes);
    for (std::size_t hop = 0; hop < seen.size(); ++hop) {
      EXPECT_EQ(seen[hop], framed(bytes, hop, 0)) << size << " bytes, link " << hop;
    }
  }
  EXPECT_EQ(verdicts, "ooooooo");
}

TEST_F(Wire, AMarkIsPassedOnAndBlamesNobody) {
  const Bytes bytes = routed(5);
  send(bytes, /*bad=*/true);
  for (std::size_t hop = 0; hop < seen.size(); ++hop) {
    EXPECT_EQ(seen[hop], framed(bytes, hop, 0x0f));
  }
  send(bytes);
  EXPECT_EQ(verdicts, "xo");
  rig.check_health();
}

TEST_F(Wire, TheLargestPacketPasses) {
  const Bytes bytes = routed(1024 - 2 - kTrailerBytes);
  send(bytes);
  EXPECT_EQ(received, Bytes(bytes.begin() + 2, bytes.end()));
  EXPECT_EQ(verdicts, "o");
  rig.check_health();
}

TEST_F(Wire, OneByteMoreIsAFramingError) {
  send(routed(1025 - 2 - kTrailerBytes));
  send(routed(5));
  EXPECT_EQ(verdicts, "xo");
  EXPECT_EQ(rig.read({0}, Register::kInputErrors), 0x0100);
  EXPECT_EQ(rig.blamed_links(), std::set{path[0].value});
}

TEST_F(Wire, APacketWhoseRouteRunsOutIsRefused) {
  send({});
  send({0x02});
  send(routed(5));
  EXPECT_EQ(verdicts, "o");
  EXPECT_EQ(rig.read({0}, of_port(Register::kRefusedCount, {0})), 1);
  EXPECT_EQ(rig.read({1}, of_port(Register::kRefusedCount, {1})), 1);
  rig.expect_all_credits(0, 1);
  rig.check_health();
}

// How much longer than on an unlimited link the largest packet takes.
std::int64_t cycles_lost_to_credits(int delay) {
  Rig rig{line(delay)};
  return rig.transfer(packet(0, 1, 1024)).latency().value - (1024 + 2 * 2 + 1 + 3 * delay);
}

TEST(LongLink, RunsAtFullRateWhileCreditsCoverTheRoundTrip) {
  EXPECT_EQ(cycles_lost_to_credits(29), 0);
  EXPECT_GT(cycles_lost_to_credits(30), 0);
}

TEST(LongLink, CarriesItsCreditsOnceARoundTrip) {
  constexpr int kRoundTrip = 2 * 100 + 4;
  EXPECT_EQ(cycles_lost_to_credits(100), 1021 / kLinkCredits * (kRoundTrip - kLinkCredits));
}

// Cycles between packets while two nodes compete for one long link.
double contended_period(int delay) {
  Rig rig{parse_anynet(fmt::format("router 0 node 0 node 1 node 2 {}", delay + 1))};
  for (int n = 0; n < 40; ++n) rig.send(packet(n % 2, 2, 65));
  rig.drain();
  return static_cast<double>((rig.deliveries[39].delivered - rig.deliveries[9].delivered).value) /
         30;
}

TEST(LongLink, NeedsSpareCreditsWhenFedFromTheQueue) {
  EXPECT_EQ(contended_period(22), 64);
  EXPECT_GT(contended_period(23), 64);
}

}  // namespace
}  // namespace weft::hardware_test

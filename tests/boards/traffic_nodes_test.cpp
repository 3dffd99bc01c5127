// The sources and checkers of the `omega` design, whose packets cross one element or three.
#include <TrafficNodesModel.h>
#include <TrafficRandomModel.h>

#include <array>
#include <deque>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "common/clocked.hpp"

namespace weft {
namespace {

class TrafficNodes : public Clocked<TrafficNodesModel> {
 protected:
  using Bytes = std::vector<int>;
  static constexpr int kNodes = 16;
  static constexpr int kEnd = 0x100;  // plus 1 if the packet is bad

  TrafficNodes() {
    dut.flip_i = dut.create_i = dut.source_i = dut.forget_used_i = dut.offer_i = dut.destination_i =
        0;
    dut.down_valid_i = dut.down_end_i = 0;
    for (int word = 0; word < 4; ++word) dut.damage_i[word] = 0;
    dut.up_ready_i = 0xffff;
    dut.length_i = 9;
    dut.forget_all_i = 1;
    pulse(dut.rst_i, 8);
    dut.forget_all_i = 0;
    tick(100);
  }

  // Routes as docs/topologies.md gives them for sp2:16, then the tag, then a count.
  Bytes packet(int source, int destination) const {
    const bool far = source / 4 != destination / 4;
    Bytes bytes = far ? Bytes{0xf0, 1 << destination / 4} : Bytes{};
    bytes.insert(bytes.end(), {1 << destination % 4, far << 7 | destination});
    while (bytes.size() < dut.length_i) bytes.push_back(static_cast<int>(bytes.size() % 256));
    bytes.push_back(kEnd);
    return bytes;
  }
  Bytes as_it_arrives(int source, int destination) const {
    const Bytes bytes = packet(source, destination);
    return {bytes.begin() + (source / 4 != destination / 4 ? 3 : 1), bytes.end()};
  }

  static std::uint8_t& lane(VlWide<4>& lanes, int node) {
    return reinterpret_cast<std::uint8_t*>(lanes.data())[node];
  }
  void run(int cycles) {
    for (int cycle = 0; cycle < cycles; ++cycle) {
      dut.down_valid_i = dut.down_end_i = 0;
      for (int node = 0; node < kNodes; ++node) {
        if (((dut.up_valid_o & dut.up_ready_i) >> node & 1U) != 0) {
          const int data = lane(dut.up_data_o, node);
          from[node].push_back((dut.up_end_o >> node & 1U) != 0 ? kEnd + data % 2 : data);
        }
        if (to[node].empty() || (dut.down_ready_o >> node & 1U) == 0) continue;
        dut.down_valid_i |= 1U << node;
        dut.down_end_i |= to[node].front() / kEnd << node;
        lane(dut.down_data_i, node) = to[node].front();
        to[node].pop_front();
      }
      tick();
      dut.create_i = dut.offer_i = dut.forget_all_i = 0;
      sent += dut.sent_o;
      verdicts += std::string(dut.arrived_o - std::min(dut.far_o, dut.arrived_o), 'n');
      verdicts += std::string(dut.far_o, 'f') + std::string(dut.marked_o, 'm');
      verdicts += std::string(dut.wrong_o, 'w') + std::string(dut.link_error_o, 'e');
    }
  }

  void offer(int destination) {
    dut.offer_i = 1;
    dut.destination_i = destination;
    run(1);
  }
  void aim(const std::function<int(int)>& destination_of) {
    dut.forget_all_i = 1;
    run(1);
    for (int node = 0; node < kNodes; ++node) {
      EXPECT_FALSE(dut.all_assigned_o);
      offer(destination_of(node));
    }
    offer(0);  // nobody takes it
    EXPECT_TRUE(dut.all_assigned_o);
  }
  void create(int source) {
    dut.create_i = 1;
    dut.source_i = source;
    run(1);
  }

  // A letter for each report: near and whole, far and whole, marked, wrong, or a link's error.
  std::string verdict_on(const Bytes& bytes, int node) {
    to[node].assign(bytes.begin(), bytes.end());
    run(static_cast<int>(bytes.size()) + 10);
    return std::exchange(verdicts, {});
  }

  std::array<Bytes, kNodes> from;
  std::array<std::deque<int>, kNodes> to;
  std::string verdicts;
  int sent = 0;
};

TEST_F(TrafficNodes, EverySourceRoutesToEveryDestinationAndEveryCheckerAcceptsThat) {
  for (int shift = 0; shift < kNodes; ++shift) {
    dut.length_i = 5 + shift % 4;
    aim([&](int node) { return node ^ shift; });
    for (int node = 0; node < kNodes; ++node) create(node);
    run(15);
    for (int node = 0; node < kNodes; ++node) {
      EXPECT_EQ(std::exchange(from[node], {}), packet(node, node ^ shift));
      const Bytes bytes = as_it_arrives(node ^ shift, node);
      to[node].assign(bytes.begin(), bytes.end());
    }
    EXPECT_EQ(verdict_on(as_it_arrives(shift, 0), 0), std::string(kNodes, shift < 4 ? 'n' : 'f'));
  }
  EXPECT_EQ(sent, kNodes * kNodes);
}

TEST_F(TrafficNodes, ACheckerComparesEveryBitAndTheLength) {
  for (const int source : {7, 8}) {
    const Bytes right = as_it_arrives(source, 6);
    for (std::size_t bit = 0; bit < 8 * (right.size() - 1); ++bit) {
      Bytes wrong = right;
      wrong[bit / 8] ^= 1 << bit % 8;
      EXPECT_EQ(verdict_on(wrong, 6), "w") << bit;
    }
    EXPECT_EQ(verdict_on(right, 6), source == 7 ? "n" : "f");
    EXPECT_EQ(verdict_on({kEnd}, 6), "w");
    for (int bit = 0; bit < 10; ++bit) {
      dut.length_i ^= 1U << bit;
      EXPECT_EQ(verdict_on(right, 6), "w") << bit;
      dut.length_i ^= 1U << bit;
    }
  }
}

TEST_F(TrafficNodes, AMarkedPacketIsNeitherWholeNorWrong) {
  Bytes bytes = as_it_arrives(0, 15);
  bytes.back() = kEnd + 1;
  EXPECT_EQ(verdict_on(bytes, 15), "m");
  bytes[1] ^= 1;
  EXPECT_EQ(verdict_on(bytes, 15), "m");
}

TEST_F(TrafficNodes, AFramingErrorOrACrcErrorOnAnyLinkIsReported) {
  for (const int node : {0, 15}) {
    for (const bool in_a_packet : {false, true}) {
      const Bytes bytes = in_a_packet ? as_it_arrives(node, node) : Bytes{};
      to[node].assign(bytes.begin(), bytes.end());
      run(3);
      lane(dut.damage_i, node) = 1;
      run(1);
      lane(dut.damage_i, node) = 0;
      run(150);
      EXPECT_EQ(std::exchange(verdicts, {}), in_a_packet ? "em" : "e") << node;
    }
  }
}

TEST_F(TrafficNodes, AFlipDamagesOnlyTheTag) {
  aim([](int node) { return node == 0 ? 1 : 12; });
  dut.flip_i = 1;
  for (const int node : {0, 1}) create(node);
  run(30);
  for (const int node : {0, 1}) {
    Bytes expected = packet(node, node == 0 ? 1 : 12);
    expected[node == 0 ? 1 : 3] ^= 1;
    expected.back() = kEnd + 1;
    EXPECT_EQ(from[node], expected);
  }
}

TEST_F(TrafficNodes, ADrawnDestinationServesOnePacketAndAListedOneAll) {
  for (const int drawn : {0, 1}) {
    dut.forget_used_i = drawn;
    aim([](int) { return 9; });
    for (int i = 0; i < 2; ++i) create(3);
    run(40);
    EXPECT_EQ(dut.waiting_o, drawn);
    EXPECT_EQ(dut.all_assigned_o, !drawn);
    offer(2);
    run(20);
    Bytes expected = packet(3, 9);
    for (const int item : packet(3, drawn != 0 ? 2 : 9)) expected.push_back(item);
    EXPECT_EQ(std::exchange(from[3], {}), expected);
  }
}

TEST_F(TrafficNodes, ASourceKeeps128PacketsAndMayStallAtAnyByte) {
  for (int packets = 0; packets < 130; ++packets) {
    run(1);
    ASSERT_EQ(dut.waiting_o, packets > 0);
    ASSERT_EQ(dut.full_o, packets >= 128);
    create(5);
  }
  aim([](int) { return 14; });
  for (int cycle = 0; cycle < 5000 && from[5].size() < 128 * 10; ++cycle) {
    dut.up_ready_i = bits(16);
    run(1);
  }
  run(30);
  Bytes expected;
  for (int packets = 0; packets < 128; ++packets) {
    for (const int item : packet(5, 14)) expected.push_back(item);
  }
  EXPECT_EQ(from[5], expected);
  EXPECT_EQ(sent, 128);
}

TEST_F(TrafficNodes, AResetInMidPacketLeavesNothingOfIt) {
  dut.length_i = 300;
  aim([](int) { return 14; });
  for (int i = 0; i < 2; ++i) create(5);
  const Bytes arriving = as_it_arrives(5, 14);
  verdict_on({arriving.begin(), arriving.begin() + 20}, 14);
  pulse(dut.rst_i, 8);
  tick(100);
  EXPECT_FALSE(dut.waiting_o);
  from[5].clear();
  create(5);
  EXPECT_EQ(verdict_on(arriving, 14), "f");
  EXPECT_EQ(from[5], packet(5, 14));
}

using TrafficRandom = Clocked<TrafficRandomModel>;

TEST_F(TrafficRandom, DrawsFromTheStatedRecurrence) {
  constexpr std::uint64_t kSalt = 0x2b7e'1516;
  constexpr int kNodes = 62;
  std::uint64_t state = kSalt << 32U | 12345;
  dut.seed_i = 12345;
  pulse(dut.reseed_i);
  for (int cycle = 0; cycle < 10'000; ++cycle) {
    const auto field = [&](unsigned first, unsigned width) {
      return state >> first & ((1U << width) - 1);
    };
    const bool creates = bits(1) != 0;
    dut.rate_i = field(0, 20) + creates;
    dut.hotspot_i = bits(1);
    tick();
    ASSERT_EQ(dut.create_o, creates);
    ASSERT_EQ(dut.source_o, field(20, 16) * kNodes >> 16U);
    const bool hot = dut.hotspot_i && field(52, 10) < 1024 / 10;
    ASSERT_EQ(dut.destination_o, hot ? 0 : field(36, 16) * kNodes >> 16U);
    for (int step = 0; step < 63; ++step)
      state = state >> 1U | ((state ^ state >> 31U) & 1U) << 62U;
  }
}

}  // namespace
}  // namespace weft

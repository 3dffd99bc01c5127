// An element's service port and counters, while its router takes a packet in every cycle.
#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

class BusyElement : public testing::Test {
 protected:
  static constexpr int kPackets = 600;
  static constexpr Cycles kLongestAccess{80};

  int count(Register first, int port) { return rig.read({0}, of_port(first, {port})); }

  // Packets of a route byte alone, which are refused, keep the router busy from only four inputs.
  void flood_with_refusals(int inputs) {
    for (int n = 0; n < kPackets * inputs; ++n) rig.send_raw({n % inputs}, {0});
    rig.run(50);
  }

  void expect_every_address_to_answer() {
    for (int address = 0; address < 64; ++address) {
      const Cycles start = rig.now();
      rig.read({0}, static_cast<Register>(address));
      ASSERT_LE(rig.now() - start, kLongestAccess) << "address " << address;
    }
    EXPECT_GT(rig.queued({0}), 0);
  }

  Rig rig{star()};
};

TEST_F(BusyElement, AnswersUnderTheSmallestPacketsAndLosesNoCount) {
  for (int n = 0; n < 8 * kPackets; ++n) rig.send(packet(n % 8, (n + 1) % 8, 8));
  rig.run(500);
  // The read ends 17 cycles after it took its value.
  const int routed = count(Register::kRoutedCount, 0);
  EXPECT_NEAR(routed, static_cast<double>(rig.deliveries.size()) / 8, 3);
  expect_every_address_to_answer();

  rig.drain();
  for (int port = 0; port < 8; ++port) EXPECT_EQ(count(Register::kRoutedCount, port), kPackets);
}

TEST_F(BusyElement, AnswersUnderRefusalsAndLosesNoCount) {
  flood_with_refusals(8);
  expect_every_address_to_answer();
  rig.settle();
  for (int port = 0; port < 8; ++port) EXPECT_EQ(count(Register::kRefusedCount, port), kPackets);
}

TEST_F(BusyElement, CountsEveryLinkError) {
  flood_with_refusals(7);
  for (int errors = 1; errors <= 10; ++errors) {
    for (int n = 0; n < 3; ++n) {
      rig.flip_for_a_cycle(rig.link_from(NodeId{7}), wire(0));
      rig.run(40);
    }
    ASSERT_EQ(count(Register::kLinkErrorCount, 7), 3 * errors);
  }
  EXPECT_GT(rig.queued({0}), 0);
}

}  // namespace
}  // namespace weft::hardware_test

// Every node sends as fast as it can. Nothing may stick or be lost.
#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

class Overload : public testing::TestWithParam<std::tuple<std::string, int>> {};
INSTANTIATE_TEST_SUITE_P(Family, Overload,
                         testing::Combine(testing::Values("sp2:32", "fattree:32", "omega:16",
                                                          "mesh:4x4", "ring"),
                                          testing::Values(0, 24, 2048)),
                         [](const auto& test) {
                           const std::string& spec = std::get<0>(test.param);
                           return fmt::format("{}_queue{}", spec.substr(0, spec.find(':')),
                                              std::get<1>(test.param));
                         });

TEST_P(Overload, DrainsWithEveryPatternAndMixedSizes) {
  const auto& [spec, queue_bytes] = GetParam();
  const Topology topology = spec == "ring" ? ring(8, 2) : Topology::parse(spec);
  Random random(queue_bytes);
  int turn = queue_bytes % 5;
  for (const char* name :
       {"uniform", "bitcomp", "transpose", "bitrev", "shuffle", "randperm", "shift", "hotspot"}) {
    const Routing routing = topology_test::kRoutings[turn++ % 3];
    SCOPED_TRACE(fmt::format("{} traffic, {} routing", name, to_string(routing)));
    Rig rig{topology, Routes{topology, routing}, {.queue_bytes = queue_bytes, .shadows = false}};
    // Enough to fill what storage there is.
    rig.load(600 + queue_bytes, random, parse_traffic(name));
    std::size_t sent = 0;
    for (int n = 0; n < topology.nodes(); ++n) sent += rig.queued({n});
    rig.drain();
    EXPECT_EQ(rig.deliveries.size(), sent);
    rig.check_health();
  }
}

TEST(AllToOneNode, DrainsAtTheRateOfItsLink) {
  Rig rig{Topology::parse("sp2:16")};
  // 64 bytes on the last link, from one element away or three.
  for (int n = 0; n < 16 * 20; ++n) rig.send(packet(n % 16, 0, n % 16 < 4 ? 65 : 67));
  rig.drain();
  EXPECT_NEAR(rig.now().value, 16 * 20 * 64, 30);
  rig.check_health();
}

// Each element divides its output equally among its inputs, however many nodes are behind them.
TEST(AllToOneNode, ASendersShareHalvesAtEachMerge) {
  Rig rig{Topology::parse("mesh:6x1"), {.shadows = false}};
  constexpr int kPackets = 640;
  for (int n = 0; n < 5 * kPackets; ++n) rig.send(packet(1 + n % 5, 0, 32));
  rig.run(1000);  // until every queue has a packet
  rig.deliveries.clear();
  while (std::ssize(rig.deliveries) < kPackets) rig.step();
  std::vector<int> arrived(6);
  for (const Delivery& delivery : rig.deliveries) ++arrived[delivery.packet.source.value];
  EXPECT_THAT(arrived, testing::ElementsAre(0, 320, 160, 80, 40, 40));
}

}  // namespace
}  // namespace weft::hardware_test

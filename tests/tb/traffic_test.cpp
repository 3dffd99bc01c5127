#include "weft/tb/traffic.hpp"

#include <numeric>

#include "topology/helpers.hpp"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using topology_test::error_from;

std::vector<int> partners(const char* name, int nodes, std::uint64_t seed = 1) {
  const Destinations destinations{parse_traffic(name), nodes, seed};
  Random random{1};
  std::vector<int> result(nodes);
  for (int n = 0; n < nodes; ++n) result[n] = destinations.pick({n}, random).value;
  return result;
}

// Of what node 3 of 10 sends.
std::vector<double> shares(Traffic traffic) {
  constexpr int kDraws = 100'000;
  const Destinations destinations{traffic, 10, 1};
  Random random{1};
  std::vector<double> result(10);
  for (int n = 0; n < kDraws; ++n) result.at(destinations.pick({3}, random).value) += 1.0 / kDraws;
  return result;
}

TEST(Traffic, FixedPatternsFollowTheirDefinitions) {
  EXPECT_THAT(partners("bitcomp", 8), ElementsAre(7, 6, 5, 4, 3, 2, 1, 0));
  EXPECT_THAT(partners("bitrev", 8), ElementsAre(0, 4, 2, 6, 1, 5, 3, 7));
  EXPECT_THAT(partners("shuffle", 8), ElementsAre(0, 2, 4, 6, 1, 3, 5, 7));
  EXPECT_THAT(partners("shift", 5), ElementsAre(1, 2, 3, 4, 0));
  EXPECT_THAT(partners("transpose", 16),
              ElementsAre(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
}

TEST(Traffic, EveryPermutationReachesEveryNode) {
  for (const char* name : {"bitcomp", "bitrev", "shuffle", "shift", "transpose", "randperm"}) {
    for (const int nodes : {2, 32, 512}) {
      std::vector<int> all(nodes);
      std::iota(all.begin(), all.end(), 0);
      std::vector<int> reached = partners(name, nodes);
      std::sort(reached.begin(), reached.end());
      EXPECT_EQ(reached, all) << name;
    }
  }
}

TEST(Traffic, TheSeedChoosesTheRandomPermutation) {
  EXPECT_EQ(partners("randperm", 20, 1), partners("randperm", 20, 1));
  EXPECT_NE(partners("randperm", 20, 1), partners("randperm", 20, 2));
}

TEST(Traffic, UniformIncludesTheSource) {
  EXPECT_THAT(shares(Traffic::kUniform), testing::Each(testing::DoubleNear(0.1, 0.004)));
}

TEST(Traffic, HotspotSendsATenthToNodeZeroAndSpreadsTheRest) {
  const std::vector<double> hot = shares(Traffic::kHotspot);
  for (int n = 0; n < 10; ++n) EXPECT_NEAR(hot[n], n == 0 ? 0.19 : 0.09, 0.004);
}

std::vector<int> partners(const char* name, const Topology& topology) {
  const Destinations destinations{parse_traffic_pattern(name), topology, 1};
  Random random{1};
  std::vector<int> result(topology.nodes());
  for (int n = 0; n < topology.nodes(); ++n) result[n] = destinations.pick({n}, random).value;
  return result;
}

TEST(Traffic, TornadoAndNeighborMoveAlongEveryDimension) {
  // Node 0 is at (0, 0) and node 63 at (7, 7). A tornado goes three steps of eight.
  for (const char* spec : {"mesh:8x8", "torus:8x8"}) {
    const Topology grid = Topology::parse(spec);
    EXPECT_EQ(partners("tornado", grid).front(), 3 * 8 + 3);
    EXPECT_EQ(partners("tornado", grid).back(), 2 * 8 + 2);
    EXPECT_EQ(partners("neighbor", grid).front(), 1 * 8 + 1);
    EXPECT_EQ(partners("neighbor", grid).back(), 0);
  }
  EXPECT_THAT(partners("tornado", Topology::parse("torus:5x2")),
              ElementsAre(2, 3, 4, 0, 1, 7, 8, 9, 5, 6));
  EXPECT_THAT(partners("neighbor", Topology::parse("mesh:3x2")), ElementsAre(4, 5, 3, 1, 2, 0));
}

TEST(Traffic, TornadoAndNeighborKeepANodesPlaceOnItsRouter) {
  EXPECT_THAT(partners("neighbor", Topology::parse("ring:3", {.concentration = 2})),
              ElementsAre(2, 3, 4, 5, 0, 1));
}

TEST(Traffic, ANetworkWithNoDimensionsIsOneRing) {
  EXPECT_THAT(partners("tornado", Topology::parse("sp2:6")), ElementsAre(2, 3, 4, 5, 0, 1));
  EXPECT_THAT(partners("neighbor", 4), ElementsAre(1, 2, 3, 0));
}

TEST(Traffic, AHotspotTakesItsNodeAndShare) {
  constexpr int kDraws = 100'000;
  const Topology ten = Topology::parse("sp2:10");
  const Destinations destinations{parse_traffic_pattern("HotSpot:7:0.5"), ten, 1};
  Random random{1};
  std::vector<double> drawn(10);
  for (int n = 0; n < kDraws; ++n) drawn.at(destinations.pick({3}, random).value) += 1.0 / kDraws;
  for (int n = 0; n < 10; ++n) {
    EXPECT_DOUBLE_EQ(destinations.share({3}, {n}), n == 7 ? 0.55 : 0.05);
    EXPECT_NEAR(drawn[n], destinations.share({3}, {n}), 0.005);
  }
  EXPECT_DOUBLE_EQ(destinations.busiest_share(), 5.5);
  EXPECT_THAT(partners("hotspot:4:1", ten), testing::Each(4));
}

TEST(Traffic, EqualHotspotsHaveOneSpelling) {
  EXPECT_EQ(to_string(parse_traffic_pattern("HOTSPOT:07:.50")), "hotspot:7:0.5");
  EXPECT_EQ(to_string(parse_traffic_pattern("hotspot:0:0.1")), "hotspot");
}

TEST(Traffic, ABadHotspotIsRefusedWithItsCause) {
  const auto error = [](const char* text) {
    return error_from([&] { check_traffic(parse_traffic_pattern(text), 10); });
  };
  for (const char* text : {"hotspot:", "hotspot:3", "hotspot:3:", "hotspot:3:20%", "hotspot:a:1",
                           "hotspot:3:0,5", "hotspot:3:0.5:1"}) {
    EXPECT_THAT(error(text), HasSubstr("use hotspot:NODE:SHARE")) << text;
  }
  for (const char* text : {"hotspot:10:0.5", "hotspot:-1:0.5"}) {
    EXPECT_THAT(error(text), HasSubstr("from 0 to 9")) << text;
  }
  for (const char* text : {"hotspot:3:20", "hotspot:3:-0.1", "hotspot:3:nan"}) {
    EXPECT_THAT(error(text), HasSubstr("from 0 to 1,")) << text;
  }
}

TEST(Traffic, BitPatternsNeedAPowerOfTwo) {
  for (const char* name : {"bitcomp", "bitrev", "shuffle", "transpose"}) {
    EXPECT_THAT(error_from([&] { partners(name, 12); }), HasSubstr("power of two"));
  }
}

TEST(Traffic, NamesAreReadInAnyCaseAndListedWhenWrong) {
  EXPECT_EQ(to_string(parse_traffic("BitRev")), "bitrev");
  EXPECT_THAT(error_from([] { parse_traffic("bit"); }), HasSubstr("uniform, bitcomp"));
}

}  // namespace
}  // namespace weft

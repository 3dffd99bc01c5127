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

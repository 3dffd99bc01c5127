// The algorithm that routes follow, and the load that a pattern puts on their busiest link.
#include "topology/helpers.hpp"

namespace weft::topology_test {
namespace {

constexpr const char* kRingOfEight =
    "router 0 node 0 router 1\nrouter 1 node 1 router 2\nrouter 2 node 2 router 3\n"
    "router 3 node 3 router 4\nrouter 4 node 4 router 5\nrouter 5 node 5 router 6\n"
    "router 6 node 6 router 7\nrouter 7 node 7 router 0\n";

Routes adaptive_routes(const std::string& spec) {
  return {Topology::parse(spec), Routing::kAdaptive};
}

TrafficMatrix only_pairs(const std::vector<std::pair<int, int>>& pairs) {
  return [pairs](NodeId source, NodeId destination) {
    return static_cast<double>(
        std::ranges::count(pairs, std::pair{source.value, destination.value}));
  };
}

TEST(Algorithm, IsNamedForEachFamily) {
  EXPECT_EQ(to_string(adaptive_routes("mesh:4x4").algorithm()), "dor");
  EXPECT_EQ(to_string(adaptive_routes("omega:16").algorithm()), "destination-tag");
  EXPECT_EQ(to_string(adaptive_routes("crossbar:8").algorithm()), "direct");
  EXPECT_EQ(to_string(adaptive_routes("sp2:16").algorithm()), "shortest-path");
}

TEST(Algorithm, IsUpDownOnlyWhereThatReplacedTheUsualOne) {
  EXPECT_EQ(Routes(parse_anynet(kRingOfEight), Routing::kFixed).algorithm(),
            RoutingAlgorithm::kUpDown);
  const Topology pair = parse_anynet("router 0 node 0 router 1\nrouter 1 node 1");
  EXPECT_EQ(Routes(pair, Routing::kFixed).algorithm(), RoutingAlgorithm::kShortestPath);
  const Topology mesh = Topology::parse("mesh:2x2");
  const std::vector cable{mesh.link_from(at(0, 4)).value(), mesh.link_from(at(1, 5)).value()};
  EXPECT_EQ(Routes(mesh, Routing::kFixed, cable).algorithm(), RoutingAlgorithm::kUpDown);
}

TEST(Algorithm, IsAdaptiveOnlyWhereAnElementHasAChoice) {
  EXPECT_EQ(adaptive_routes("mesh:4x4").effective_routing(), Routing::kFixed);
  EXPECT_EQ(adaptive_routes("crossbar:8").effective_routing(), Routing::kFixed);
  EXPECT_EQ(Routes(parse_anynet(kRingOfEight), Routing::kAdaptive).effective_routing(),
            Routing::kRandom);
  for (const Routing routing : kRoutings) {
    EXPECT_EQ(Routes(Topology::parse("sp2:16"), routing).effective_routing(), routing);
  }
}

TEST(BusiestLink, AllowsForTheRouteBytesThatPacketsHaveLost) {
  // Seven packets share the last link of row 0, having crossed from one element to seven.
  const auto transpose = [](NodeId from, NodeId to) {
    return to.value == from.value % 8 * 8 + from.value / 8 ? 1.0 : 0.0;
  };
  EXPECT_DOUBLE_EQ(adaptive_routes("mesh:8x8").busiest_link_load(transpose, 64),
                   (7 * 64 - 28) / 64.0);
  EXPECT_DOUBLE_EQ(
      adaptive_routes("crossbar:4").busiest_link_load(only_pairs({{0, 3}, {1, 3}}), 16),
      2 * 15 / 16.0);
  EXPECT_DOUBLE_EQ(adaptive_routes("mesh:4x1").busiest_link_load(only_pairs({{0, 3}}), 16), 1);
}

TEST(BusiestLink, AllowsForALongLinksCredits) {
  // The 63 bytes that cross it cost 61 credits, and it has 63 for each round trip of 602 cycles.
  const Routes routes{parse_anynet("router 0 node 0 router 1 300\nrouter 1 node 1"),
                      Routing::kFixed};
  EXPECT_DOUBLE_EQ(routes.busiest_link_load(only_pairs({{0, 1}}), 64), 61 / 64.0 * 602 / 63);
}

TEST(BusiestLink, AgreesWithTheUniformLoadsWhenPacketsAreLong) {
  for (const char* spec : {"sp2:49", "fattree:40", "omega:16", "mesh:5x3"}) {
    const Topology topology = Topology::parse(spec);
    const auto uniform = [&](NodeId, NodeId) { return 1.0 / topology.nodes(); };
    for (const Routing routing : kRoutings) {
      const Routes routes{topology, routing};
      EXPECT_NEAR(routes.busiest_link_load(uniform, 1'000'000),
                  std::ranges::max(routes.uniform_link_loads()), 1e-4)
          << spec << ", " << to_string(routing);
    }
  }
}

// Router 0 reaches router 3 through router 1 or router 2, and node 8 only through router 1.
TEST(BusiestLink, LetsElementsAvoidALinkThatOtherTrafficNeeds) {
  const Topology diamond = parse_anynet(
      "router 0 node 0 node 1 node 2 node 3 router 1 router 2\n"
      "router 1 node 7 node 8 router 3\nrouter 2 node 9 node 10 router 3\n"
      "router 3 node 4 node 5 node 6");
  const TrafficMatrix traffic = only_pairs({{0, 4}, {1, 5}, {2, 8}});
  const auto busiest = [&](Routing routing) {
    return Routes{diamond, routing}.busiest_link_load(traffic, 100);
  };
  EXPECT_DOUBLE_EQ(busiest(Routing::kRandom), 2 * 0.99);
  EXPECT_DOUBLE_EQ(busiest(Routing::kAdaptive), 1.5 * 0.99);
}

}  // namespace
}  // namespace weft::topology_test

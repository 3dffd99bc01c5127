// Routes on networks from files.

#include <random>
#include <set>

#include "helpers.hpp"

namespace weft::topology_test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

Topology ring(int routers) {
  std::string text;
  for (int i = 0; i < routers; ++i) {
    text += fmt::format("router {0} node {0} router {1}\n", i, (i + 1) % routers);
  }
  return parse_anynet(text);
}

// Node 0, then `count` places with two ways round, then node 1.
Topology diamonds(int count) {
  std::string text = fmt::format("node 0 router 0\nnode 1 router {}\n", 3 * count);
  for (int first = 0; first < 3 * count; first += 3) {
    for (const int side : {1, 2}) {
      text += fmt::format("router {} router {} router {}\n", first + side, first, first + 3);
    }
  }
  return parse_anynet(text);
}

// A random tree with further cables and delays; every other router has a node.
Topology random_network(std::mt19937& random, int routers) {
  std::string text;
  std::vector<std::set<int>> neighbours(routers);
  const auto join = [&](int a, int b) {
    if (a == b || neighbours[a].size() == 7 || neighbours[b].size() == 7) return;
    if (!neighbours[a].insert(b).second) return;
    neighbours[b].insert(a);
    text += fmt::format("router {} router {} {}\n", a, b, random() % 4 == 0 ? 3 : 1);
  };
  for (int i = 1; i < routers; ++i) join(i, i - 1 - static_cast<int>(random() % std::min(i, 5)));
  for (int i = 0; i < routers; ++i) join(i, static_cast<int>(random() % routers));
  for (int i = 0; i < routers; i += 2) text += fmt::format("node {} router {}\n", i / 2, i);
  return parse_anynet(text);
}

TEST(AnynetRoutes, AreShortestWhenThatCannotDeadlock) {
  const Routes routes{ring(3), Routing::kAdaptive};
  EXPECT_EQ(routes.longest(), 2);
  EXPECT_DOUBLE_EQ(routes.mean_hops(), 5 / 3.0);
}

TEST(AnynetRoutes, RingGoesTheLongWayRatherThanDeadlock) {
  const Topology five = ring(5);
  for (const Routing routing : kRoutings) {
    const Routes routes{five, routing};
    expect_all_paths_arrive(five, routes);
    // With router 0 as the root, no route may pass through router 3.
    EXPECT_EQ(routes.route({2}, {4}).size(), 4U);
    EXPECT_EQ(routes.route({1}, {4}).size(), 3U);
  }
}

TEST(AnynetRoutes, AvoidASlowLinkOnlyWhenTheDetourHasLessDelay) {
  const auto triangle = [](int delay) {
    return Routes{parse_anynet(fmt::format("router 0 node 0 router 1 {} router 2\n"
                                           "router 1 node 1 router 2\n",
                                           delay)),
                  Routing::kRandom};
  };
  EXPECT_THAT(triangle(2).alternatives({0}, {1}), UnorderedElementsAre(Route{0x02, 0x01}));
  EXPECT_THAT(triangle(3).alternatives({0}, {1}), UnorderedElementsAre(Route{0x04, 0x02, 0x01}));
  EXPECT_EQ(triangle(3).route({1}, {0}).size(), 2U);
}

TEST(AnynetRoutes, AdaptiveJoinsOnlyOutputsThatShareTheRest) {
  // Router 4 is on port 1 of routers 1 and 2, but on port 2 of router 3.
  const Routes routes{parse_anynet("router 0 node 0 router 1 router 2 router 3\n"
                                   "router 4 node 1 router 1 router 2 router 3\n"
                                   "router 3 node 2\n"),
                      Routing::kAdaptive};
  EXPECT_THAT(routes.alternatives({0}, {1}),
              UnorderedElementsAre(Route{0x06, 0x02, 0x01}, Route{0x08, 0x04, 0x01}));
}

TEST(AnynetRoutes, GridIsRootedInACornerToSpreadTheLoad) {
  std::string text;
  for (int i = 0; i < 64; ++i) {
    text += fmt::format("router {0} node {0}\n", i);
    if (i % 8 < 7) text += fmt::format("router {} router {}\n", i, i + 1);
    if (i / 8 < 7) text += fmt::format("router {} router {}\n", i, i + 8);
  }
  const Topology grid = parse_anynet(text);
  EXPECT_DOUBLE_EQ(Routes(grid, Routing::kAdaptive).mean_hops(), 6.25);
  EXPECT_LT(worst_load_between_elements(grid, Routing::kAdaptive), 3.5);
}

TEST(AnynetRoutes, AnyConnectedNetworkGetsRoutes) {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    std::mt19937 random{seed};
    const Topology network = random_network(random, 3 + static_cast<int>(seed));
    for (const Routing routing : kRoutings) expect_all_paths_arrive(network, {network, routing});
  }
}

TEST(AnynetRoutes, ListsStopAtTheLimit) {
  const Topology chain = diamonds(100);
  EXPECT_EQ(std::ssize(Routes(chain, Routing::kRandom).alternatives({0}, {1})), kMaxListed);
  EXPECT_EQ(std::ssize(paths(chain, {0}, Routes(chain, Routing::kAdaptive).route({0}, {1}))),
            kMaxListed);
}

TEST(AnynetRoutes, DrawStillDecidesAfterMoreChoicesThanItHasBits) {
  const Routes routes{diamonds(100), Routing::kRandom};
  std::mt19937_64 random{1};
  int first_side = 0;
  for (int i = 0; i < 1000; ++i) first_side += routes.route({0}, {1}, random())[198] == 0x04;
  EXPECT_NEAR(first_side, 500, 80);
}

TEST(AnynetRoutes, RouteTooLongForAPacketIsRefused) {
  EXPECT_THAT(error_from([] { Routes(diamonds(256), Routing::kFixed).longest(); }),
              HasSubstr("crosses 513 elements; a packet has room for 512"));
}

}  // namespace
}  // namespace weft::topology_test

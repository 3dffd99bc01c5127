// Routes on the generated networks.

#include <map>
#include <random>
#include <set>

#include "helpers.hpp"

namespace weft::topology_test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

Routes routes_of(std::string_view spec, Routing routing) {
  return {Topology::parse(spec), routing};
}

TEST(Routing, NamesRoundTripAndBadOnesListTheChoices) {
  for (const Routing routing : kRoutings) EXPECT_EQ(parse_routing(to_string(routing)), routing);
  EXPECT_EQ(parse_routing("Adaptive"), Routing::kAdaptive);
  EXPECT_EQ(error_from([] { parse_routing("nca"); }),
            "unknown routing 'nca': choose one of fixed, random, adaptive, dor, o1turn, valiant, "
            "west-first, odd-even, duato");
}

TEST(Routing, BestIsAdaptiveOnlyWhereThereIsAChoice) {
  for (const char* spec : {"sp2:5", "fattree:64"}) {
    EXPECT_EQ(best_routing(Topology::parse(spec)), Routing::kAdaptive) << spec;
  }
  for (const char* spec : {"sp2:4", "omega:16", "mesh:4x4"}) {
    EXPECT_EQ(best_routing(Topology::parse(spec)), Routing::kFixed) << spec;
  }
}

TEST(Routes, EveryPathArrivesUnderEveryRouting) {
  for (const char* spec : {"sp2:2", "sp2:17", "sp2:49", "fattree:3", "fattree:21", "omega:4",
                           "omega:64", "mesh:1x2", "mesh:5x3"}) {
    const auto topology = Topology::parse(spec);
    for (const Routing routing : kRoutings) expect_all_paths_arrive(topology, {topology, routing});
  }
}

// The wiring changes only where a board or a subtree is added.
TEST(Routes, EveryBoardCountPassesTheCheckWithinNineElements) {
  for (int boards = 1; boards <= 32; ++boards) {
    const int nodes = boards % 2 == 0 ? 16 * boards : 16 * boards - 1 - boards % 14;
    const Routing routing = kRoutings[boards % 3];
    EXPECT_LE(routes_of(fmt::format("sp2:{}", nodes), routing).longest(), 8) << nodes;
    EXPECT_LE(routes_of(fmt::format("fattree:{}", nodes), routing).longest(), 9) << nodes;
  }
}

TEST(Routes, HopCountsMatchTheFormulas) {
  const auto expect_hops = [](const char* spec, int longest, double mean) {
    const Routes routes = routes_of(spec, Routing::kAdaptive);
    EXPECT_EQ(routes.longest(), longest) << spec;
    EXPECT_DOUBLE_EQ(routes.mean_hops(), mean) << spec;
  };
  expect_hops("fattree:64", 5, (4 * 1 + 12 * 3 + 48 * 5) / 64.0);
  expect_hops("sp2:64", 4, (4 * 1 + 12 * 3 + 48 * 4) / 64.0);
  expect_hops("omega:256", 4, 4);
  expect_hops("mesh:8x8", 15, 1 + 2 * (8 * 8 - 1) / (3 * 8.0));
  expect_hops("mesh:512x1", kMaxRouteElements, 1 + (512 * 512 - 1) / (3 * 512.0));
}

TEST(Routes, PacketToItsSourceCrossesTheFabric) {
  EXPECT_EQ(routes_of("sp2:16", Routing::kAdaptive).route({6}, {6}), Route{0x04});
  EXPECT_EQ(routes_of("omega:16", Routing::kAdaptive).route({6}, {6}), (Route{0x20, 0x40}));
}

TEST(Routes, MeshGoesAlongXFirst) {
  for (const Routing routing : kRoutings) {
    const Routes routes = routes_of("mesh:3x3", routing);
    EXPECT_THAT(routes.alternatives({0}, {5}), UnorderedElementsAre(Route{0x10, 0x10, 0x40, 0x01}));
    EXPECT_THAT(routes.alternatives({5}, {0}), UnorderedElementsAre(Route{0x20, 0x20, 0x80, 0x01}));
  }
}

TEST(Routes, AdaptiveJoinsEveryWayUpAndEveryParallelCable) {
  EXPECT_THAT(routes_of("fattree:64", Routing::kAdaptive).alternatives({0}, {27}),
              UnorderedElementsAre(Route{0xf0, 0xf0, 0x02, 0x04, 0x08}));
  EXPECT_EQ(routes_of("fattree:8", Routing::kAdaptive).route({0}, {4}), (Route{0xf0, 0x0c, 0x01}));
  EXPECT_EQ(routes_of("sp2:64", Routing::kAdaptive).route({0}, {16}), (Route{0xf0, 0x90, 1, 1}));
  EXPECT_EQ(routes_of("sp2:512", Routing::kAdaptive).route({0}, {511}),
            (Route{0xf0, 0xf0, 0xf0, 0xf0, 0x08, 0x08, 0x08, 0x08}));
}

TEST(Routes, RandomDrawsEachAlternativeEqually) {
  const Routes routes = routes_of("fattree:64", Routing::kRandom);
  std::mt19937_64 random{1};
  std::map<Route, int> counts;
  for (int i = 0; i < 16000; ++i) ++counts[routes.route({0}, {63}, random())];
  const auto alternatives = routes.alternatives({0}, {63});
  ASSERT_EQ(alternatives.size(), 16U);
  for (const Route& route : alternatives) EXPECT_NEAR(counts[route], 1000, 150);
  EXPECT_EQ(counts.size(), 16U);
}

TEST(Routes, FixedIgnoresTheDraw) {
  const Routes routes = routes_of("fattree:64", Routing::kFixed);
  EXPECT_THAT(routes.alternatives({0}, {63}), UnorderedElementsAre(routes.route({0}, {63}, 12345)));
}

TEST(Routes, FixedCarriesEveryShiftOfAFatTreeWithoutSharingALink) {
  const auto tree = Topology::parse("fattree:64");
  const Routes routes{tree, Routing::kFixed};
  for (int shift = 0; shift < 64; ++shift) {
    std::set<ElementPort> used;
    for (NodeId source; source.value < 64; ++source.value) {
      const auto found = paths(tree, source, routes.route(source, {(source.value + shift) % 64}));
      ASSERT_EQ(found.size(), 1U);
      for (const ElementPort output : found[0]) ASSERT_TRUE(used.insert(output).second) << shift;
    }
  }
}

TEST(Routes, UniformTrafficLoadsLinksEvenlyUnderEveryRouting) {
  const std::map<std::string, double> worst_loads{{"sp2:16", 12 / 16.0},
                                                  {"sp2:48", 44 / 48.0},
                                                  {"sp2:64", 1},
                                                  {"sp2:80", 76 / 80.0},
                                                  {"sp2:128", 124 / 128.0},
                                                  {"sp2:512", 508 / 512.0},
                                                  {"fattree:32", 28 / 32.0},
                                                  {"fattree:64", 60 / 64.0},
                                                  {"omega:64", 1},
                                                  {"mesh:8x8", 2}};
  for (const auto& [spec, load] : worst_loads) {
    for (const Routing routing : kRoutings) {
      EXPECT_NEAR(worst_load_between_elements(Topology::parse(spec), routing), load, 1e-9)
          << spec << " " << to_string(routing);
    }
  }
}

TEST(Routes, PermittedTurnsAreThoseThatRoutesTake) {
  const Routes board = routes_of("sp2:16", Routing::kAdaptive);
  EXPECT_EQ(board.permitted_turns(at(0, 0)), 0xff);  // from a node: anywhere, itself included
  EXPECT_EQ(board.permitted_turns(at(0, 4)), 0x0f);  // on the way down: never up again
  EXPECT_EQ(board.permitted_turns(at(4, 1)), 0x0d);  // at the top: not straight back
  EXPECT_EQ(board.permitted_turns(at(4, 4)), 0x00);  // no cable
  EXPECT_EQ(routes_of("sp2:16", Routing::kFixed).permitted_turns(at(0, 6)), 0x04);
  EXPECT_EQ(routes_of("mesh:3x3", Routing::kFixed).permitted_turns(at(4, 7)), 0x41);
}

TEST(Routes, NodeThatDoesNotExistIsRefused) {
  const Routes routes = routes_of("sp2:16", Routing::kFixed);
  EXPECT_EQ(error_from([&] { routes.route({0}, {16}); }),
            "sp2:16 has no node 16: its nodes are 0 to 15");
  EXPECT_THAT(error_from([&] { routes.alternatives({-1}, {0}); }), HasSubstr("no node -1"));
}

TEST(Paths, ListTheOutputsOfEachWayThroughAMask) {
  using Path = std::vector<ElementPort>;
  EXPECT_THAT(
      paths(Topology::parse("sp2:16"), {0}, {0x30, 0x08, 0x02}),
      UnorderedElementsAre(Path{at(0, 4), at(4, 3), at(3, 1)}, Path{at(0, 5), at(5, 3), at(3, 1)}));
}

TEST(Paths, RouteThatDoesNotEndAtANodeIsRefused) {
  const auto board = Topology::parse("sp2:16");
  for (const Route& route : {Route{}, Route{0}, Route{0x10}, Route{1, 1}, Route{0x10, 0x10}}) {
    EXPECT_THAT(error_from([&] { paths(board, {0}, route); }), HasSubstr("does not fit sp2:16"));
  }
}

}  // namespace
}  // namespace weft::topology_test

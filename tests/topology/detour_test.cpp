#include <algorithm>
#include <random>

#include "helpers.hpp"

namespace weft {
namespace {

using topology_test::joins_two_elements;

// Follows every route over the cables, and returns how many ordered pairs are connected.
int pairs_that_avoid(const Topology& topology, const std::vector<LinkId>& avoided) {
  const Routes routes{topology, Routing::kFixed, avoided};
  int pairs = 0;
  for (NodeId a; a.value < topology.nodes(); ++a.value) {
    for (NodeId b; b.value < topology.nodes(); ++b.value) {
      if (!routes.connect(a, b)) continue;
      ++pairs;
      const auto path = paths(topology, a, routes.route(a, b)).at(0);
      EXPECT_EQ(topology.link_from(path.back()), topology.link_to(b));
      for (const ElementPort output : path) {
        EXPECT_EQ(std::ranges::count(avoided, *topology.link_from(output)), 0);
      }
    }
  }
  return pairs;
}

TEST(Detours, AnyOneInnerLinkLeavesAllPairsConnected) {
  for (const char* spec : {"sp2:16", "sp2:20", "mesh:3x3"}) {
    const auto topology = Topology::parse(spec);
    for (LinkId link; link.value < std::ssize(topology.links()); ++link.value) {
      if (!joins_two_elements(topology.links()[link.value])) continue;
      EXPECT_EQ(pairs_that_avoid(topology, {link}), topology.nodes() * topology.nodes())
          << spec << " link " << link.value;
    }
  }
}

TEST(Detours, ANodesOwnLinkCutsOffThatNodeAlone) {
  for (const char* spec : {"sp2:16", "crossbar:16", "mesh:4x4", "omega:16"}) {
    const auto topology = Topology::parse(spec);
    EXPECT_EQ(pairs_that_avoid(topology, {*topology.link_from(NodeId{3})}), 15 * 15) << spec;
    EXPECT_EQ(pairs_that_avoid(topology, {*topology.link_to(NodeId{3})}), 15 * 15) << spec;
  }
}

TEST(Detours, AMeshCutInTwoKeepsBothHalvesTalking) {
  const auto mesh = Topology::parse("mesh:4x2");
  const auto east = [&](int element) { return *mesh.link_from(ElementPort{{element}, {4}}); };
  // One more cut in each half leaves no dimension-order route along that row.
  EXPECT_EQ(pairs_that_avoid(mesh, {east(1), east(5), east(0), east(6)}), 2 * 4 * 4);
}

TEST(Detours, APairWithNoRouteLoadsNoLink) {
  const auto topology = Topology::parse("crossbar:4");
  const LinkId dead = *topology.link_from(NodeId{3});
  const std::vector<double> loads = Routes{topology, Routing::kFixed, {dead}}.uniform_link_loads();
  EXPECT_EQ(loads[dead.value], 0);
  EXPECT_EQ(loads[topology.link_from(NodeId{0})->value], 1);
  EXPECT_EQ(loads[topology.link_to(NodeId{0})->value], 0.75);
}

// The constructor throws if routes could deadlock.
TEST(Detours, ManyDeadLinksStillGiveSafeRoutes) {
  std::mt19937 random{5};
  for (const char* spec : {"sp2:32", "mesh:5x4", "omega:16"}) {
    const auto topology = Topology::parse(spec);
    for (int round = 0; round < 10; ++round) {
      std::vector<LinkId> avoided(12);
      for (LinkId& link : avoided) link.value = random() % topology.links().size();
      EXPECT_GT(pairs_that_avoid(topology, avoided), 0) << spec << " round " << round;
    }
  }
}

TEST(Detours, ALinkThatDoesNotExistIsRefused) {
  EXPECT_THAT([] { Routes(Topology::parse("crossbar:2"), Routing::kFixed, {LinkId{4}}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("links 0 to 3")));
}

}  // namespace
}  // namespace weft

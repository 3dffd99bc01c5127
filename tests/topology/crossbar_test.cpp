#include <stdexcept>

#include "helpers.hpp"
#include "weft/topology/picture.hpp"

namespace weft::topology_test {
namespace {

using testing::ContainsRegex;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kSizes[] = {2, 3, 5, 8, 9, 33, kMaxCrossbarPorts};

TEST(Crossbar, IsOneElementWithEachNodeOnItsOwnPort) {
  for (int ports = 2; ports <= kMaxCrossbarPorts; ++ports) {
    const Topology matrix = crossbar(ports);
    EXPECT_EQ(matrix.fabric(), Fabric::kCrossbar);
    EXPECT_EQ(matrix.nodes(), ports);
    EXPECT_EQ(matrix.elements(), 1);
    EXPECT_EQ(matrix.ports(), ports);
    EXPECT_EQ(std::ssize(matrix.links()), 2 * ports);
    for (int node = 0; node < ports; ++node) {
      EXPECT_EQ(far_end(matrix, NodeId{node}), fmt::format("element 0 port {}", node));
      EXPECT_EQ(far_end(matrix, at(0, node)), fmt::format("node {}", node));
    }
    EXPECT_EQ(far_end(matrix, at(0, ports)), "nowhere");
  }
}

TEST(Crossbar, OtherNetworksAreWormholeWithEightPortsEvenOnOneElement) {
  for (const Topology& other : {Topology::parse("sp2:16"), Topology::parse("omega:4"),
                                parse_anynet("router 0 node 0 node 1")}) {
    EXPECT_EQ(other.fabric(), Fabric::kWormhole);
    EXPECT_EQ(other.ports(), 8);
  }
}

TEST(Crossbar, RefusesOtherSizesAndNamesTheRange) {
  EXPECT_EQ(Topology::parse("CrossBar:05").name(), "crossbar:5");
  for (const char* spec : {"crossbar:1", "crossbar:63", "crossbar:4x4", "crossbar"}) {
    EXPECT_EQ(
        error_from([&] { Topology::parse(spec); }),
        fmt::format("bad topology '{}': use crossbar:N with N from 2 to 62, or to 16 on a router",
                    spec));
  }
}

TEST(Crossbar, EveryRoutingGivesTheDestinationsPortNumber) {
  for (const int ports : kSizes) {
    const Topology matrix = crossbar(ports);
    EXPECT_EQ(best_routing(matrix), Routing::kFixed);
    for (const Routing routing : kRoutings) {
      const Routes routes{matrix, routing};
      for (NodeId from; from.value < ports; ++from.value) {
        for (NodeId to; to.value < ports; ++to.value) {
          const Route expected{static_cast<std::uint8_t>(to.value)};
          ASSERT_EQ(routes.route(from, to, 12345), expected);
          ASSERT_EQ(routes.alternatives(from, to), std::vector<Route>{expected});
        }
      }
      expect_all_paths_arrive(matrix, routes);
    }
  }
}

TEST(Crossbar, TakesOneHopAndFillsEveryLinkEvenly) {
  for (const int ports : kSizes) {
    const Routes routes{crossbar(ports), Routing::kFixed};
    EXPECT_EQ(routes.longest(), 1);
    EXPECT_EQ(routes.mean_hops(), 1);
    EXPECT_EQ(std::ssize(routes.uniform_link_loads()), 2 * ports);
    EXPECT_THAT(routes.uniform_link_loads(), Each(DoubleNear(1, 1e-9)));
  }
}

TEST(Crossbar, APathReadsItsByteAsANumberNotAMask) {
  const Topology matrix = crossbar(5);
  EXPECT_THAT(paths(matrix, NodeId{1}, {3}), ElementsAre(ElementsAre(at(0, 3))));
  for (const Route& bad : {Route{}, Route{5}, Route{64}, Route{255}, Route{1, 1}}) {
    EXPECT_THAT(error_from([&] { paths(matrix, NodeId{1}, bad); }),
                HasSubstr("the route does not fit crossbar:5"));
  }
}

TEST(Crossbar, HasNoMaskOfPermittedTurns) {
  EXPECT_THROW(Routes(crossbar(5), Routing::kFixed).permitted_turns(at(0, 0)), std::logic_error);
}

TEST(Crossbar, IsDrawnAsABarWithHalfTheNodesOnEachSide) {
  const Topology matrix = crossbar(5);
  const std::string dot = to_dot(matrix, {matrix.link_to(NodeId{4}).value()});
  EXPECT_THAT(dot, HasSubstr("shape=box, width=1.25"));
  EXPECT_THAT(dot, HasSubstr(R"(n0 [label=0, pos="38,-64"])"));
  EXPECT_THAT(dot, HasSubstr(R"(n3 [label=3, pos="38,64"])"));
  EXPECT_THAT(dot, ContainsRegex("n4 -- e0 [^\n]*penwidth"));
}

}  // namespace
}  // namespace weft::topology_test

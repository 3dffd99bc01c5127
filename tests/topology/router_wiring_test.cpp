#include "helpers.hpp"

namespace weft::topology_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(RouterNetworks, HaveTheSizesThatTheirSpecsImply) {
  struct Case {
    const char* spec;
    int concentration, nodes, routers, ports, links_between_routers;
  };
  for (const Case& c : {Case{"mesh:8x8", 1, 64, 64, 5, 224},
                        {"mesh:8x1", 1, 8, 8, 3, 14},
                        {"mesh:1x1", 3, 3, 1, 3, 0},
                        {"mesh:4x4", 4, 64, 16, 8, 48},
                        {"torus:4x3x2", 1, 24, 24, 6, 120},
                        {"ring:2", 1, 2, 2, 2, 2},
                        {"hypercube:32", 1, 32, 32, 6, 160},
                        {"flatfly:4x4", 4, 64, 16, 10, 96},
                        {"dragonfly:4", 1, 1056, 264, 15, 2904},
                        {"fattree:2x4", 1, 16, 32, 4, 96},
                        {"fattree:8x3", 1, 512, 192, 16, 2048},
                        {"fly:16x2", 1, 256, 32, 16, 256},
                        {"crossbar:16", 1, 16, 1, 16, 0}}) {
    SCOPED_TRACE(c.spec);
    const Topology topology = routers(c.spec, 4, c.concentration);
    EXPECT_EQ(topology.name(), c.spec);
    EXPECT_EQ(topology.fabric(), Fabric::kRouter);
    EXPECT_EQ(topology.nodes(), c.nodes);
    EXPECT_EQ(topology.elements(), c.routers);
    EXPECT_EQ(topology.ports(), c.ports);
    EXPECT_EQ(std::ranges::count_if(topology.links(), joins_two_elements), c.links_between_routers);
  }
}

TEST(RouterNetworks, AreTheDefaultOnlyWhereElementsCannotServe) {
  for (const char* spec : {"mesh:16x32", "fattree:512", "omega:256", "crossbar:8"}) {
    EXPECT_FALSE(Topology::parse(spec).routers()) << spec;
  }
  for (const char* spec : {"mesh:32x32", "mesh:8", "mesh:2x2x2", "fattree:513", "omega:1024"}) {
    EXPECT_EQ(Topology::parse(spec).routers(), RouterOptions{}) << spec;
  }
}

TEST(RouterNetworks, GridPortsAreTheNodesAndThenEachDimension) {
  const Topology torus = routers("torus:4x3");
  EXPECT_THAT(torus.dimensions(), ElementsAre(4, 3));
  EXPECT_EQ(far_end(torus, at(0, 0)), "node 0");
  EXPECT_EQ(far_end(torus, at(0, 1)), "element 1 port 2");
  EXPECT_EQ(far_end(torus, at(0, 2)), "element 3 port 1");
  EXPECT_EQ(far_end(torus, at(0, 3)), "element 4 port 4");
  EXPECT_EQ(far_end(torus, at(0, 4)), "element 8 port 3");
  EXPECT_EQ(far_end(routers("mesh:4x3"), at(0, 2)), "nowhere");
  EXPECT_EQ(far_end(routers("hypercube:8", 4, 2), at(1, 4)), "element 5 port 4");
  EXPECT_EQ(far_end(routers("hypercube:8", 4, 2), NodeId{7}), "element 3 port 1");
  EXPECT_EQ(far_end(routers("flatfly:4x4"), at(1, 3)), "element 3 port 2");
}

TEST(RouterNetworks, DragonflyAndFlyAreNumberedAsInBookSim) {
  const Topology dragonfly = routers("dragonfly:2");
  EXPECT_EQ(far_end(dragonfly, at(1, 3)), "element 2 port 3");
  EXPECT_EQ(far_end(dragonfly, at(0, 5)), "element 4 port 5");
  EXPECT_EQ(far_end(dragonfly, at(7, 6)), "element 32 port 6");
  const Topology fly = routers("fly:2x3");
  EXPECT_EQ(far_end(fly, at(0, 1)), "element 6 port 0");
  EXPECT_EQ(far_end(fly, at(5, 0)), "element 8 port 1");
  EXPECT_EQ(far_end(fly, at(11, 0)), "node 6");
}

TEST(RouterNetworks, KeepTheWiringOfTheElementsThatTheyReplace) {
  for (const auto& [old_spec, spec] : {std::pair{"sp2:48", "sp2:48"},
                                       {"fattree:20", "fattree:20"},
                                       {"fattree:64", "fattree:4x3"},
                                       {"omega:16", "omega:16"}}) {
    const Topology elements = Topology::parse(old_spec);
    const Topology replaced = routers(spec);
    EXPECT_EQ(replaced.links().size(), elements.links().size());
    for (const Link& link : elements.links()) {
      ASSERT_EQ(far_end(replaced, link.from), to_string(link.to)) << spec;
    }
  }
}

TEST(RouterNetworks, BadSizesAndOptionsAreRefusedWithTheCause) {
  const auto error = [](const char* spec, RouterOptions options = {}) {
    return error_from([&] { Topology::parse(spec, options); });
  };
  EXPECT_THAT(error("hypercube:12"), HasSubstr("a power of two"));
  EXPECT_THAT(error("ring:4x4"), HasSubstr("ring:N with N from 2 to 1056"));
  EXPECT_THAT(error("dragonfly:5"), HasSubstr("P from 1 to 4"));
  EXPECT_THAT(error("fattree:9x2"), HasSubstr("K from 2 to 8"));
  EXPECT_THAT(error("fly:2x1000"), HasSubstr("K^N at most 1056"));
  EXPECT_THAT(error("crossbar:17"), HasSubstr("to 16 on a router"));
  EXPECT_THAT(error("flatfly:9x9"), HasSubstr("needs 17 ports; a router has at most 16"));
  EXPECT_THAT(error("mesh:32x32", {.concentration = 2}), HasSubstr("has 2048 nodes"));
  EXPECT_THAT(error("dragonfly:2", {.concentration = 2}), HasSubstr("has no meaning"));
  EXPECT_THAT(error("ring:4", {.concentration = 0}), HasSubstr("concentration"));
  EXPECT_THAT(error("ring:4", {.vcs = 17}), HasSubstr("1 to 16 virtual channels a port, not 17"));
  EXPECT_THAT(error("ring:4", {.depth = 1}), HasSubstr("2 to 256 flits"));
  EXPECT_THAT(error("ring:4", {.flit_bytes = 65}), HasSubstr("1 to 64 bytes"));
}

TEST(Arbiter, NamesRoundTripAndBadOnesListTheChoices) {
  for (const Arbiter arbiter : {Arbiter::kRoundRobin, Arbiter::kAge, Arbiter::kAgeFromInjection}) {
    EXPECT_EQ(parse_arbiter(to_string(arbiter)), arbiter);
  }
  EXPECT_THAT(error_from([] { parse_arbiter("oldest"); }), HasSubstr("round-robin, age"));
}

}  // namespace
}  // namespace weft::topology_test

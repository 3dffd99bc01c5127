#include "input/booksim_routers.hpp"

#include <gmock/gmock.h>

#include "cli/refusal.hpp"

namespace weft::cli {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class BookSimOnRouters : public testing::Test {
 protected:
  BookSimRouters read(const std::string& text, bool own_topology = true) {
    return {BookSimConfig::parse(text, "c.cfg"), own_topology,
            [this](const std::string& notice) { notices.push_back(notice); }};
  }

  std::vector<std::string> differences(const std::string& text) {
    notices.clear();
    const BookSimRouters routers = read(text);
    routers.notice_differences(Topology::parse(routers.topology(), {.vcs = routers.vcs()}));
    return notices;
  }

  std::vector<std::string> notices;
};

TEST_F(BookSimOnRouters, OmittedKeysTakeBookSimsDefaults) {
  const BookSimRouters routers = read("seed = 1;");
  EXPECT_EQ(routers.topology(), "torus:8x8");
  EXPECT_EQ(routers.vcs(), 16);
  EXPECT_EQ(routers.depth(), 8);
  EXPECT_EQ(routers.packet_flits(), 1);
  EXPECT_EQ(routers.arbiter(), Arbiter::kRoundRobin);
  EXPECT_EQ(routers.routing(), Routing::kFixed);
}

TEST_F(BookSimOnRouters, EachTopologyHasBookSimsNumberOfNodesAndRouters) {
  struct Case {
    const char* text;
    int nodes;
    int routers;
  };
  for (const Case& each : {
           Case{"topology = mesh; k = 3; n = 3; c = 4;", 27, 27},
           Case{"topology = mesh; k = 5; n = 1;", 5, 5},
           Case{"topology = torus; k = 5; n = 1;", 5, 5},
           Case{"topology = cmesh; k = 4; c = 4;", 64, 16},
           Case{"topology = flatfly; k = 4; c = 4;", 64, 16},
           Case{"topology = dragonflynew; k = 2; n = 1;", 72, 36},
           Case{"topology = fattree; k = 3; n = 3;", 27, 27},
           Case{"topology = fly; k = 2; n = 4;", 16, 32},
           Case{"topology = fly; k = 10; n = 1;", 10, 1},
       }) {
    const BookSimRouters routers = read(each.text);
    const Topology topology =
        Topology::parse(routers.topology(), {.concentration = routers.concentration()});
    EXPECT_EQ(topology.nodes(), each.nodes) << each.text;
    EXPECT_EQ(topology.elements(), each.routers) << each.text;
  }
}

TEST_F(BookSimOnRouters, ARoutingFunctionRunsAsItsEqual) {
  const auto routing = [&](const std::string& topology, const std::string& name) {
    return read("topology = " + topology + "; routing_function = " + name).routing();
  };
  EXPECT_EQ(routing("mesh", "XY_YX"), Routing::kO1Turn);
  EXPECT_EQ(routing("torus", "min_adapt"), Routing::kDuato);
  EXPECT_EQ(routing("flatfly", "ran_min"), Routing::kDimensionOrder);
  EXPECT_EQ(routing("fattree", "nca"), Routing::kRandom);
  EXPECT_EQ(routing("fattree", "anca"), Routing::kAdaptive);
  EXPECT_EQ(routing("cmesh", "dor_no_express"), Routing::kDimensionOrder);
  EXPECT_EQ(read("topology = qtree; routing_function = xy_yx;", false).routing(), Routing::kO1Turn);

  // On a cmesh, dor takes the express channels.
  for (const auto& unequal :
       {std::pair{"cmesh", "dor"}, std::pair{"mesh", "romm"}, std::pair{"dragonflynew", "ugal"}}) {
    EXPECT_THAT(
        refusal([&] { routing(unequal.first, unequal.second); }),
        AllOf(StartsWith("c.cfg:1: routing_function"), HasSubstr("--routing can stand in")));
  }
}

TEST_F(BookSimOnRouters, PriorityChoosesTheArbiter) {
  EXPECT_EQ(read("priority = age;").arbiter(), Arbiter::kAge);
  EXPECT_EQ(read("priority = network_age;").arbiter(), Arbiter::kAgeFromInjection);
  EXPECT_THAT(refusal([&] { read("priority = hop_count;").arbiter(); }),
              StartsWith("c.cfg:1: priority = 'hop_count' is not supported"));
}

TEST_F(BookSimOnRouters, WhatNoRouterCanBeIsRefusedWithItsKey) {
  EXPECT_THAT(refusal([&] { read("num_vcs = 17;").vcs(); }), HasSubstr("num_vcs must be"));
  EXPECT_THAT(refusal([&] { read("vc_buf_size = 1;").depth(); }), HasSubstr("from 2 to 256"));
  EXPECT_THAT(refusal([&] { read("topology = qtree;").topology(); }), HasSubstr("dragonflynew"));
  EXPECT_THAT(refusal([&] { read("topology = dragonflynew; k = 2;").topology(); }),
              HasSubstr("n must be 1"));
}

TEST_F(BookSimOnRouters, OnlyTheKeysThatDifferFromTheHardwareAreNamed) {
  const auto said = differences(
      "topology = mesh; num_vcs = 2; routing_delay = 0; credit_delay = 2; internal_speedup = 1.0;"
      "hold_switch_for_packet = 1;");
  ASSERT_EQ(said.size(), 2U);
  EXPECT_THAT(said[0], AllOf(HasSubstr("credit_delay = 2 (Weft: 0)"),
                             HasSubstr("vc_alloc_delay = 1"),  // which is BookSim's default
                             Not(HasSubstr("routing_delay")), Not(HasSubstr("internal_speedup"))));
  EXPECT_THAT(said[1], EndsWith(": hold_switch_for_packet"));
}

TEST_F(BookSimOnRouters, LinksThatAreLongerInBookSimArePointedOut) {
  const auto about_links = HasSubstr("every link takes one cycle here");
  EXPECT_THAT(differences("topology = torus;"), Contains(about_links));
  EXPECT_THAT(differences("topology = torus; use_noc_latency = 0;"), Not(Contains(about_links)));
  EXPECT_THAT(differences("topology = dragonflynew; k = 1; n = 1; use_noc_latency = 0;"),
              Contains(AllOf(about_links, HasSubstr("100 between groups"))));
}

}  // namespace
}  // namespace weft::cli

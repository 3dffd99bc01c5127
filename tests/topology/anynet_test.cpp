// Reading anynet files.

#include "helpers.hpp"

namespace weft::topology_test {
namespace {

using testing::HasSubstr;

std::string wiring(std::string_view text) {
  const Topology topology = parse_anynet(text);
  std::string result;
  for (const Link& link : topology.links()) {
    result += fmt::format("{} > {} +{}\n", to_string(link.from), to_string(link.to),
                          link.extra_delay.value);
  }
  return result;
}

std::string error_in(std::string_view text) {
  return error_from([&] { parse_anynet(text); });
}

TEST(Anynet, RouterDelayIsOneWayAndNodeDelayIsBothWays) {
  EXPECT_EQ(wiring("router 0 router 1 15 node 0\nrouter 1 node 1 5\n"),
            "node 0 > element 0 port 0 +0\n"
            "element 0 port 0 > node 0 +0\n"
            "element 0 port 1 > element 1 port 1 +14\n"
            "node 1 > element 1 port 0 +4\n"
            "element 1 port 0 > node 1 +4\n"
            "element 1 port 1 > element 0 port 1 +0\n");
}

TEST(Anynet, EachEndMayGiveItsOwnDelay) {
  const std::string links = wiring("router 0 node 0 router 1 1000\nrouter 1 node 1 router 0 2");
  EXPECT_THAT(links, HasSubstr("element 0 port 1 > element 1 port 1 +999\n"));
  EXPECT_THAT(links, HasSubstr("element 1 port 1 > element 0 port 1 +1\n"));
}

TEST(Anynet, ReadsTheSameNetworkHoweverItIsWritten) {
  const std::string expected = wiring("router 0 node 0 router 1 3\nrouter 1 node 1 2\n");
  for (const char* text : {
           "ROUTER 0 Node 0 Router 1 3\nrouter 1 NODE 1 2",
           "\xEF\xBB\xBFrouter 0 node 0 router 1 3\r\n\r\nrouter 1 node 1 2\r\n",
           "router 0 node 0 router 1 3\rrouter 1 node 1 2\r",
           "\trouter\t0  node 0 router\u00A01 3 \n \nrouter 1 node 1 2\n",
           "# title\nrouter 0 node 0 router 1 3// slow\n// router 9\nrouter 1 node 1 2 # far\n",
           "node 1 router 1 2\nnode 0 router 0\nrouter 1\nrouter 0 router 1 3\n",
           "router 0 node 0 router 1 3\nrouter 1 router 0 node 1\nnode 1 router 1 2\n",
           "router 70000 node 1 2\nrouter 12 node 0 router 70000 3\n",
       }) {
    EXPECT_EQ(wiring(text), expected) << text;
  }
}

TEST(Anynet, BadCablingIsReportedWithFileAndLine) {
  EXPECT_THAT(error_in("router 0 node 0 node 1\r\n\r\nrouter 1 node 1\r\n"),
              HasSubstr("/net:3: node 1 is cabled twice: to router 0 and to router 1"));
  EXPECT_THAT(
      error_in("router 0 node 0 router 1\nrouter 0 router 1"),
      HasSubstr("/net:2: the cable from router 0 to router 1 is named twice (first on line 1)"));
  EXPECT_THAT(error_in("router 0 node 0 node 0"),
              HasSubstr("/net:1: the cable from router 0 to node 0"));
  EXPECT_THAT(error_in("router 4 router 4"), HasSubstr("/net:1: router 4 is cabled to itself"));
  EXPECT_THAT(error_in("node 0 node 1"), HasSubstr("/net:1: node 0 is cabled to node 1"));
  EXPECT_THAT(error_in("router 0 node 0\nnode 1"), HasSubstr("/net:2: node 1 is not cabled"));
  EXPECT_THAT(error_in("router 0 node 0\nrouter 0 node 2"),
              HasSubstr("/net:2: there is a node 2 but no node 1"));
  EXPECT_THAT(error_in("router 3 node 0\nrouter 7 node 1"),
              HasSubstr("/net:2: router 7 is not connected to router 3"));
  EXPECT_THAT(error_in("router 0 node 0 2\nnode 0 router 0 3"),
              HasSubstr("/net:2: the cable between node 0 and router 0 has delays 2 and 3"));
}

TEST(Anynet, NinthPortNeedsRoutersAndTheSeventeenthIsRefusedEvenFromTheFarEnd) {
  std::string text = "router 0 node 0 node 1 node 2 node 3 node 4 node 5 node 6 node 7\n";
  EXPECT_EQ(parse_anynet(text).fabric(), Fabric::kWormhole);
  for (int port = 8; port < 16; ++port) {
    text += fmt::format("router {} router 0\n", port);
    EXPECT_EQ(parse_anynet(text).fabric(), Fabric::kRouter);
    EXPECT_EQ(parse_anynet(text).ports(), port + 1);
  }
  EXPECT_THAT(error_in(text + "router 1 router 0"),
              HasSubstr("/net:10: router 0 needs more than the 16 ports"));
}

TEST(Anynet, BadWordsAreQuoted) {
  EXPECT_THAT(error_in("\nruoter 0"),
              HasSubstr("/net:2: expected 'router' or 'node', found 'ruoter'"));
  EXPECT_THAT(error_in("router 0 node"), HasSubstr("found the end of the line"));
  EXPECT_THAT(error_in("router 0 node 1x"), HasSubstr("found '1x'"));
  EXPECT_THAT(error_in("router 0 node 1 2 3"), HasSubstr("found '3'"));
  EXPECT_THAT(error_in("router 99999999999"), HasSubstr("expected a router number"));
  EXPECT_THAT(error_in("\x1b[1mrouter 0"), HasSubstr("found '\\x1b[1mrouter'"));
}

TEST(Anynet, LimitsAreStated) {
  for (const std::string delay : {"0", "-1", "1.5", "1001"}) {
    EXPECT_THAT(error_in("router 0 router 1 " + delay),
                HasSubstr("/net:1: expected a delay from 1 to 1000 cycles, found '" + delay));
  }
  EXPECT_THAT(error_in("router 0 node 1056"), HasSubstr("node number from 0 to 1055"));
  EXPECT_THAT(error_in(std::string((1 << 20) + 1, '\n')), HasSubstr("at most 1 MiB"));
  std::string many;
  for (int router = 0; router <= 2048; ++router) many += fmt::format("router {}\n", router);
  EXPECT_THAT(error_in(many), HasSubstr("/net:2049: a network may have at most 2048 routers"));
}

TEST(Anynet, FileWithoutANetworkSaysWhatIsNeeded) {
  EXPECT_THAT(error_in(""), HasSubstr("/net: a network needs at least 2 nodes"));
  EXPECT_THAT(error_in("router 0 node 0"), HasSubstr("at least 2 nodes"));
  EXPECT_THAT(error_in({"\xFF\xFEr\0o\0", 6}), HasSubstr("save it as UTF-8"));
}

}  // namespace
}  // namespace weft::topology_test

#include "weft/topology/picture.hpp"

#include <set>
#include <sstream>

#include "helpers.hpp"

namespace weft::topology_test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

int occurrences(const std::string& text, std::string_view part) {
  int count = 0;
  for (auto i = text.find(part); i != std::string::npos; i = text.find(part, i + 1)) ++count;
  return count;
}

TEST(Picture, DrawsEachCableOnceAndEachBoardAsACluster) {
  const std::string dot = to_dot(Topology::parse("sp2:32"));
  EXPECT_EQ(occurrences(dot, " -- "), 32 + 2 * 16 + 16);
  EXPECT_EQ(occurrences(dot, "subgraph cluster_"), 2);
  EXPECT_THAT(dot, HasSubstr("e8; e9; e10; e11; e12; e13; e14; e15; }"));
}

TEST(Picture, HighlightsACableForEitherOfItsLinks) {
  const auto board = Topology::parse("sp2:16");
  for (const auto link : {board.link_from(at(1, 6)), board.link_to(at(1, 6))}) {
    const std::string dot = to_dot(board, {link.value()});
    EXPECT_EQ(occurrences(dot, "penwidth"), 1);
    EXPECT_THAT(dot, ContainsRegex("e1 -- e6 [^\n]*penwidth"));
  }
}

TEST(Picture, OneWayNetworkShowsItsNodesAtBothEnds) {
  const std::string dot = to_dot(Topology::parse("omega:4"));
  EXPECT_THAT(dot, HasSubstr("n3 -- e0"));
  EXPECT_THAT(dot, HasSubstr("e0 -- r3"));
}

TEST(Picture, MeshIsAGrid) {
  const std::string dot = to_dot(Topology::parse("mesh:3x2"));
  EXPECT_THAT(dot, HasSubstr(R"(e2 [label="e2", pos="208,0"])"));
  EXPECT_THAT(dot, HasSubstr(R"(e5 [label="e5", pos="208,104"])"));
}

TEST(Picture, ShowsAFilesRouterNumbersAndDelaysAndEscapesItsName) {
  const std::string dot =
      to_dot(parse_anynet("router 0 node 0\nrouter 9 node 1 router 0 5", "a\"b&c\n\\"));
  EXPECT_THAT(dot, HasSubstr(R"(label="e1\nrouter 9")"));
  EXPECT_THAT(dot, ContainsRegex("e0 -- e1 [^\n]*headlabel=\"\\+4\""));
  EXPECT_THAT(dot, HasSubstr(R"(/a\"b&amp;c \\";)"));
}

TEST(Picture, GivesEachRouterAndNodeAPlaceOfItsOwn) {
  for (const Topology& topology :
       {routers("torus:4x3x2x2"), routers("ring:5", 4, 3), routers("flatfly:3x4", 4, 4),
        routers("dragonfly:2"), routers("fly:3x2"), routers("fattree:6x2"),
        routers("crossbar:16")}) {
    const std::string dot = to_dot(topology);
    std::set<std::string> places;
    std::istringstream lines{dot};
    for (std::string line; std::getline(lines, line);) {
      if (line.find("[label=") == std::string::npos) continue;
      EXPECT_TRUE(places.insert(line.substr(line.find("pos="))).second) << topology.name() << line;
    }
    EXPECT_GE(places.size(), topology.nodes() + topology.elements());
    EXPECT_THAT(dot, HasSubstr(R"(e0 [label="r0)"));
  }
}

TEST(Picture, DrawsAnArrowWithItsChannelsAlongEachLinkOfACycle) {
  const Topology ring = routers("ring:5");
  const LinkId back = ring.link_from(at(1, 2)).value();
  const std::string dot = cycle_to_dot(ring, {{back, 1}, {back, 3}});
  EXPECT_EQ(occurrences(dot, "dir=forward"), 1);
  EXPECT_THAT(dot, HasSubstr(R"(e1 -- e0 [dir=forward, label="vc 1, 3")"));
}

}  // namespace
}  // namespace weft::topology_test

#include "weft/topology/picture.hpp"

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

}  // namespace
}  // namespace weft::topology_test

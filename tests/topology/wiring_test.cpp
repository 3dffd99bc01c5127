// Specs, and the networks that they name.

#include <map>

#include "helpers.hpp"

namespace weft::topology_test {
namespace {

using testing::HasSubstr;

std::string spec_error(std::string_view spec) {
  return error_from([&] { Topology::parse(spec); });
}

TEST(TopologySpec, IgnoresLetterCase) {
  EXPECT_EQ(Topology::parse("FatTree:16").name(), "fattree:16");
  EXPECT_EQ(Topology::parse("MESH:4X2").name(), "mesh:4x2");
}

TEST(TopologySpec, UnknownFamilyIsRefusedByName) {
  EXPECT_THAT(spec_error("star:8"), HasSubstr("unknown topology 'star:8': choose sp2:N, "
                                              "fattree:N, omega:N, crossbar:N, mesh:XxY"));
}

TEST(TopologySpec, BadSizeNamesTheValidOnes) {
  for (const char* spec :
       {"sp2", "sp2:", "sp2:1", "sp2:513", "sp2:-4", "sp2:16x", "sp2:4294967312"}) {
    EXPECT_THAT(spec_error(spec), HasSubstr("sp2:N with N from 2 to 512")) << spec;
  }
  for (const char* spec : {"omega:1", "omega:32", "omega:4096"}) {
    EXPECT_THAT(spec_error(spec), HasSubstr("4, 16, 64, 256 or 1024")) << spec;
  }
  for (const char* spec :
       {"mesh:8x", "mesh:1x1", "mesh:33x33", "mesh:-2x-2", "mesh:999x999x999x999"}) {
    EXPECT_THAT(spec_error(spec), HasSubstr("product is from 2 to 1056")) << spec;
  }
}

TEST(TopologySpec, MissingFileAndFolderAreNamed) {
  EXPECT_THAT(spec_error("absent/a:b.net"),
              HasSubstr("no topology or file named 'absent/a:b.net'"));
  EXPECT_THAT(spec_error("."), HasSubstr(".: cannot read it: Is a directory"));
}

TEST(Topology, EndsThatDoNotExistHaveNoLink) {
  const auto topology = Topology::parse("sp2:16");
  EXPECT_FALSE(topology.link_from(NodeId{16}));
  EXPECT_FALSE(topology.link_to(NodeId{-1}));
  EXPECT_FALSE(topology.link_from(at(8, 0)));
  EXPECT_FALSE(topology.link_to(at(0, 8)));
}

TEST(Topology, TwoWayNetworksPairTheirLinks) {
  for (const char* spec : {"sp2:50", "sp2:100", "sp2:300", "fattree:100", "mesh:3x5"}) {
    const auto topology = Topology::parse(spec);
    for (const Link& link : topology.links()) {
      ASSERT_EQ(far_end(topology, link.to), to_string(link.from)) << spec;
      ASSERT_EQ(topology.link_to(link.to), topology.link_from(link.from)) << spec;
    }
  }
}

TEST(Topology, ElementCountsMatchTheManual) {
  const std::map<std::string, int> expected{
      {"sp2:2", 8},         {"sp2:16", 8},        {"sp2:64", 32},     {"sp2:80", 40},
      {"sp2:128", 128},     {"sp2:256", 256},     {"sp2:512", 512},   {"fattree:4", 1},
      {"fattree:16", 8},    {"fattree:32", 24},   {"fattree:48", 40}, {"fattree:64", 48},
      {"fattree:256", 256}, {"fattree:512", 640}, {"omega:64", 48},   {"mesh:8x8", 64}};
  for (const auto& [spec, elements] : expected) {
    EXPECT_EQ(Topology::parse(spec).elements(), elements) << spec;
  }
}

TEST(Sp2, SixteenNodesAreExactlyOneBoard) {
  const auto board = Topology::parse("sp2:16");
  EXPECT_EQ(board.links().size(), 64U);
  for (int element = 0; element < 4; ++element) {
    for (int port = 0; port < 4; ++port) {
      EXPECT_EQ(far_end(board, NodeId{4 * element + port}), to_string(at(element, port)));
      EXPECT_EQ(far_end(board, at(element, 4 + port)), to_string(at(4 + port, element)));
      EXPECT_EQ(far_end(board, at(4 + element, 4 + port)), "nowhere");
    }
  }
}

TEST(Sp2, IntermediateBoardsAreWiredLikeNodeBoards) {
  const auto machine = Topology::parse("sp2:512");
  EXPECT_EQ(far_end(machine, NodeId{16 * 31 + 4 * 2 + 1}), to_string(at(8 * 31 + 2, 1)));
  for (int first = 0; first < machine.elements(); first += 8) {
    for (int cable = 0; cable < 16; ++cable) {
      ASSERT_EQ(far_end(machine, at(first + cable / 4, 4 + cable % 4)),
                to_string(at(first + 4 + cable % 4, cable / 4)));
    }
  }
}

TEST(Sp2, DirectCablingLeavesNoPortFree) {
  for (const int nodes : {32, 48, 64, 80}) {
    const auto machine = Topology::parse(fmt::format("sp2:{}", nodes));
    EXPECT_EQ(std::ssize(machine.links()), nodes + machine.elements() * kElementPorts) << nodes;
  }
}

TEST(Sp2, NodesOnDifferentElementsHaveAtLeastFourPaths) {
  for (const int nodes : {5, 16, 17, 48, 49, 64, 80, 81, 128, 129, 256, 257, 512}) {
    const auto machine = Topology::parse(fmt::format("sp2:{}", nodes));
    const Routes routes{machine, Routing::kAdaptive};
    for (const NodeId source : {NodeId{0}, NodeId{nodes - 1}}) {
      for (NodeId destination; destination.value < nodes; destination.value += 4) {
        if (source.value / 4 == destination.value / 4) continue;
        ASSERT_GE(paths(machine, source, routes.route(source, destination)).size(), 4U) << nodes;
      }
    }
  }
}

TEST(FatTree, RootsOverTwoSubtreesUseDoubledCables) {
  const auto tree = Topology::parse("fattree:8");
  EXPECT_EQ(far_end(tree, at(1, 4)), "element 2 port 2");
  EXPECT_EQ(far_end(tree, at(1, 5)), "element 2 port 3");
  EXPECT_EQ(far_end(tree, at(1, 6)), "element 3 port 2");
}

TEST(Omega, ShufflesBeforeEachStage) {
  const auto omega = Topology::parse("omega:64");
  // In base 4, line 123 becomes 231: element 23, port 1.
  EXPECT_EQ(far_end(omega, NodeId{27}), "element 11 port 1");
  EXPECT_EQ(far_end(omega, at(6, 4 + 3)), "element 27 port 1");
  EXPECT_EQ(far_end(omega, at(32 + 6, 4 + 3)), "node 27");
  EXPECT_FALSE(omega.link_from(at(11, 1)));
  EXPECT_FALSE(omega.link_to(at(6, 7)));
}

TEST(Mesh, NumbersNodesAlongRowsAndDoesNotWrap) {
  const auto mesh = Topology::parse("mesh:3x2");
  EXPECT_EQ(far_end(mesh, NodeId{4}), "element 4 port 0");
  EXPECT_EQ(far_end(mesh, at(1, 4)), "element 2 port 5");
  EXPECT_EQ(far_end(mesh, at(1, 6)), "element 4 port 7");
  EXPECT_EQ(far_end(mesh, at(2, 4)), "nowhere");
}

}  // namespace
}  // namespace weft::topology_test

#include "table_audit.hpp"

namespace weft::topology_test {
namespace {

using testing::HasSubstr;

RoutingFunction route_file(std::string_view text, const Topology& topology = routers("ring:4")) {
  return read_route_file(cli::ScratchFolder{}.write("routes", text), topology);
}

TEST(RouteFile, ExampleIsFreeOfDeadlockOnlyBecauseOfItsDateline) {
  for (const int vcs : {2, 4}) {
    const Topology ring = routers("ring:4", vcs);
    const Routes routes{
        ring,
        {Routing::kCustom, read_route_file(WEFT_ROUTE_EXAMPLES "/ring4_clockwise.txt", ring)}};
    EXPECT_EQ(routes.longest(), 4);
    EXPECT_FALSE(TableAudit{routes}.can_deadlock());
  }
  EXPECT_THROW((Routes{routers("ring:4"), {Routing::kCustom, route_file("* * * * 1 *")}}),
               DependencyCycleError);
}

TEST(RouteFile, FirstMatchingRowDecidesAndDeliveryNeedsNone) {
  const RoutingFunction function = route_file(
      "escape 0-1\n"
      "*   0   3   2   2   3\n"
      "1   *   *   2-* 1   0|2-*  2 1\n"
      "0-2 0|2 *   *   1-2 *\n");
  EXPECT_EQ(function.escape_vcs, 0b11);
  EXPECT_EQ(function.outputs(at(1, 0), 3, NodeId{2}), out(2, 0b1000));
  EXPECT_EQ(function.outputs(at(1, 0), 3, NodeId{3}), (OutputChannels{0, 0b1101, 0b0010}));
  EXPECT_EQ(function.outputs(at(1, 2), 0, NodeId{0}), (OutputChannels{0, 0b1111, 0b1111}));
  EXPECT_EQ(function.outputs(at(2, 0), 3, NodeId{2}), out(0, 0b1111));
}

TEST(RouteFile, ReadsTheSameHoweverItWasSaved) {
  for (const char* text :
       {"0 0 * 1-3 2 1", "\xEF\xBB\xBFVersion,1,,,,\r\n,,,,,\r\n0,0,*,1-3,2,1\r\n",
        "# title\r0\t0\t*\t1-3\t2\t1 // why\r", "\"0\";\"0\";\"*\";\"1-3\";\"2\";\"1\"\n",
        "sep=;\nrouter;in_port;in_vc;destination;out_port;out_vc;out_port;out_vc\n0;0;*;1-3;2;1;;",
        "0 * * 0 0 *\n0 0 * 1-3 2 1",
        "OUT_VC, Out_Port, destination, in_vc, in_port, router\n1, 2, 1-3, *, 0, 0\n"}) {
    EXPECT_EQ(route_file(text).outputs(at(0, 0), 2, NodeId{3}), out(2, 0b10)) << text;
  }
}

TEST(RouteFile, MistakesAreNamedWithTheirLine) {
  for (const auto& [text, cause] :
       {std::pair{"", "/routes: there are no routes"},
        {"version 2", "/routes:1: this Weft reads route files of version 1, not '2'"},
        {"\nMy routes", "/routes:2: expected a row"},
        {"router port", ":1: there is no column 'port'"},
        {"router in_port destination out_port out_vc", ":1: the header needs in_vc"},
        {"router in_port in_vc destination out_port out_vc router", "sixth column, not 'router'"},
        {"#N/A,*,*,1,2,*\n*,*,*,*,1,*", ":1: expected a value, found the spreadsheet error #N/A"},
        {"*,*,*,*,1,*,#REF!,#REF!", ":1: expected a value, found the spreadsheet error #REF!"},
        {"2 * * 2 1 *", ":1: router 2 always delivers to node 2, by port 0"},
        {"* * * * 1", ":1: this row has 5 values"},
        {"*,*,,*,1,0,,2,1,,", ":1: a value is missing between two separators"},
        {"4 * * * 1 *", ":1: expected a router from 0 to 3"},
        {"* * * 3-1 1 *", "found '3-1'"},
        {"* * * * 1 4", ":1: expected a vc from 0 to 3"},
        {"* * * * 1| 0", ":1: expected a port from 0 to 2"},
        {"escape", ":1: 'escape' takes one value"},
        {"0 * * 1 1 *\n0 * * 1 2 *", ":2: this row can never apply, because line 1"},
        {"* * * * 1 *\n0 * * 1 2 *", ":2: this row can never apply, because line 1"},
        {"0 * * * 1 *", "/routes: no row is for a packet to node 0 that comes to router 1"},
        {"#\n* * * * 0 *",
         ":2: a packet for node 0 leaves router 1 by port 0, which leads to node 1"}}) {
    const char* file = text;
    EXPECT_THAT(error_from([&] {
                  Routes{routers("ring:4"), {Routing::kCustom, route_file(file)}};
                }),
                HasSubstr(cause));
  }
  EXPECT_THAT(error_from([] { route_file("", Topology::parse("sp2:16")); }),
              HasSubstr("needs routers"));
}

}  // namespace
}  // namespace weft::topology_test

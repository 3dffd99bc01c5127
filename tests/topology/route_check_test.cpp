// The checker, on routes made wrong on purpose.

#include "route_check.hpp"

#include "helpers.hpp"

namespace weft::topology_test {
namespace {

using testing::HasSubstr;

// Starts from a topology's good fixed routes.
class EditedRoutes {
 public:
  explicit EditedRoutes(std::string_view spec)
      : topology_{Topology::parse(spec)}, builder_{topology_.nodes()} {
    const Routes good{topology_, Routing::kFixed};
    for (int source = 0; source < topology_.nodes(); ++source) {
      for (int destination = 0; destination < topology_.nodes(); ++destination) {
        set(source, destination, {good.route({source}, {destination})});
      }
    }
  }

  EditedRoutes& set(int source, int destination, const std::vector<Route>& alternatives) {
    std::vector<topo::Choice> first_bytes;
    for (const Route& route : alternatives) {
      topo::TailId rest = topo::kEmptyTail;
      for (std::size_t i = route.size() - 1; i > 0; --i) {
        const topo::Choice only{route[i], rest};
        rest = builder_.tail_of({&only, 1});
      }
      first_bytes.push_back({route[0], rest});
    }
    builder_.set_start({source}, {destination},
                       first_bytes.empty() ? topo::kEmptyTail : builder_.tail_of(first_bytes));
    return *this;
  }

  std::string verdict() const {
    const topo::Graph& graph = graph_of(topology_);
    const topo::RouteTable table = topo::RouteTableBuilder{builder_}.finish();
    return error_from([&] { require_no_deadlock(graph, trace_routes(graph, table)); });
  }

 private:
  Topology topology_;
  topo::RouteTableBuilder builder_;
};

std::string verdict_from_3_to_4(const std::vector<Route>& alternatives) {
  return EditedRoutes{"sp2:16"}.set(3, 4, alternatives).verdict();
}

TEST(RouteCheck, AcceptsGoodRoutes) {
  EXPECT_EQ(verdict_from_3_to_4({{0x70, 0x02, 0x01}, {0x80, 0x02, 0x01}}), "no error");
}

TEST(RouteCheck, NamesThePairAndWhatIsWrong) {
  EXPECT_EQ(verdict_from_3_to_4({}), "sp2:16: the route from node 3 to node 4 does not exist");
  EXPECT_THAT(verdict_from_3_to_4({{0x10, 0x02, 0x02}}), HasSubstr("leads to node 5"));
  EXPECT_THAT(verdict_from_3_to_4({{0x10, 0x02}}), HasSubstr("stops short at element 1 port 4"));
  EXPECT_THAT(verdict_from_3_to_4({{0x10, 0x02, 0x01, 0x01}}), HasSubstr("bytes left over"));
  EXPECT_THAT(verdict_from_3_to_4({{0x10, 0x00, 0x01}}), HasSubstr("no output of element 4"));
  EXPECT_THAT(verdict_from_3_to_4({{0x10, 0x80, 0x01}}),
              HasSubstr("element 4 port 7, which has no cable"));
  EXPECT_THAT(verdict_from_3_to_4({Route(513, 0x10)}), HasSubstr("crosses 513 elements"));
}

TEST(RouteCheck, FindsOneBadAlternativeAmongGoodOnes) {
  EXPECT_THAT(verdict_from_3_to_4({{0x10, 0x02, 0x01}, {0x20, 0x02, 0x01}, {0x10, 0x04, 0x01}}),
              HasSubstr("leads to node 8"));
}

TEST(RouteCheck, FindsAMaskWhoseOutputsDoNotShareTheRest) {
  EXPECT_THAT(verdict_from_3_to_4({{0x10, 0x0a, 0x01}}), HasSubstr("leads to node 12"));
}

TEST(RouteCheck, TailThatIsGoodAtOneElementIsCheckedAgainAtAnother) {
  // Node 0 reaches node 2 by two steps in +X; node 3 would reach node 5.
  EXPECT_THAT(EditedRoutes{"mesh:3x2"}.set(3, 2, {{0x10, 0x10, 0x01}}).verdict(),
              HasSubstr("from node 3 to node 2 leads to node 5"));
}

TEST(RouteCheck, NamesTheCycleOnceTheLastTurnClosesIt) {
  EditedRoutes square{"mesh:2x2"};
  square.set(1, 2, {{0x40, 0x20, 0x01}});
  EXPECT_EQ(square.verdict(), "no error");
  square.set(2, 1, {{0x80, 0x10, 0x01}});
  EXPECT_EQ(square.verdict(),
            "mesh:2x2: the routes could deadlock, each output waiting for the next: "
            "element 0 port 4 -> element 1 port 6 -> element 3 port 5 -> element 2 port 7 -> "
            "element 0 port 4");
}

TEST(RouteCheck, FindsACycleThatOnlySecondAlternativesClose) {
  EditedRoutes square{"mesh:2x2"};
  square.set(1, 2, {{0x20, 0x40, 0x01}, {0x40, 0x20, 0x01}});
  square.set(2, 1, {{0x10, 0x80, 0x01}, {0x80, 0x10, 0x01}});
  EXPECT_THAT(square.verdict(), HasSubstr("could deadlock"));
}

}  // namespace
}  // namespace weft::topology_test

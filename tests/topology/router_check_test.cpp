// Routings with a seeded fault, which the check must catch.

#include <random>

#include "table_audit.hpp"

namespace weft::topology_test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

std::string verdict(const Topology& topology, RoutingFunction function) {
  return error_from([&] { Routes{topology, {Routing::kCustom, std::move(function)}}; });
}

// The productive directions of a mesh with `width` columns, along x and along y.
OutputChannels on_mesh(int width, ElementPort input, NodeId to, int x_vcs, int y_vcs) {
  const int dx = to.value % width - input.element.value % width;
  const int dy = to.value / width - input.element.value / width;
  if (dx == 0 && dy == 0) return out(0, 1);
  OutputChannels outputs{};
  if (dx != 0) outputs[dx > 0 ? 1 : 2] = static_cast<VcMask>(x_vcs);
  if (dy != 0) outputs[dy > 0 ? 3 : 4] = static_cast<VcMask>(y_vcs);
  return outputs;
}

void expect_closed(const Topology& topology, const std::vector<VirtualChannel>& cycle) {
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    const Link& next = topology.links()[cycle[(i + 1) % cycle.size()].link.value];
    EXPECT_EQ(std::get<ElementPort>(topology.links()[cycle[i].link.value].to).element,
              std::get<ElementPort>(next.from).element);
  }
}

TEST(RouterCheck, CatchesRoutesThatDoNotArrive) {
  const auto always = [](OutputChannels outputs) {
    return RoutingFunction{[=](ElementPort, int, NodeId) { return outputs; }};
  };
  const Topology ring = routers("ring:4", 2);
  EXPECT_THAT(verdict(ring, always({})), HasSubstr("came by port 0 vc 0 has no output"));
  EXPECT_THAT(verdict(ring, always(out(0, 1))),
              HasSubstr("for node 0 takes port 0, which leads to node 1"));
  EXPECT_THAT(verdict(ring, always(out(3, 1))), HasSubstr("port 3, which has no cable"));
  EXPECT_THAT(verdict(ring, always(out(1, 4))), HasSubstr("needs 3 virtual channels"));
  EXPECT_THAT(verdict(ring, always(out(1, 1))), HasSubstr("can go round for ever"));
}

TEST(RouterCheck, RingWithOneChannelIsRefusedUnlessDeadlockIsAllowed) {
  const Topology ring = routers("ring:6", 1);
  const Routes allowed{ring, RouterRouting{.allow_deadlock = true}};
  EXPECT_THAT(allowed.tables()->dependency_cycle(), SizeIs(6));
  EXPECT_TRUE(TableAudit{allowed}.can_deadlock());
  try {
    const Routes refused{ring, Routing::kFixed};
    FAIL() << "the cycle was not found";
  } catch (const DependencyCycleError& error) {
    EXPECT_EQ(error.cycle(), allowed.tables()->dependency_cycle());
    EXPECT_THAT(error.what(), HasSubstr("router 0 port 1 vc 0 -> router 1 port 1 vc 0"));
    EXPECT_THAT(error.what(), HasSubstr("needs 2 virtual channels"));
  }
}

TEST(RouterCheck, ReportsAShortCycleOfAMeshWithEveryTurn) {
  const Topology mesh = routers("mesh:6x6", 1);
  const RoutingFunction any{
      [](ElementPort input, int, NodeId to) { return on_mesh(6, input, to, 1, 1); }};
  const Routes routes{mesh, {.routing = Routing::kCustom, .function = any, .allow_deadlock = true}};
  EXPECT_THAT(routes.tables()->dependency_cycle(), SizeIs(4));
  expect_closed(mesh, routes.tables()->dependency_cycle());
}

TEST(RouterCheck, AdaptiveCyclesAreAcceptedOnlyWithAnEscapeThatIsAlwaysOffered) {
  const Topology mesh = routers("mesh:3x3", 2);
  const auto duato = [](ElementPort input, int, NodeId to) {
    return on_mesh(3, input, to, 0b11, to.value % 3 == input.element.value % 3 ? 0b11 : 0b10);
  };
  EXPECT_EQ(verdict(mesh, {duato, 0b01}), "no error");
  EXPECT_THAT(verdict(mesh, {duato, 0}), HasSubstr("could deadlock"));
  EXPECT_THAT(verdict(mesh, {duato, 0b10}), HasSubstr("could deadlock"));
  EXPECT_THAT(verdict(mesh, {duato, 0b100}), HasSubstr("escapes by vc 2"));
  const auto no_y_escape = [](ElementPort input, int, NodeId to) {
    return on_mesh(3, input, to, 0b11, 0b10);
  };
  EXPECT_THAT(verdict(mesh, {no_y_escape, 0b01}), HasSubstr("no escape channel"));
}

// The escape is north-last routing, which has no cycle of its own. But a packet may go north on an
// adaptive channel between two escape channels, and that closes one.
TEST(RouterCheck, CatchesACycleThatOnlyIndirectDependenciesClose) {
  const Topology mesh = routers("mesh:4x4", 2);
  const auto north_last = [](int adaptive) {
    return [=](ElementPort input, int, NodeId to) {
      const int here = input.element.value;
      const bool may_escape_in_y = to.value / 4 < here / 4 || to.value % 4 == here % 4;
      return on_mesh(4, input, to, 1 | adaptive, (may_escape_in_y ? 1 : 0) | adaptive);
    };
  };
  EXPECT_EQ(verdict(mesh, {north_last(0), 0b01}), "no error");
  const Routes routes{mesh, {Routing::kCustom, {north_last(0b10), 0b01}, false, true}};
  const auto& cycle = routes.tables()->dependency_cycle();
  EXPECT_GT(std::ranges::count(cycle, 1, &VirtualChannel::vc), 0);
  expect_closed(mesh, cycle);
}

TEST(RouterCheck, AgreesWithAnIndependentAuditOfRandomRoutings) {
  const Topology mesh = routers("mesh:3x3", 2);
  std::set<std::pair<bool, bool>> outcomes;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random{seed};
    std::vector<bool> goes_y_first(81);
    for (int i = 0; i < 10; ++i) goes_y_first[random() % 81] = true;
    const bool has_escape = seed % 2 == 1;
    const auto outputs = [=](ElementPort input, int, NodeId to) {
      const int here = input.element.value;
      const bool by_y = to.value % 3 == here % 3 ||
                        (to.value / 3 != here / 3 && goes_y_first[9 * here + to.value]);
      const int adaptive = has_escape ? 0b10 : 0;
      return on_mesh(3, input, to, (by_y ? 0 : 1) | adaptive, (by_y ? 1 : 0) | adaptive);
    };
    const Routes routes{mesh, {Routing::kCustom, {outputs, has_escape}, false, true}};
    const auto& cycle = routes.tables()->dependency_cycle();
    ASSERT_EQ(!cycle.empty(), TableAudit{routes}.can_deadlock()) << "seed " << seed;
    expect_closed(mesh, cycle);
    outcomes.emplace(has_escape, cycle.empty());
  }
  EXPECT_THAT(outcomes, SizeIs(4));
}

}  // namespace
}  // namespace weft::topology_test

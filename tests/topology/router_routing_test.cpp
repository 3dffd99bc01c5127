#include <bit>
#include <numeric>
#include <random>

#include "table_audit.hpp"

namespace weft::topology_test {
namespace {

using enum Routing;
using testing::HasSubstr;
using testing::SizeIs;

void expect_sound(const Topology& topology, Routing routing, bool ordered = false) {
  const int vcs = topology.routers()->vcs;
  SCOPED_TRACE(fmt::format("{}, {}, {} vcs", topology.name(), to_string(routing), vcs));
  const TableAudit audit{Routes{topology, RouterRouting{.routing = routing, .ordered = ordered}}};
  EXPECT_FALSE(audit.can_deadlock());
  if (ordered) {
    EXPECT_EQ(audit.most_channels_offered, 1);
  } else if (topology.elements() > 1) {
    EXPECT_THAT(audit.vcs_between_routers, SizeIs(vcs));
  }
}

TEST(RouterRouting, EveryAlgorithmDeliversEveryDrawWithoutDeadlockAndUsesEveryChannel) {
  for (const char* spec : {"mesh:4x3", "torus:6x2", "torus:4x3", "mesh:2x3x2", "flatfly:3x3"}) {
    for (const Routing routing : {kFixed, kO1Turn, kValiant, kDuato}) {
      expect_sound(routers(spec, 5), routing);
    }
  }
  for (const char* spec : {"ring:9", "dragonfly:1", "fattree:2x3", "fattree:7", "crossbar:3"}) {
    for (const Routing routing : {kFixed, kRandom, kAdaptive, kValiant, kDuato}) {
      expect_sound(routers(spec), routing);
    }
  }
  for (const char* spec : {"sp2:20", "fattree:3x3", "fly:3x2", "omega:16"}) {
    for (const Routing routing : kRoutings) expect_sound(routers(spec, 1), routing);
  }
  for (const Routing routing : {kWestFirst, kOddEven}) {
    for (const char* spec : {"mesh:6x5", "mesh:2x4"}) expect_sound(routers(spec, 1, 2), routing);
  }
  expect_sound(routers("dragonfly:2", 2), kFixed);
  expect_sound(routers("dragonfly:2", 3), kDuato);
  expect_sound(routers("ring:5", 4, 2), kValiant);
  expect_sound(routers("ring:5", 16), kValiant);
}

TEST(RouterRouting, TreesNeedOneChannelAndNoMoreDrawsThanNodes) {
  for (const int nodes : {2, 3, 5, 17, 33, 49, 65, 81, 129, 257}) {
    for (const char* family : {"sp2", "fattree"}) {
      const Routes routes{routers(fmt::format("{}:{}", family, nodes), 1), kRandom};
      EXPECT_LE(routes.tables()->draws(), nodes);
    }
  }
}

TEST(RouterRouting, OrderedRoutesOfferOneChannelAndStillSpreadDestinations) {
  for (const char* spec : {"mesh:4x4", "torus:5x6", "dragonfly:1", "fattree:2x3", "fly:2x3"}) {
    expect_sound(routers(spec), kFixed, true);
  }
  const Routes mesh{routers("mesh:8x8"), RouterRouting{.ordered = true}};
  std::set<VcMask> used;
  for (int y = 1; y < 8; ++y)
    used.insert(mesh.tables()->by_destination(at(0, 0), 0, NodeId{8 * y})[3]);
  EXPECT_THAT(used, SizeIs(4));
  for (const Routing routing :
       {kRandom, kAdaptive, kO1Turn, kValiant, kWestFirst, kOddEven, kDuato}) {
    EXPECT_THAT(error_from([&] {
                  Routes{routers("mesh:3x3"), {.routing = routing, .ordered = true}};
                }),
                HasSubstr("cannot keep packets in order"));
  }
}

TEST(RouterRouting, RandomAnynetsTakeShortestRoutesWithTheChannelsThatTheErrorAsksFor) {
  int most_needed = 0;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    std::mt19937 random{seed};
    const int size = 6 + static_cast<int>(random() % 14);
    std::set<std::pair<int, int>> cables;
    for (int router = 1; router < size; ++router) {
      cables.emplace(router - 1, router);
      if (random() % 3 == 0) cables.emplace(random() % router, router);
    }
    std::string text = "router 0 node 0\n";
    for (int router = 1; router < size; ++router)
      text += fmt::format("router {0} node {0}\n", router);
    for (const auto& [a, b] : cables) text += fmt::format("router {} router {}\n", a, b);
    const cli::ScratchFolder folder;
    const std::string path = folder.write("net", text);

    const std::string error = error_from([&] { Routes{routers(path, 1), kFixed}; });
    const int needed = error == "no error" ? 1 : std::stoi(error.substr(error.find("needs ") + 6));
    most_needed = std::max(most_needed, needed);
    expect_sound(routers(path, needed), kFixed);
    expect_sound(routers(path, 2 * needed + 1), kFixed);
    expect_sound(routers(path, 2 * needed + 1), kFixed, true);
    expect_sound(routers(path, 2 * needed), kValiant);
    expect_sound(routers(path, needed + 1), kDuato);

    std::vector<std::vector<int>> hops(size, std::vector<int>(size, size));  // Floyd and Warshall's
    for (const auto& [a, b] : cables) hops[a][b] = hops[b][a] = 1;
    for (int via = 0; via < size; ++via) {
      hops[via][via] = 0;
      for (auto& row : hops) {
        for (int to = 0; to < size; ++to) row[to] = std::min(row[to], row[via] + hops[via][to]);
      }
    }
    double total = 0;
    for (const auto& row : hops) total += std::accumulate(row.begin(), row.end(), size);
    EXPECT_NEAR((Routes{routers(path, needed), kFixed}.mean_hops()), total / size / size, 1e-9);
  }
  EXPECT_GT(most_needed, 1);
}

std::string anynet_torus(int side) {
  std::string text;
  for (int r = 0; r < side * side; ++r) {
    text += fmt::format("router {0} node {0} router {1} router {2}\n", r,
                        r / side * side + (r + 1) % side, (r + side) % (side * side));
  }
  return text;
}

// No routing loads the busiest link of a torus with less than an eighth of its side.
TEST(RouterRouting, TorusFromAnAnynetFileNeedsTwoChannelsAndBalancesWithAThird) {
  const cli::ScratchFolder folder;
  const std::string small = folder.write("small", anynet_torus(8));
  EXPECT_LT(worst_load_between_elements(routers(small, 2), kFixed), 1.25);
  const std::string large = folder.write("large", anynet_torus(16));
  EXPECT_LT(worst_load_between_elements(routers(large, 3), kFixed), 2.5);
}

TEST(RouterRouting, LargestDragonflyTakesALocalAGlobalAndALocalLink) {
  const Routes routes{routers("dragonfly:4", 2), kFixed};
  EXPECT_EQ(routes.longest(), 4);
  // Of 264 routers, 7 are in the source's group. The other 256 are a global link away, with a
  // local link at each end seven times in eight.
  EXPECT_NEAR(routes.mean_hops(), 1 + (7 + 256 * (1 + 2 * 7.0 / 8)) / 264, 1e-9);
}

TEST(RouterRouting, TooFewChannelsOrTheWrongNetworkIsRefusedWithWhatIsNeeded) {
  const auto error = [](const char* spec, int vcs, Routing routing) {
    return error_from([&] { Routes{routers(spec, vcs), routing}; });
  };
  EXPECT_THAT(error("mesh:3x3", 1, kO1Turn), HasSubstr("needs at least 2 virtual channels"));
  EXPECT_THAT(error("torus:5x5", 3, kValiant), HasSubstr("needs at least 4 virtual channels"));
  EXPECT_THAT(error("torus:5x5", 2, kDuato), HasSubstr("needs at least 3 virtual channels"));
  EXPECT_THAT(error("dragonfly:1", 1, kFixed), HasSubstr("needs 2 virtual channels"));
  EXPECT_THAT(error("torus:4x4", 4, kOddEven), HasSubstr("needs a mesh of two dimensions"));
  EXPECT_THAT(error("fattree:16", 4, kDimensionOrder), HasSubstr("needs a mesh, torus"));
  EXPECT_THAT(error("fly:2x2", 4, kValiant), HasSubstr("two-way cables"));
  EXPECT_THAT(error("ring:4", 4, kCustom), HasSubstr("needs a function"));
  EXPECT_THAT(error_from([] {
                Routes{Topology::parse("mesh:2x2"), kValiant};
              }),
              HasSubstr("valiant routing needs routers"));
  EXPECT_THAT(error_from([] {
                Routes{routers("ring:4"), kFixed, {LinkId{0}}};
              }),
              HasSubstr("lossless"));
}

TEST(RouterRouting, SaysWhatEachChoiceComesDownTo) {
  const auto means = [](const char* spec, Routing routing) {
    const Routes routes{routers(spec), routing};
    return fmt::format("{} {}", to_string(routes.effective_routing()),
                       to_string(routes.algorithm()));
  };
  EXPECT_EQ(means("torus:5x5", best_routing(routers("torus:5x5"))), "fixed dor");
  EXPECT_EQ(means("mesh:3x3", kRandom), "random o1turn");
  EXPECT_EQ(means("mesh:3x3", kAdaptive), "adaptive duato");
  EXPECT_EQ(means("mesh:8x1", kAdaptive), "fixed dor");
  EXPECT_EQ(means("fattree:16", kRandom), "random shortest-path");
  EXPECT_EQ(means("fattree:16", kAdaptive), "adaptive shortest-path");
  EXPECT_EQ(means("sp2:4", kRandom), "fixed shortest-path");
  EXPECT_EQ(means("fly:2x2", kAdaptive), "fixed destination-tag");
}

TEST(RouterRouting, OffersTheTextbooksPaths) {
  const auto count = [](const char* spec, Routing routing, int from, int to) {
    return Routes{routers(spec), routing}.tables()->paths(NodeId{from}, NodeId{to}).size();
  };
  EXPECT_EQ(count("mesh:4x4", kFixed, 0, 15), 1);
  EXPECT_EQ(count("mesh:4x4", kO1Turn, 0, 15), 2);
  EXPECT_EQ(count("mesh:4x4", kDuato, 15, 0), 20);
  EXPECT_EQ(count("mesh:4x4", kWestFirst, 0, 15), 20);
  EXPECT_EQ(count("mesh:4x4", kWestFirst, 15, 0), 1);
  EXPECT_EQ(count("mesh:4x4", kOddEven, 0, 15), 10);  // y may change in columns 0, 1 and 3
  EXPECT_EQ(count("mesh:4x4", kOddEven, 15, 0), 4);   // and here in columns 2 and 0
  EXPECT_EQ(count("fattree:4x3", kRandom, 0, 63), 16);
  EXPECT_EQ((Routes{routers("ring:300", 2), kFixed}.route(NodeId{0}, NodeId{258})), (Route{2, 1}));
}

TEST(RouterRouting, FixedRoutesOnAFatTreeAreDModK) {
  const Routes tree{routers("fattree:3x3", 1), kFixed};
  for (int to = 9; to < 27; ++to) {
    const auto path = tree.tables()->paths(NodeId{4}, NodeId{to}).at(0);
    EXPECT_EQ(path[0].port.value, 3 + to % 3);
    EXPECT_EQ(path[1].port.value, 3 + to / 3 % 3);
  }
}

TEST(RouterRouting, OnlyPacketsThatPassTheDatelineAreHeldToOneClass) {
  const Routes ring{routers("ring:8"), kFixed};
  const auto outputs = [&](int router, int port, int vc, int to) {
    return ring.tables()->by_destination(at(router, port), vc, NodeId{to});
  };
  EXPECT_EQ(outputs(7, 0, 3, 1), out(1, 0b0011));
  EXPECT_EQ(outputs(0, 2, 1, 1), out(1, 0b1100));
  EXPECT_EQ(outputs(2, 0, 3, 6), out(1, 0b1111));
  EXPECT_EQ(outputs(3, 2, 0, 6), out(1, 0b1111));
  EXPECT_EQ(outputs(3, 2, 2, 6), out(1, 0b1100));
  EXPECT_EQ(outputs(5, 0, 0, 1), out(2, 0b1111));    // half way round, from an odd router
  EXPECT_EQ(outputs(3, 2, 0, 2), OutputChannels{});  // no packet comes this way
}

// Adds one flit to the links that the tables give for each draw.
void add_oblivious_flow(const Routes& routes, NodeId from, NodeId to, std::vector<double>& loads) {
  const RouteTables& tables = *routes.tables();
  for (int draw = 0; draw < tables.draws(); ++draw) {
    LinkEnd end = from;
    for (int vc = 0;;) {
      const LinkId link = routes.topology().link_from(end).value();
      loads[link.value] += 1.0 / tables.draws();
      const auto* input = std::get_if<ElementPort>(&routes.topology().links()[link.value].to);
      if (input == nullptr) break;
      const OutputChannels a = tables.by_destination(*input, vc, to);
      const OutputChannels b = tables.by_draw(*input, vc, draw);
      int port = 0;
      while ((a.at(port) & b.at(port)) == 0) ++port;
      vc = std::bit_width(static_cast<unsigned>(a[port] & b[port])) - 1;
      end = at(input->element.value, port);
    }
  }
}

TEST(RouterLoads, AreExactForObliviousRoutings) {
  std::mt19937 random{1};
  for (const auto& [spec, routing] : {std::pair{"torus:5x6", kFixed},
                                      {"mesh:3x3x2", kO1Turn},
                                      {"mesh:5x3", kValiant},
                                      {"dragonfly:2", kValiant},
                                      {"fattree:20", kRandom},
                                      {"sp2:49", kRandom},
                                      {"sp2:96", kRandom}}) {
    const Routes routes{routers(spec, 5), routing};
    std::vector<int> partner(routes.topology().nodes());
    std::iota(partner.begin(), partner.end(), 0);
    std::ranges::shuffle(partner, random);
    std::vector<double> loads(routes.topology().links().size());
    for (NodeId from; from.value < std::ssize(partner); ++from.value) {
      add_oblivious_flow(routes, from, NodeId{partner[from.value]}, loads);
    }
    const auto traffic = [&](NodeId from, NodeId to) { return partner[from.value] == to.value; };
    EXPECT_NEAR(routes.busiest_link_load(traffic, 16), std::ranges::max(loads), 1e-9) << spec;
  }
}

TEST(RouterLoads, AreTheTextbooksOnAnEightByEightMesh) {
  const auto uniform = [](NodeId, NodeId) { return 1.0 / 64; };
  const auto transpose = [](NodeId a, NodeId b) {
    return b.value == a.value % 8 * 8 + a.value / 8;
  };
  const auto all_to_one = [](NodeId, NodeId to) { return to.value == 9; };
  const Topology mesh = routers("mesh:8x8");
  const Routes dor{mesh, kFixed};
  EXPECT_EQ(dor.longest(), 15);
  EXPECT_NEAR(dor.mean_hops(), 6.25, 1e-9);
  EXPECT_NEAR(dor.busiest_link_load(transpose, 16), 7, 1e-9);
  const Routes valiant{mesh, kValiant};
  EXPECT_EQ(valiant.longest(), 29);
  EXPECT_NEAR(valiant.mean_hops(), 11.5, 1e-9);
  EXPECT_NEAR(valiant.busiest_link_load(transpose, 16), 4, 1e-9);

  // Duato's paths include O1TURN's, so its lower bound must not exceed what those achieve.
  const Routes duato{mesh, kDuato};
  EXPECT_NEAR((Routes{mesh, kO1Turn}.busiest_link_load(transpose, 16)), 3.5, 1e-9);
  EXPECT_LE(duato.busiest_link_load(transpose, 16), 3.5);
  EXPECT_NEAR(duato.busiest_link_load(uniform, 16), 2, 1e-9);
  EXPECT_NEAR(duato.busiest_link_load(all_to_one, 16), 64, 1e-9);
}

TEST(RouterLoads, AllowForTheCreditsOfALongLink) {
  const cli::ScratchFolder folder;
  const std::string path = folder.write("net", "router 0 node 0 router 1 100\nrouter 1 node 1");
  const Routes routes{routers(path, 2), kFixed};
  const auto swap = [](NodeId from, NodeId to) { return from != to; };
  EXPECT_NEAR(routes.busiest_link_load(swap, 16), 200.0 / (2 * 8), 0.2);
}

}  // namespace
}  // namespace weft::topology_test

// Random networks under random traffic. The scoreboard fails a packet that is changed, misdelivered
// or repeated, the watchdog one that is lost or deadlocked, and the test one that is overtaken.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "cli/scratch_folder.hpp"
#include "router/builds.hpp"
#include "weft/tb/testbench.hpp"

namespace weft::router_test {
namespace {

// A ring of routers with random chords and delays, so that each has at most five ports.
std::string random_anynet(Random& random) {
  const int half = 3 + random.below(5);
  std::string text;
  for (int router = 0; router < 2 * half; ++router) {
    text += fmt::format("router {0} node {0} router {1} {2}", router, (router + 1) % (2 * half),
                        1 + random.below(3));
    const bool has_chord = router < half && random.chance(0.5);
    text += has_chord ? fmt::format(" router {}\n", router + half) : "\n";
  }
  return text;
}

Design random_design(Random& random, const cli::ScratchFolder& folder) {
  const auto from = [&](int least, int most) { return least + random.below(most - least + 1); };
  const RouterOptions usual = random.chance(0.5) ? kUsual : kByAge;
  const Design designs[] = {{fmt::format("mesh:{}x{}", from(2, 5), from(2, 5)), usual},
                            {fmt::format("torus:{}x{}", from(3, 5), from(3, 5)), usual},
                            {fmt::format("ring:{}", from(3, 9)), usual, from(1, 3)},
                            {fmt::format("hypercube:{}", 1 << from(1, 4)), usual},
                            {fmt::format("flatfly:{}x{}", from(2, 3), from(2, 3)), usual},
                            {"dragonfly:1", usual},
                            {folder.write("random.anynet", random_anynet(random)), usual},
                            {fmt::format("fattree:2x{}", from(2, 4)), usual},
                            {fmt::format("fly:{}x2", from(2, 4)), usual},
                            {fmt::format("mesh:{}x3", from(3, 4)), kNarrow, from(2, 4)},
                            {fmt::format("torus:3x3x{}", from(2, 4)), kNarrow},
                            {fmt::format("sp2:{}", from(9, 32)), kNarrow},
                            {fmt::format("mesh:{}x1", from(3, 12)), kWormhole}};
  return designs[random.below(std::size(designs))];
}

// Not every routing fits every network, or its channels, or can keep order.
Routes random_routes(const Topology& topology, bool ordered, Random& random) {
  using enum Routing;
  constexpr Routing kRoutings[] = {kFixed,   kRandom,    kAdaptive, kO1Turn,
                                   kValiant, kWestFirst, kOddEven,  kDuato};
  for (int attempt = 0; attempt < 5; ++attempt) {
    try {
      return {topology, RouterRouting{kRoutings[random.below(std::size(kRoutings))], {}, ordered}};
    } catch (const DependencyCycleError&) {
      throw;
    } catch (const InputError&) {
      continue;
    }
  }
  return {topology, RouterRouting{.ordered = ordered}};
}

// Returns how many packets were overtaken by a later one between the same nodes.
int overtaken_in_trial(std::uint64_t seed, bool ordered) {
  Random random{seed};
  const cli::ScratchFolder folder;
  const Topology topology = random_design(random, folder).topology();
  const Routes routes = random_routes(topology, ordered, random);
  SCOPED_TRACE(
      fmt::format("seed {}: {}, {}", seed, topology.name(), to_string(routes.algorithm())));
  Testbench bench{topology, routes, {}, seed};

  int delivered = 0;
  int overtaken = 0;
  std::map<std::pair<NodeId, NodeId>, std::uint64_t> latest;
  bench.on_delivery([&](const Delivery& delivery) {
    std::uint64_t& serial = latest[{delivery.packet.source, delivery.packet.destination}];
    overtaken += delivery.serial < serial;
    serial = std::max(serial, delivery.serial);
    ++delivered;
  });
  const int nodes = topology.nodes();
  const int longest = flit_bytes(topology) * (random.chance(0.3) ? 1 : 12);
  const int shift = random.below(nodes);  // a permutation loads a few links heavily
  const double shifted = random.fraction();
  const int packets = 20 * nodes;
  for (NodeId node; node.value < nodes; ++node.value) {
    bench.set_source_stalls(node, random.chance(0.2) ? 0.5 : 0);
    bench.set_sink_stalls(node, random.chance(0.2) ? 0.7 : 0);
  }
  for (int sent = 0; sent < packets; ++sent) {
    const int source = random.below(nodes);
    const int destination = random.chance(shifted) ? (source + shift) % nodes : random.below(nodes);
    bench.send({{source}, {destination}, 1 + random.below(longest), bench.now()});
    if (sent % nodes == 0) bench.step();
  }
  EXPECT_NO_THROW(bench.drain());
  EXPECT_EQ(delivered, packets);
  return overtaken;
}

// --gtest_shuffle gives other seeds.
std::uint64_t first_seed() {
  return GTEST_FLAG_GET(shuffle) ? 1000ULL * testing::UnitTest::GetInstance()->random_seed() : 0;
}

TEST(RouterProperty, NothingIsLostOrDeadlocked) {
  int overtaken = 0;
  for (int trial = 0; trial < 100; ++trial)
    overtaken += overtaken_in_trial(first_seed() + trial, false);
  EXPECT_GT(overtaken, 0) << "these trials could not show that ordered routes differ";
}

TEST(RouterProperty, OrderedRoutesReorderNothing) {
  for (int trial = 100; trial < 150; ++trial) {
    EXPECT_EQ(overtaken_in_trial(first_seed() + trial, true), 0) << "trial " << trial;
  }
}

}  // namespace
}  // namespace weft::router_test

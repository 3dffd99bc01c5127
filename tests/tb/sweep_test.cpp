#include "weft/tb/sweep.hpp"

#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

using testing::HasSubstr;

SweepSettings settings_for(int bytes, std::vector<double> loads,
                           Traffic traffic = Traffic::kUniform) {
  return {traffic, bytes, std::move(loads), default_warmup(bytes),
          default_measured(bytes, kMaxNodes)};
}

std::vector<SweepPoint> sweep_of(const Topology& topology, const SweepSettings& settings,
                                 const SimOptions& options = {.shadows = false}) {
  return sweep(topology, Routes{topology, best_routing(topology)}, settings, options);
}

Topology board() { return Topology::parse("sp2:16"); }

TEST(Sweep, AcceptedTracksOfferedInBytesAtAnyPacketSize) {
  for (const int bytes : {16, 64}) {
    for (const SweepPoint& point : sweep_of(board(), settings_for(bytes, {0.05, 0.1, 0.2}))) {
      const double packets = point.offered * 16 * 16'000 / bytes;
      EXPECT_NEAR(point.accepted, point.offered, 3 * point.offered / std::sqrt(packets));
      EXPECT_NEAR(point.hops_mean.value(), 2.5, 0.2);
      EXPECT_NEAR(point.payload_accepted, point.accepted * (bytes - 3 - *point.hops_mean) / bytes,
                  1e-9);
      EXPECT_FALSE(point.saturated);
    }
  }
}

TEST(Sweep, LatencyWithoutContentionIsTheFormulaPlusTheSourceQueue) {
  SweepSettings settings = settings_for(16, {0.5}, Traffic::kShift);
  settings.measured = {400'000};
  const SweepPoint point = sweep_of(star(2), settings).front();
  // The half of the packets that follow another with no gap take a cycle more.
  EXPECT_NEAR(point.network_latency_mean.value(), 16 + 3 + 0.5, 0.1);
  // The mean wait of a Geo/D/1 queue.
  const double wait = 0.5 * (16 - 1) / (2 * (1 - 0.5));
  EXPECT_NEAR(point.latency_mean.value(), *point.network_latency_mean + wait,
              2 * point.latency_ci95.value());
  EXPECT_LT(*point.latency_ci95, 1);
}

TEST(Sweep, OverloadEndsAndGivesNoLatency) {
  const SweepPoint point = sweep_of(board(), settings_for(64, {1.0}, Traffic::kHotspot)).front();
  EXPECT_TRUE(point.saturated);
  EXPECT_FALSE(point.latency_mean || point.latency_ci95 || point.latency_p99 ||
               point.network_latency_mean);
  EXPECT_LT(point.accepted, 0.5);
  EXPECT_LT(point.cycles.value, 44'000);
}

// Node 0 is sent 2.5 times the load, in packets of 61 bytes or more: the limit is just under 0.42.
TEST(Sweep, OneOverloadedDestinationIsSaturation) {
  const auto points = sweep_of(board(), settings_for(64, {0.3, 0.42}, Traffic::kHotspot));
  EXPECT_FALSE(points[0].saturated);
  EXPECT_TRUE(points[1].saturated);
}

TEST(Sweep, TheWarmUpLastsUntilTheQueuesHaveFilled) {
  const Topology tree = Topology::parse("fattree:64");
  SweepSettings settings{Traffic::kHotspot, 64, {0.01, 0.5}, {1000}, {2000}};
  settings.extend_warmup = true;
  const auto points = sweep_of(tree, settings);
  EXPECT_EQ(points[0].warmup.value, 1000);
  EXPECT_GT(points[1].warmup.value, 2000);
  EXPECT_LE(points[1].warmup.value, 8000);
}

TEST(Sweep, LongPacketsAreNotMistakenForSaturation) {
  const SweepPoint point = sweep_of(board(), settings_for(255, {0.3})).front();
  EXPECT_FALSE(point.saturated);
  EXPECT_GT(point.latency_mean.value(), 255);
}

// Four nodes share one link each way, where a packet is 32 bytes: they saturate at 33/128 = 0.258.
TEST(Sweep, TheVerdictFallsOnTheRightSideOfAKnownLimit) {
  const Topology dumbbell = parse_anynet(
      "router 0 node 0 node 1 node 2 node 3 router 1\nrouter 1 node 4 node 5 node 6 node 7");
  for (const std::uint64_t seed : {1, 2, 3, 4}) {
    SweepSettings settings = settings_for(33, {0.23, 0.29}, Traffic::kBitComplement);
    settings.seed = seed;
    const auto points = sweep_of(dumbbell, settings);
    EXPECT_FALSE(points[0].saturated) << "seed " << seed;
    EXPECT_TRUE(points[1].saturated) << "seed " << seed;
    EXPECT_LE(points[1].accepted, 33.0 / 128);
    EXPECT_GT(points[1].accepted, 0.25);
  }
}

TEST(Sweep, AFatTreeWithoutItsQueueIsAPlainWormholeNetwork) {
  const Topology tree = Topology::parse("fattree:64");
  const SweepSettings settings{Traffic::kUniform, 64, {1.0}, {2000}, {6000}};
  const SweepPoint point =
      sweep(tree, Routes{tree, Routing::kRandom}, settings, {.queue_bytes = 0, .shadows = false})
          .front();
  EXPECT_GT(point.accepted, 0.37);
  EXPECT_LT(point.accepted, 0.55);
}

TEST(Sweep, OnlyTheSeedChangesAResult) {
  SweepSettings settings{Traffic::kUniform, 16, {0.02, 0.5, 1.0}, {200}, {2000}};
  const auto figures = [&](const SimOptions& options) {
    std::vector<double> all;
    for (const SweepPoint& point : sweep_of(board(), settings, options)) {
      all.insert(all.end(), {point.accepted, point.latency_mean.value_or(0),
                             static_cast<double>(point.cycles.value)});
    }
    return all;
  };
  const std::vector<double> plain = figures({.shadows = false, .skip_idle = false});
  EXPECT_EQ(figures({.threads = 3}), plain);
  settings.seed = 2;
  EXPECT_NE(figures({.shadows = false}), plain);
}

TEST(Sweep, ProgressRisesToOne) {
  std::vector<double> reports;
  sweep(star(), Routes{star(), Routing::kFixed}, {Traffic::kUniform, 16, {0.2, 1.0}, {500}, {2000}},
        {.threads = 2}, [&](double fraction) { reports.push_back(fraction); });
  EXPECT_GT(reports.size(), 10);
  EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
  EXPECT_EQ(reports.back(), 1);
}

TEST(Sweep, ALoadTooLightForAnyPacketGivesNoLatency) {
  const SweepPoint point = sweep_of(star(), settings_for(64, {1e-300})).front();
  EXPECT_EQ(point.packets, 0);
  EXPECT_FALSE(point.saturated || point.latency_mean || point.hops_mean);
}

TEST(Sweep, RefusesBadSettings) {
  const auto refusal = [](const SweepSettings& settings, const SimOptions& options = {}) {
    return topology_test::error_from([&] { sweep_of(star(), settings, options); });
  };
  for (const double load : {0.0, 1.01, std::nan("")}) {
    EXPECT_THAT(refusal(settings_for(64, {load})), HasSubstr("above 0 and at most 1"));
  }
  EXPECT_THAT(refusal(settings_for(7, {0.1})), HasSubstr("8 to 1024"));
  EXPECT_THAT(refusal({Traffic::kUniform, 64, {0.1}, {0}, {0}}), HasSubstr("measured cycle"));
  EXPECT_THAT(refusal(settings_for(64, {0.1, 0.2}), {.wave = "a.fst"}), HasSubstr("one load"));
  EXPECT_THAT(refusal(settings_for(64, {0.1, 0.2}), {.queue_bytes = 3, .threads = 2}),
              HasSubstr("multiple of 8"));
}

}  // namespace
}  // namespace weft::hardware_test

// A point's verdict, and the lengthening of a doubtful one. bench/verdicts scores them at length.
#include "tb/harness.hpp"
#include "weft/tb/sweep.hpp"

namespace weft::hardware_test {
namespace {

SweepSettings lengthening(const std::string& spec, Traffic traffic, int bytes, double load) {
  SweepSettings settings{traffic,
                         bytes,
                         {load},
                         default_warmup(bytes),
                         default_measured(bytes, Topology::parse(spec).nodes())};
  settings.extend_warmup = true;
  settings.extend_measured = true;
  return settings;
}

SweepPoint point_on(const std::string& spec, const SweepSettings& settings) {
  const Topology topology = Topology::parse(spec);
  return sweep(topology, Routes{topology, best_routing(topology)}, settings, {.shadows = false})
      .front();
}

TEST(Stability, ALightLoadIsStableAtOnce) {
  const SweepSettings settings = lengthening("sp2:4", Traffic::kUniform, 64, 0.3);
  const SweepPoint point = point_on("sp2:4", settings);
  EXPECT_EQ(point.verdict, Stability::kStable);
  EXPECT_EQ(point.measured, settings.measured);
  EXPECT_NEAR(point.link_load.value(), 0.3, 1e-12);
}

TEST(Stability, AnInnerLinkJustOverItsLimitIsSaturationThoughNoBacklogShowsIt) {
  SweepSettings settings = lengthening("mesh:8x8", Traffic::kTranspose, 64, 0.16);
  settings.seed = 2;
  const SweepPoint point = point_on("mesh:8x8", settings);
  EXPECT_NEAR(point.link_load.value(), 1.05, 1e-12);
  EXPECT_EQ(point.verdict, Stability::kSaturated);
  EXPECT_TRUE(point.saturated);
  EXPECT_FALSE(point.latency_mean);
  ASSERT_EQ(point.windows.size(), 1);
  EXPECT_FALSE(point.windows[0].fell_behind);
}

TEST(Stability, ALongLinkIsFullAtTheRateThatItsCreditsAllow) {
  const Topology topology = line(99);
  const Routes routes{topology, Routing::kFixed};
  const auto point_at = [&](double load) {
    const SweepSettings settings{Traffic::kShift, 64, {load}, Cycles{5000}, Cycles{100'000}};
    return sweep(topology, routes, settings, {.shadows = false}).front();
  };
  const double most = point_at(1).accepted;
  const SweepPoint over = point_at(1.025 * most);
  EXPECT_NEAR(over.link_load.value(), 1.025, 0.01);
  EXPECT_EQ(over.verdict, Stability::kSaturated);
}

TEST(Stability, AWindowOfFewLatenciesIsNotStableThoughEveryLinkHasRoom) {
  SweepSettings settings = lengthening("crossbar:4", Traffic::kUniform, 64, 0.66);
  settings.measured = Cycles{40'000};
  settings.extend_measured = false;
  settings.seed = 6;
  EXPECT_EQ(point_on("crossbar:4", settings).verdict, Stability::kUndecided);
}

TEST(Stability, AHotSpotJustUnderItsLinksLimitIsNotStable) {
  SweepSettings settings = lengthening("omega:16", Traffic::kHotspot, 64, 0.41);
  settings.seed = 7;
  const SweepPoint point = point_on("omega:16", settings);
  EXPECT_LT(point.link_load.value(), 1);
  EXPECT_NE(point.verdict, Stability::kStable);
  EXPECT_GT(point.measured, settings.measured);
}

TEST(Stability, AFixedWindowThatIsTooShortIsUndecidedAndKeepsItsLatency) {
  SweepSettings settings = lengthening("crossbar:8", Traffic::kUniform, 64, 0.56);
  settings.extend_measured = false;
  for (settings.seed = 1; settings.seed <= 5; ++settings.seed) {
    const SweepPoint point = point_on("crossbar:8", settings);
    EXPECT_EQ(point.verdict, Stability::kUndecided) << "seed " << settings.seed;
    EXPECT_EQ(point.measured, settings.measured);
    EXPECT_FALSE(point.saturated);
    EXPECT_TRUE(point.latency_mean && point.latency_ci95 && point.latency_p99);
  }
}

// Nothing but the source's own queue delays a packet, so theory gives the mean.
TEST(Stability, LengthenedIntervalsCoverTheMeanOfAKnownQueue) {
  constexpr int kSeeds = 20;
  constexpr double kLoad = 0.9;
  constexpr double kWait = kLoad * (16 - 1) / (2 * (1 - kLoad));  // of a Geo/D/1 queue
  SweepSettings settings = lengthening("sp2:2", Traffic::kShift, 16, kLoad);
  settings.measured = {4000};
  int covered = 0;
  for (settings.seed = 1; settings.seed <= kSeeds; ++settings.seed) {
    const SweepPoint point = point_on("sp2:2", settings);
    ASSERT_EQ(point.verdict, Stability::kStable) << "seed " << settings.seed;
    const double wait = point.latency_mean.value() - point.network_latency_mean.value();
    covered += std::abs(wait - kWait) <= point.latency_ci95.value() ? 1 : 0;
  }
  EXPECT_GE(covered, kSeeds - 2);
}

TEST(Stability, EachWindowTriedIsWhatARunOfThatLengthGives) {
  SweepSettings settings = lengthening("sp2:4", Traffic::kUniform, 16, 0.85);
  settings.measured = {4000};
  const SweepPoint lengthened = point_on("sp2:4", settings);
  ASSERT_GT(lengthened.windows.size(), 2);
  settings.extend_measured = false;
  for (const WindowFigures& window : lengthened.windows) {
    settings.measured = window.measured;
    const SweepPoint fixed = point_on("sp2:4", settings);
    EXPECT_EQ(fixed.accepted, window.accepted);
    EXPECT_EQ(fixed.latency_mean, window.latency_mean);
  }
  EXPECT_GT(lengthened.latency_ci95, point_on("sp2:4", settings).latency_ci95);
}

TEST(Stability, ALoadThatGivesFewPacketsIsLengthenedUpToALimit) {
  const SweepPoint light = point_on("sp2:4", lengthening("sp2:4", Traffic::kUniform, 64, 0.005));
  EXPECT_EQ(light.verdict, Stability::kStable);
  EXPECT_GE(light.packets, kFewestPackets);
  const SweepPoint empty = point_on("sp2:4", lengthening("sp2:4", Traffic::kUniform, 64, 1e-6));
  EXPECT_EQ(empty.verdict, Stability::kUndecided);
  EXPECT_EQ(empty.measured, longest_measured(64, 4));
}

}  // namespace
}  // namespace weft::hardware_test

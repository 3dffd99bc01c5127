#include <gtest/gtest.h>

#include <cmath>

#include "weft/tb/latency_statistics.hpp"

namespace weft {
namespace {

Delivery delivery(int created, int latency, int wait = 0) {
  return {{{}, {}, 16, {created}}, {created + wait}, {created + latency}};
}

TEST(LatencyStatistics, GivesMeansAndThePercentileOfKnownData) {
  LatencyStatistics statistics{{0}, {200}};
  for (int n = 0; n < 200; ++n) statistics.add(delivery(n, 200 - n, 1));
  EXPECT_EQ(statistics.packets(), 200);
  EXPECT_EQ(statistics.mean(), 100.5);
  EXPECT_EQ(statistics.network_mean(), 99.5);
  EXPECT_EQ(statistics.p99(), 198);
}

TEST(LatencyStatistics, CountsPacketsByWhenTheyWereCreated) {
  LatencyStatistics statistics{{100}, {50}};
  for (const int created : {99, 100, 149, 150}) statistics.add(delivery(created, created));
  EXPECT_EQ(statistics.packets(), 2);
  EXPECT_EQ(statistics.mean(), 124.5);
}

TEST(LatencyStatistics, TakesItsIntervalFromTheSpreadOfTenSlices) {
  LatencyStatistics rising{{0}, {100}};
  LatencyStatistics level{{0}, {100}};
  for (int n = 0; n < 100; ++n) {
    rising.add(delivery(n, 1 + n / 10));
    level.add(delivery(n, 1 + n % 10));
  }
  constexpr double kVarianceOfOneToTen = 55.0 / 6;
  EXPECT_NEAR(rising.ci95().value(), 2.262 * std::sqrt(kVarianceOfOneToTen / 10), 1e-9);
  EXPECT_EQ(level.ci95(), 0);
}

TEST(LatencyStatistics, CorrelationTellsADriftFromNoise) {
  LatencyStatistics drifting{{0}, {160}};
  LatencyStatistics alternating{{0}, {160}};
  for (int n = 0; n < 160; ++n) {
    drifting.add(delivery(n, n < 80 ? 10 : 30));
    alternating.add(delivery(n, n % 2 == 0 ? 10 : 30));
  }
  EXPECT_DOUBLE_EQ(drifting.correlation(160), 157.0 / 160);
  EXPECT_DOUBLE_EQ(drifting.correlation(40), 37.0 / 40);
  EXPECT_DOUBLE_EQ(alternating.correlation(160), -159.0 / 160);
  EXPECT_EQ(alternating.correlation(40), 0);
}

TEST(LatencyStatistics, GivesNothingThatTheDataCannotSupport) {
  LatencyStatistics statistics{{0}, {100}};
  EXPECT_FALSE(statistics.mean() || statistics.network_mean() || statistics.p99());
  for (int n = 0; n < 40; ++n) statistics.add(delivery(n, 20));
  EXPECT_EQ(statistics.p99(), 20);
  EXPECT_FALSE(statistics.ci95());
}

}  // namespace
}  // namespace weft

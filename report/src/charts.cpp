#include "report/charts.hpp"

#include <algorithm>
#include <map>

namespace weft::report {
namespace {

constexpr std::int64_t kMostPoints = 100;
constexpr const char* kLatencyLabel = "Latency (cycles)";

void add_sweep(Chart& latency, Chart& throughput, SweepCurve sweep, int colour) {
  std::stable_sort(sweep.points.begin(), sweep.points.end(),
                   [](const auto& a, const auto& b) { return a.offered < b.offered; });
  Curve mean{sweep.name + " mean, 95% interval", CurveStyle::kMeasured, colour};
  Curve p99{sweep.name + " p99", CurveStyle::kSecondary, colour};
  Curve no_latency{sweep.name + " saturated", CurveStyle::kSaturated, colour};
  Curve accepted{sweep.name, CurveStyle::kMeasured, colour};
  Curve saturated = no_latency;
  Curve doubtful_mean{sweep.name + " undecided", CurveStyle::kUndecided, colour};
  Curve doubtful_accepted = doubtful_mean;
  for (const SweepPoint& point : sweep.points) {
    mean.points.push_back({point.offered, point.latency_mean, point.latency_ci95});
    p99.points.push_back({point.offered, point.latency_p99});
    accepted.points.push_back({point.offered, point.accepted});
    if (point.saturated) {
      no_latency.points.push_back({point.offered, std::nullopt});
      saturated.points.push_back({point.offered, point.accepted});
    } else if (point.verdict == Stability::kUndecided) {
      doubtful_mean.points.push_back({point.offered, point.latency_mean});
      doubtful_accepted.points.push_back({point.offered, point.accepted});
    }
  }
  latency.curves.push_back(mean);
  latency.curves.push_back(p99);
  throughput.curves.push_back(accepted);
  if (!doubtful_mean.points.empty()) {
    latency.curves.push_back(doubtful_mean);
    throughput.curves.push_back(doubtful_accepted);
  }
  if (saturated.points.empty()) return;
  latency.curves.push_back(no_latency);
  throughput.curves.push_back(saturated);
}

Chart latency_over_time(const std::vector<Delivery>& deliveries) {
  struct Period {
    double packets = 0;
    double created_sum = 0;
    double latency_sum = 0;
    double worst = 0;
  };
  const auto [first, last] = std::minmax_element(
      deliveries.begin(), deliveries.end(),
      [](const auto& a, const auto& b) { return a.packet.created < b.packet.created; });
  const std::int64_t width = (last->packet.created - first->packet.created).value / kMostPoints + 1;

  std::map<std::int64_t, Period> periods;
  for (const Delivery& delivery : deliveries) {
    Period& period = periods[(delivery.packet.created - first->packet.created).value / width];
    const auto latency = static_cast<double>(delivery.latency().value);
    period.packets += 1;
    period.created_sum += static_cast<double>(delivery.packet.created.value);
    period.latency_sum += latency;
    period.worst = std::max(period.worst, latency);
  }

  Curve mean{"mean", CurveStyle::kMeasured};
  Curve worst{"worst", CurveStyle::kSecondary};
  for (const auto& [index, period] : periods) {
    const double created = period.created_sum / period.packets;
    mean.points.push_back({created, period.latency_sum / period.packets});
    worst.points.push_back({created, period.worst});
  }
  return {"Latency over time", "Created (cycle)", kLatencyLabel, {mean, worst}};
}

Curve percentiles(Curve curve, const std::vector<Delivery>& deliveries,
                  Cycles (Delivery::*measure)() const) {
  std::vector<std::int64_t> sorted;
  sorted.reserve(deliveries.size());
  for (const Delivery& delivery : deliveries) sorted.push_back((delivery.*measure)().value);
  std::sort(sorted.begin(), sorted.end());
  const auto packets = static_cast<std::int64_t>(sorted.size());
  const std::int64_t steps = std::min(packets, kMostPoints);
  for (std::int64_t step = 1; step <= steps; ++step) {
    const std::int64_t rank = (step * packets + steps - 1) / steps;
    curve.points.push_back({100.0 * step / steps, static_cast<double>(sorted[rank - 1])});
  }
  return curve;
}

}  // namespace

std::vector<Chart> sweep_charts(const std::vector<SweepCurve>& curves, const std::string& units) {
  const std::string load = " load (" + units + " per node per cycle)";
  Chart latency{"Latency against load", "Offered" + load, kLatencyLabel};
  Chart throughput{"Accepted against offered", "Offered" + load, "Accepted" + load};
  double highest = 0;
  int colour = 0;
  for (const SweepCurve& curve : curves) {
    add_sweep(latency, throughput, curve, colour++);
    for (const SweepPoint& point : curve.points) highest = std::max(highest, point.offered);
  }
  throughput.curves.push_back(
      {"all accepted", CurveStyle::kReference, 0, {{0, 0.0}, {highest, highest}}});
  return {latency, throughput};
}

std::vector<Chart> replay_charts(const std::vector<Delivery>& deliveries) {
  if (deliveries.empty()) return {};
  const Curve total =
      percentiles({"latency", CurveStyle::kMeasured}, deliveries, &Delivery::latency);
  const Curve network = percentiles({"network latency", CurveStyle::kSecondary, 1}, deliveries,
                                    &Delivery::network_latency);
  return {latency_over_time(deliveries),
          {"Latency distribution", "Percentile of packets", kLatencyLabel, {total, network}}};
}

}  // namespace weft::report

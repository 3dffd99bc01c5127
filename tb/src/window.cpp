#include "window.hpp"

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

// Noise can hide a slow drift when the slices are fine, so coarse slices are tested too.
constexpr int kFineSlices = LatencyStatistics::kSlices;
constexpr int kCoarseSlices = 40;

// Head-of-line blocking can fill queues although no link is near its limit. Then only the latency
// shows how long their memory is.
constexpr double kFewestLatencies = 40;

struct Steadiness {
  double relaxations;  // the fewest relaxation times that the window must span
  double fine_correlation;
  double coarse_correlation;
};

// These were chosen on models of queues. bench/verdicts scores them on the RTL.
constexpr Steadiness kForPlainInterval{100, 0.45, 0.4};
constexpr Steadiness kForWidenedInterval{40, 0.8, 0.5};

Steadiness needed_steadiness(bool is_lengthened) {
  return is_lengthened ? kForWidenedInterval : kForPlainInterval;
}

// The factor by which lag-1 autocorrelation raises the standard error of a mean. It also offsets a
// selection bias: a run is likeliest to look steady when its queues happened to stay short.
double widening(double correlation) {
  return correlation > 0 ? std::sqrt((1 + correlation) / (1 - correlation)) : 1;
}

}  // namespace

Window::Window(Cycles start, Cycles length, bool is_lengthened)
    : start_{start}, length_{length}, is_lengthened_{is_lengthened}, latencies_{start, length} {}

std::optional<int> Window::half_of(Cycles time) const {
  if (time < start_ || time >= end()) return std::nullopt;
  return (time - start_).value < length_.value / 2 ? 0 : 1;
}

void Window::add(const Delivery& delivery) {
  latencies_.add(delivery);
  const auto half = half_of(delivery.delivered);
  if (!half) return;
  ++delivered_[*half];
  const std::size_t source = delivery.packet.source.value;
  if (source >= delivered_from_.size()) delivered_from_.resize(source + 1);
  ++delivered_from_[source];
  payload_bytes_ += delivery.payload_bytes();
  hops_ += delivery.hops;
}

void Window::count_created(std::vector<Arrivals> sources) {
  for (Arrivals& arrivals : sources) {
    for (; arrivals.front().created < end(); arrivals.pop()) {
      if (const auto half = half_of(arrivals.front().created)) ++created_[*half];
    }
  }
}

bool Window::backlog_grows(double margins) const {
  const double margin = margins * backlog_margin(static_cast<double>(created()));
  const auto first_half = static_cast<double>(created_[0] - delivered_[0]);
  const auto second_half = static_cast<double>(created_[1] - delivered_[1]);
  return first_half + second_half > margin && std::min(first_half, second_half) > margin / 4;
}

SweepPoint Window::figures(const Topology& topology, int packet_flits, bool with_latency) const {
  const double capacity = topology.nodes() * static_cast<double>(length_.value);
  const auto delivered = static_cast<double>(delivered_[0] + delivered_[1]);
  SweepPoint point;
  point.warmup = start_;
  point.measured = length_;
  point.accepted = delivered * packet_flits / capacity;
  point.payload_accepted = static_cast<double>(payload_bytes_) / flit_bytes(topology) / capacity;
  std::vector<std::int64_t> of_sources = delivered_from_;
  of_sources.resize(topology.nodes());
  const auto [least, most] = std::ranges::minmax(of_sources);
  point.accepted_min =
      static_cast<double>(least * packet_flits) / static_cast<double>(length_.value);
  point.accepted_max =
      static_cast<double>(most * packet_flits) / static_cast<double>(length_.value);
  point.packets = latencies_.packets();
  if (delivered > 0) point.hops_mean = static_cast<double>(hops_) / delivered;
  if (!with_latency) return point;

  point.latency_mean = latencies_.mean();
  point.latency_ci95 = latencies_.ci95();
  point.latency_p99 = latencies_.p99();
  point.network_latency_mean = latencies_.network_mean();
  if (is_lengthened_ && point.latency_ci95) {
    *point.latency_ci95 *= widening(latencies_.correlation(kFineSlices));
  }
  return point;
}

bool Window::outlasts(double relaxation) const {
  return static_cast<double>(length_.value) >=
         needed_steadiness(is_lengthened_).relaxations * relaxation;
}

bool Window::is_steady(double relaxation) const {
  const Steadiness needed = needed_steadiness(is_lengthened_);
  return latencies_.packets() >= kFewestPackets && outlasts(relaxation) &&
         static_cast<double>(length_.value) >= kFewestLatencies * latencies_.mean().value_or(0) &&
         latencies_.correlation(kFineSlices) <= needed.fine_correlation &&
         latencies_.correlation(kCoarseSlices) <= needed.coarse_correlation;
}

}  // namespace weft

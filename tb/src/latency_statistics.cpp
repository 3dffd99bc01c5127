#include "weft/tb/latency_statistics.hpp"

#include <cmath>

namespace weft {

void LatencyStatistics::add(const Delivery& delivery) {
  const Cycles offset = delivery.packet.created - start_;
  if (offset.value < 0 || offset >= length_) return;
  const std::int64_t latency = delivery.latency().value;
  Batch& batch = batches_[offset.value * kBatches / length_.value];
  ++batch.packets;
  batch.latency += latency;
  ++packets_;
  latency_ += latency;
  network_latency_ += delivery.network_latency().value;
  ++histogram_[latency];
}

std::optional<double> LatencyStatistics::per_packet(std::int64_t total) const {
  if (packets_ == 0) return std::nullopt;
  return static_cast<double>(total) / static_cast<double>(packets_);
}

std::optional<double> LatencyStatistics::mean() const { return per_packet(latency_); }

std::optional<double> LatencyStatistics::network_mean() const {
  return per_packet(network_latency_);
}

std::optional<double> LatencyStatistics::p99() const {
  std::int64_t seen = 0;
  for (const auto& [latency, count] : histogram_) {
    seen += count;
    if (100 * seen >= 99 * packets_) return static_cast<double>(latency);
  }
  return std::nullopt;
}

std::optional<double> LatencyStatistics::ci95() const {
  static_assert(kBatches == 10);
  constexpr double kStudentT = 2.262;  // two-sided 95%, nine degrees of freedom

  // The mean is a ratio of sums, since batches differ in size.
  const double overall = mean().value_or(0);
  double squares = 0;
  int filled = 0;
  for (const Batch& batch : batches_) {
    const double excess =
        static_cast<double>(batch.latency) - overall * static_cast<double>(batch.packets);
    squares += excess * excess;
    filled += batch.packets > 0 ? 1 : 0;
  }
  if (2 * filled < kBatches) return std::nullopt;
  return kStudentT * std::sqrt(squares * kBatches / (kBatches - 1)) / static_cast<double>(packets_);
}

}  // namespace weft

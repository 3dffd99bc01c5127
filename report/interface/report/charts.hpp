// The charts of the HTML reports.
#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"
#include "weft/tb/packet.hpp"
#include "weft/tb/sweep.hpp"

namespace weft::report {

inline constexpr std::size_t kMaxSweepCurves = 8;  // report.js has this many colours

struct SweepCurve {
  std::string name;
  std::vector<SweepPoint> points;
};

// Latency against load, and accepted against offered, with the curves overlaid. Loads count
// `units`: bytes, or flits.
std::vector<Chart> sweep_charts(const std::vector<SweepCurve>& curves,
                                const std::string& units = "bytes");

// Latency over time, and its distribution. Their size does not grow with the trace.
std::vector<Chart> replay_charts(const std::vector<Delivery>& deliveries);

}  // namespace weft::report

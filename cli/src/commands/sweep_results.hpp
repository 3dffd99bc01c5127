// What a sweep reports, for one topology or several.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "input/records.hpp"
#include "shared/common_flags.hpp"
#include "shared/reporting.hpp"
#include "weft/tb/sweep.hpp"

namespace weft::cli {

// One topology's part of a sweep. The runs of a sweep may differ in their lengths alone.
struct SweepRun {
  RoutedTopology network;
  SweepSettings settings;
  std::vector<SweepPoint> points = {};
};

SweepRecord sweep_record(const std::vector<SweepRun>& runs, const SimOptions& options);
Results sweep_results(const SweepRecord& sweep);

// Each of the routers' flags, with its value as text. Empty if the sweep has no routers.
std::vector<std::pair<std::string, std::string>> router_flag_values(const SweepRecord& sweep);

// The notice that explains why a point is undecided. Empty for any other point.
std::optional<std::string> undecided_notice(const std::string& topology, const SweepPoint& point);

}  // namespace weft::cli

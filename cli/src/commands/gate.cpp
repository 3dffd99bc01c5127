#include "commands/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "commands/common.hpp"
#include "input/loads.hpp"
#include "input/stored_result.hpp"
#include "input/text.hpp"
#include "output/terminal.hpp"

namespace weft::cli {
namespace {

double chosen_tolerance(const Arguments& arguments) {
  if (arguments.has("--tolerance") && !arguments.has("--baseline")) {
    throw InputError{"--tolerance needs --baseline"};
  }
  const std::string text = arguments.value("--tolerance").value_or("0.02");
  const auto tolerance = parse_real(text);
  if (!tolerance || *tolerance < 0) {
    throw InputError{fmt::format(
        "--tolerance must be a fraction from 0 up, such as 0.02 for 2%, not {}", in_quotes(text))};
  }
  if (*tolerance >= 1) {
    notice(fmt::format("--tolerance is a fraction: {:g} allows {:g}%, and any loss of throughput",
                       *tolerance, 100 * *tolerance));
  }
  return *tolerance;
}

const NetworkRecord* find_network(const SweepRecord& sweep, const std::string& topology) {
  const auto plain = [](const std::filesystem::path& name) { return name.lexically_normal(); };
  for (const NetworkRecord& network : sweep.networks) {
    if (network.topology == topology) return &network;
  }
  for (const NetworkRecord& network : sweep.networks) {
    if (plain(network.topology) == plain(topology)) return &network;
  }
  return nullptr;
}

// A point at which nothing arrived has no figure that could worsen, so it counts as absent.
const SweepPoint* find_point(const SweepRecord& sweep, const std::string& topology, double load) {
  const NetworkRecord* network = find_network(sweep, topology);
  if (network == nullptr) return nullptr;
  for (const SweepPoint& point : network->points) {
    const bool has_figures = point.accepted > 0 || point.latency_mean;
    if (has_figures && round_load(point.offered) == round_load(load)) return &point;
  }
  return nullptr;
}

template <typename Setting>
void require_same(std::string_view what, const Setting& old, const Setting& now) {
  if (old == now) return;
  throw InputError{
      fmt::format("{} is {} there and {} here, so the figures cannot be compared", what, old, now)};
}

template <typename Setting>
void notice_change(std::string_view what, const Setting& old, const Setting& now) {
  if (old != now) notice(fmt::format("{} is {} in the baseline and {} here", what, old, now));
}

// The work must be the same. The design and the sampling are what people vary on purpose.
void compare_settings(const SweepRecord& baseline, const SweepRecord& planned) {
  require_same("--traffic", baseline.traffic, planned.traffic);
  require_same("--packet-bytes", baseline.packet_bytes, planned.packet_bytes);
  if (planned.traffic == to_string(Traffic::kRandomPermutation)) {
    require_same("--seed, which draws the permutation,", baseline.seed, planned.seed);
  }
  notice_change("--seed", baseline.seed, planned.seed);
  notice_change("--warmup", baseline.warmup.value, planned.warmup.value);
  for (const NetworkRecord& now : planned.networks) {
    const NetworkRecord* old = find_network(baseline, now.topology);
    if (old == nullptr) continue;
    const std::string on = " on " + now.topology;
    require_same("the number of nodes" + on, old->nodes, now.nodes);
    notice_change("--routing" + on, old->routing, now.routing);
    notice_change("--queue-bytes" + on, old->queue_bytes.value_or(0), now.queue_bytes.value_or(0));
    notice_change("--cycles" + on, old->measured.value, now.measured.value);
  }
}

std::string name_points(const std::string& topology, const std::vector<double>& loads) {
  return fmt::format("{} at load {}", topology, fmt::join(loads, ", "));
}

void compare_coverage(const SweepRecord& baseline, const SweepRecord& planned) {
  bool any_shared = false;
  std::vector<std::string> added;
  for (const NetworkRecord& network : planned.networks) {
    std::vector<double> loads = planned.loads;
    any_shared |= std::erase_if(loads, [&](double load) {
                    return find_point(baseline, network.topology, load) != nullptr;
                  }) > 0;
    if (!loads.empty()) added.push_back(name_points(network.topology, loads));
  }
  std::vector<std::string> dropped;
  for (const NetworkRecord& network : baseline.networks) {
    const bool is_swept = find_network(planned, network.topology) != nullptr;
    std::vector<double> loads;
    for (const SweepPoint& point : network.points) {
      if (is_swept &&
          std::ranges::count(planned.loads, round_load(point.offered), round_load) > 0) {
        continue;
      }
      loads.push_back(point.offered);
    }
    if (!loads.empty()) dropped.push_back(name_points(network.topology, loads));
  }
  if (!any_shared) {
    throw InputError{fmt::format("nothing to compare: it has no figures for {}{}{}",
                                 fmt::join(added, "; "), dropped.empty() ? "" : ". It has ",
                                 fmt::join(dropped, "; "))};
  }
  for (const std::string& points : added) notice("not compared, not in the baseline: " + points);
  for (const std::string& points : dropped) notice("not compared, not in this sweep: " + points);
}

std::vector<std::string> worsenings(const SweepPoint& old, const SweepPoint& now,
                                    double tolerance) {
  std::vector<std::string> found;
  const auto add = [&](std::string_view figure, double from, double to) {
    found.push_back(
        fmt::format("{} {:.5g} -> {:.5g} ({:+.2f}%)", figure, from, to, 100 * (to / from - 1)));
  };
  if (now.saturated && !old.saturated) {
    found.emplace_back("became saturated");
  } else if (old.latency_mean && !now.latency_mean) {
    found.emplace_back("no longer has a latency");
  } else if (old.latency_mean && *now.latency_mean > *old.latency_mean * (1 + tolerance)) {
    add("latency_mean", *old.latency_mean, *now.latency_mean);
  }
  if (now.accepted < old.accepted * (1 - tolerance)) {
    add("accepted", old.accepted, now.accepted);
  } else if (now.payload_accepted < old.payload_accepted * (1 - tolerance)) {
    add("payload_accepted", old.payload_accepted, now.payload_accepted);
  }
  return found;
}

}  // namespace

std::vector<Flag> with_gate_flags(std::vector<Flag> own) {
  own.push_back({"--baseline", "OLD.json", "Exit with 1 if a point is worse than in this sweep"});
  own.push_back({"--tolerance", "T", "The fraction by which a point may be worse [0.02]"});
  return own;
}

Gate::Gate(const Arguments& arguments, const SweepRecord& planned)
    : path_{arguments.value("--baseline").value_or("")}, tolerance_{chosen_tolerance(arguments)} {
  if (path_.empty()) return;
  const SweepRecord baseline = blaming("--baseline", [&] { return read_baseline(path_); });
  blaming("--baseline: " + path_, [&] {
    compare_settings(baseline, planned);
    compare_coverage(baseline, planned);
  });
  baseline_ = baseline;
}

void Gate::judge(const SweepRecord& measured) const {
  if (!baseline_) return;
  int compared = 0;
  std::vector<std::string> worse;
  for (const NetworkRecord& network : measured.networks) {
    for (const SweepPoint& now : network.points) {
      const SweepPoint* old = find_point(*baseline_, network.topology, now.offered);
      if (old == nullptr) continue;
      ++compared;
      const std::vector<std::string> found = worsenings(*old, now, tolerance_);
      if (found.empty()) continue;
      worse.push_back(fmt::format("\n  {}: {}", name_points(network.topology, {now.offered}),
                                  fmt::join(found, "; ")));
    }
  }
  const std::string verdict =
      fmt::format("{} of {} points compared are over {:g}% worse than in {}", worse.size(),
                  compared, 100 * tolerance_, path_);
  if (!worse.empty()) throw Regression{fmt::format("{}:{}", verdict, fmt::join(worse, ""))};
  announce(verdict);
}

}  // namespace weft::cli

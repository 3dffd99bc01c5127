#include "input/stored_result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "input/json_document.hpp"
#include "input/loads.hpp"
#include "report/charts.hpp"
#include "shared/reporting.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

std::int64_t long_count(const JsonPlace& place) {
  return static_cast<std::int64_t>(place.whole(0, std::numeric_limits<std::int64_t>::max()));
}

std::uint64_t stored_seed(const JsonPlace& settings, const std::string& key = "seed") {
  return settings[key].whole(0, std::numeric_limits<std::uint64_t>::max());
}

// Optional, since people remove it to keep a stored result from changing with every run.
double stored_cpu_seconds(const JsonPlace& place) {
  return place.has("cpu_seconds") ? place["cpu_seconds"].real() : 0;
}

std::string stored_command(const JsonPlace& root) {
  if (!root.has("format")) root.refuse("is not a result of Weft's: it has no format");
  if (const int format = root["format"].count(); format != kOutputFormat) {
    root.refuse(
        fmt::format("has format {}, and this version of Weft reads {}", format, kOutputFormat));
  }
  return root["command"].text();
}

Cycles phase_length(const JsonPlace& place, std::uint64_t least) {
  return {static_cast<std::int64_t>(place.whole(least, kMaxPhaseCycles.value))};
}

// A release without verdicts could not tell a stable point from one just past saturation.
Stability stored_stability(const JsonPlace& row) {
  if (row["saturated"].boolean()) return Stability::kSaturated;
  const std::string name = row.has("verdict") ? row["verdict"].text() : "undecided";
  if (name == "stable") return Stability::kStable;
  if (name == "undecided") return Stability::kUndecided;
  row["verdict"].refuse("must be stable or undecided, since the point is not saturated");
}

// `point` holds the sweep's own lengths, for a row that does not give any.
SweepPoint compared_figures(const JsonPlace& row, SweepPoint point) {
  point.offered = row["offered"].real();
  point.accepted = row["accepted"].real();
  point.payload_accepted = row["payload_accepted"].real();
  point.saturated = row["saturated"].boolean();
  point.latency_mean = row["latency_mean"].real_or_null();
  if (row.has("warmup")) point.warmup = phase_length(row["warmup"], 0);
  if (row.has("measured")) point.measured = phase_length(row["measured"], 1);
  if (row.has("link_load")) point.link_load = row["link_load"].real_or_null();
  return point;
}

SweepPoint all_figures(const JsonPlace& row, SweepPoint lengths) {
  SweepPoint point = compared_figures(row, std::move(lengths));
  point.verdict = stored_stability(row);
  point.latency_ci95 = row["latency_ci95"].real_or_null();
  point.latency_p99 = row["latency_p99"].real_or_null();
  point.network_latency_mean = row["network_latency_mean"].real_or_null();
  point.hops_mean = row["hops_mean"].real_or_null();
  if (row.has("accepted_min")) point.accepted_min = row["accepted_min"].real_or_null();
  if (row.has("accepted_max")) point.accepted_max = row["accepted_max"].real_or_null();
  point.packets = long_count(row["packets"]);
  point.cycles = {long_count(row["cycles"])};
  point.cpu_seconds = stored_cpu_seconds(row);
  return point;
}

std::optional<std::string> stored_algorithm(const JsonPlace& settings) {
  if (!settings.has("algorithm") || settings["algorithm"].is_null()) return std::nullopt;
  return settings["algorithm"].text();
}

NetworkRecord stored_network(const JsonPlace& settings, const JsonPlace& summary) {
  const JsonPlace queue = settings["queue_bytes"];
  const std::string topology = settings["topology"].text();
  return {topology,
          settings["routing"].text(),
          phase_length(settings["cycles"], 1),
          queue.is_null() ? std::nullopt : std::optional{queue.count()},
          summary["nodes"].count(),
          summary["elements"].count(),
          {},
          stored_algorithm(settings),
          settings.has("switch") ? settings["switch"].text() : switch_without_routers(topology)};
}

RouterOptions stored_routers(const JsonPlace& settings) {
  RouterOptions routers{
      .vcs = settings["vcs"].count(),
      .depth = settings["depth"].count(),
      .flit_bytes = static_cast<int>(settings["flit_bytes"].whole(1, kMaxFlitBytes)),
      .concentration = settings["concentration"].count()};
  const std::string arbiter = settings["arbiter"].text();
  try {
    routers.arbiter = parse_arbiter(arbiter);
  } catch (const InputError&) {
    settings["arbiter"].refuse("must be round-robin, age or age-from-injection");
  }
  return routers;
}

SweepRecord stored_sweep(const JsonPlace& root,
                         SweepPoint (*point_of)(const JsonPlace&, SweepPoint)) {
  const JsonPlace settings = root["settings"];
  SweepRecord sweep{settings["traffic"].text(),
                    settings["packet_bytes"].count(),
                    {},
                    phase_length(settings["warmup"], 0),
                    stored_seed(settings)};
  if (settings.has("perm_seed")) sweep.perm_seed = stored_seed(settings, "perm_seed");
  for (const JsonPlace& load : settings["loads"].list(1, kMaxLoads)) {
    sweep.loads.push_back(load.real());
  }
  const bool several = root.has("topologies");
  if (several) {
    for (const JsonPlace& row : root["topologies"].list(1, kMaxSweepCurves)) {
      sweep.networks.push_back(stored_network(row, row));
    }
  } else {
    sweep.networks.push_back(stored_network(settings, root));
  }
  if (sweep.networks.front().switch_kind == "router") {
    sweep.routers = stored_routers(settings);
    sweep.ordered = settings["ordered"].boolean();
  }
  for (const JsonPlace& row : root["points"].list(0, kMaxLoads * kMaxSweepCurves)) {
    auto network = sweep.networks.begin();
    if (several) {
      network = std::ranges::find(sweep.networks, row["topology"].text(), &NetworkRecord::topology);
      if (network == sweep.networks.end()) row["topology"].refuse("is not among the topologies");
    }
    SweepPoint lengths;
    lengths.warmup = sweep.warmup;
    lengths.measured = network->measured;
    network->points.push_back(point_of(row, lengths));
  }
  return sweep;
}

SweepRecord stored_sweep_shard(const JsonPlace& root) {
  SweepRecord sweep = stored_sweep(root, all_figures);
  std::vector<SweepPoint*> points;
  for (NetworkRecord& network : sweep.networks) {
    for (SweepPoint& point : network.points) points.push_back(&point);
  }
  if (!root.has("shard_windows")) return sweep;
  for (const JsonPlace& row : root["shard_windows"].list(0, kMaxJsonValues)) {
    // A bad index is skipped here, because the merge reports a shard that has lost a point.
    const auto index = static_cast<std::size_t>(row["point"].count());
    if (index >= points.size()) continue;
    points[index]->windows.push_back({phase_length(row["measured"], 1), row["accepted"].real(),
                                      row["payload_accepted"].real(), row["fell_behind"].boolean(),
                                      row["latency_mean"].real_or_null()});
  }
  return sweep;
}

std::vector<std::string> stored_notices(const JsonPlace& root) {
  std::vector<std::string> notices;
  if (!root.has("notices")) return notices;
  for (const JsonPlace& notice : root["notices"].list(0, kMaxJsonValues)) {
    notices.push_back(notice.text());
  }
  return notices;
}

Verdict stored_verdict(const JsonPlace& place) {
  const std::string name = place.text();
  if (name == "masked") return Verdict::kMasked;
  if (name == "detected") return Verdict::kDetected;
  if (name == "silent") return Verdict::kSilent;
  place.refuse("must be masked, detected or silent");
}

// Reads a count that release 0.2.0 did not write, and so may be absent.
std::optional<int> later_count(const JsonPlace& row, const std::string& key) {
  if (!row.has(key) || row[key].is_null()) return std::nullopt;
  return row[key].count();
}

Trial stored_trial(const JsonPlace& row) {
  return {.number = row["trial"].count(),
          .fault = row["fault"].text(),
          .fault_time = {long_count(row["fault_cycle"])},
          .verdict = stored_verdict(row["verdict"]),
          .diagnosis = row["diagnosis"].text(),
          .located = row["located"].boolean(),
          .removed = row["removed"].boolean(),
          .permanent = row["permanent"].boolean(),
          .hang = row["hang"].text(),
          .counts = {row["messages"].count(), row["lost"].count(), row["duplicated"].count(),
                     row["corrupted"].count(), row["reordered"].count()},
          .connected_pairs = row["connected_pairs"].count(),
          .reported = row["reported"].count(),
          .recovery = {long_count(row["recovery_cycles"])},
          .cycles = {long_count(row["cycles"])},
          .sound_parts_removed = later_count(row, "sound_parts_removed"),
          .overlapped = later_count(row, "overlapped").value_or(0)};
}

CampaignRecord stored_campaign(const JsonPlace& root) {
  const JsonPlace settings = root["settings"];
  CampaignRecord campaign{
      settings["topology"].text(), stored_seed(settings), {long_count(settings["traffic_cycles"])},
      settings["campaign"].text(), root["nodes"].count(), root["elements"].count(),
      stored_cpu_seconds(root)};
  campaign.algorithm = stored_algorithm(settings);
  for (const JsonPlace& row : root["runs"].list(0, kMaxShardTrials)) {
    campaign.trials.push_back(stored_trial(row));
  }
  return campaign;
}

Arguments stored_arguments(const JsonPlace& list) {
  constexpr std::size_t kMostArguments = 1000;
  Arguments arguments;
  for (const JsonPlace& row : list.list(0, kMostArguments)) {
    const JsonPlace flag = row["flag"];
    (flag.is_null() ? arguments.operands : arguments.flags[flag.text()])
        .push_back(row["value"].text());
  }
  return arguments;
}

}  // namespace

SweepRecord read_baseline(const std::string& path) {
  const nlohmann::json document = read_json_file(path, kMaxBaselineMebibytes);
  const JsonPlace root{document, path};
  if (const std::string command = stored_command(root); command != "sweep") {
    root.refuse(fmt::format("is a result of {}, not of a sweep", in_quotes("weft " + command)));
  }
  if (root["settings"].has("board")) root.refuse("is a board's sweep, which measures differently");
  if (root.has("shard")) root.refuse("is one shard of a sweep; join them with weft merge first");
  return stored_sweep(root, compared_figures);
}

StoredShard read_shard(const std::string& path) {
  const nlohmann::json document = read_json_file(path, kMaxShardMebibytes);
  const JsonPlace root{document, path};
  const std::string command = stored_command(root);
  if (command != "sweep" && command != "faults") {
    root.refuse(fmt::format("is a result of {}; only sweeps and fault campaigns have shards",
                            in_quotes("weft " + command)));
  }
  if (!root.has("shard")) root.refuse("is a whole result, not a shard made with --shard I/N");
  const auto count = static_cast<int>(root["shard_count"].whole(1, kMaxShards));
  const ShardMark mark{{static_cast<int>(root["shard"].whole(1, count)), count},
                       static_cast<int>(root["shard_total"].whole(1, kMaxTrials)),
                       root["shard_origin"].text()};
  if (command == "sweep") return {path, mark, stored_sweep_shard(root), {}, stored_notices(root)};
  return {path, mark, stored_campaign(root), stored_arguments(root["shard_arguments"]),
          stored_notices(root)};
}

}  // namespace weft::cli

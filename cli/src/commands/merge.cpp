// weft merge: joins the shards of a sweep or a fault campaign into the unsplit run's result, or
// reports the trials in a campaign's journals.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "commands/commands.hpp"
#include "commands/faults.hpp"
#include "commands/faults_results.hpp"
#include "commands/gate.hpp"
#include "commands/merge_journals.hpp"
#include "commands/shard.hpp"
#include "commands/sweep.hpp"
#include "input/journal.hpp"
#include "input/stored_result.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"
#include "shared/reporting.hpp"

namespace weft::cli {
namespace {

// What the shards of one run have in common, by name.
using RunTraits = std::vector<std::pair<std::string, std::string>>;

RunTraits traits_of(const SweepRecord& sweep) {
  const auto each = [&](auto of) {
    std::vector<std::string> values;
    values.reserve(sweep.networks.size());
    for (const NetworkRecord& network : sweep.networks) {
      values.push_back(fmt::to_string(std::invoke(of, network)));
    }
    return fmt::to_string(fmt::join(values, ", "));
  };
  RunTraits traits{{"the command", "sweep"},
                   {"--topology", each(&NetworkRecord::topology)},
                   {"the number of topologies", fmt::to_string(sweep.networks.size())},
                   {"--switch", each(&NetworkRecord::switch_kind)}};
  std::ranges::copy(router_flag_values(sweep), std::back_inserter(traits));
  traits.insert(
      traits.end(),
      {{"--routing", each(&NetworkRecord::routing)},
       {"--queue-bytes", each([](const auto& one) { return one.queue_bytes.value_or(0); })},
       {"--traffic", sweep.traffic},
       {"--packet-bytes", fmt::to_string(sweep.packet_bytes)},
       {"--loads", fmt::to_string(fmt::join(sweep.loads, ","))},
       {"--warmup", fmt::to_string(sweep.warmup.value)},
       {"--cycles", each([](const auto& one) { return one.measured.value; })},
       {"--seed", fmt::to_string(sweep.seed)}});
  return traits;
}

RunTraits traits_of(const CampaignRecord& campaign) {
  return {{"the command", "faults"},
          {"--topology", campaign.topology},
          {"--seed", fmt::to_string(campaign.seed)},
          {"--cycles", fmt::to_string(campaign.traffic.value)},
          {"the campaign", campaign.flags}};
}

RunTraits traits_of(const StoredShard& shard) {
  RunTraits traits = std::visit([](const auto& record) { return traits_of(record); }, shard.record);
  traits.insert(traits.end(), {{"the N of --shard I/N", fmt::to_string(shard.mark.shard.count)},
                               {"the number of points or trials", fmt::to_string(shard.mark.total)},
                               {"the origin", shard.mark.origin}});
  return traits;
}

void check_same_run(const StoredShard& first, const StoredShard& other) {
  const RunTraits ours = traits_of(first);
  const RunTraits theirs = traits_of(other);
  const auto [our, their] = std::ranges::mismatch(ours, theirs);
  if (our == ours.end()) return;
  throw InputError{
      fmt::format("{0} and {1} are shards of different runs: {2} is {3:?} in {0} and {4:?} in {1}",
                  first.path, other.path, our->first, our->second, their->second)};
}

void check_none_missing(const std::map<int, StoredShard>& shards) {
  const int count = shards.begin()->second.mark.shard.count;
  std::vector<std::string> missing;
  for (int number = 1; number <= count; ++number) {
    if (!shards.contains(number)) missing.push_back(fmt::format("{}/{}", number, count));
  }
  if (missing.empty()) return;
  throw InputError{fmt::format("missing shard{} {}; shards count from 1 to {}",
                               missing.size() > 1 ? "s" : "", listed_briefly(missing), count)};
}

// Every shard of one run, once each, by number.
std::map<int, StoredShard> read_shards(const std::vector<std::string>& paths) {
  std::map<int, StoredShard> shards;
  for (const std::string& path : paths) {
    StoredShard stored = read_shard(path);
    if (!shards.empty()) check_same_run(shards.begin()->second, stored);
    const Shard shard = stored.mark.shard;
    if (shards.contains(shard.number)) {
      throw InputError{fmt::format("shard {}/{} is repeated: it is in {} and in {}", shard.number,
                                   shard.count, shards.at(shard.number).path, path)};
    }
    shards.emplace(shard.number, std::move(stored));
  }
  check_none_missing(shards);
  return shards;
}

[[noreturn]] void refuse_contents(const StoredShard& stored, std::string_view items) {
  throw InputError{fmt::format("{}: it does not hold the {} of shard {}/{}", stored.path, items,
                               stored.mark.shard.number, stored.mark.shard.count)};
}

SweepRecord joined_sweep(const std::map<int, StoredShard>& shards) {
  SweepRecord whole = std::get<SweepRecord>(shards.at(1).record);
  const std::size_t loads = whole.loads.size();
  for (NetworkRecord& network : whole.networks) network.points.resize(loads);
  for (const auto& [number, stored] : shards) {
    const std::vector<int> items = share_of(stored.mark.shard, loads * whole.networks.size());
    const std::vector<NetworkRecord>& networks = std::get<SweepRecord>(stored.record).networks;
    auto item = items.begin();
    for (std::size_t n = 0; n < networks.size(); ++n) {
      for (const SweepPoint& point : networks[n].points) {
        if (item == items.end() || *item / loads != n ||
            point.offered != whole.loads[*item % loads]) {
          refuse_contents(stored, "points");
        }
        whole.networks[n].points[*item++ % loads] = point;
      }
    }
    if (item != items.end()) refuse_contents(stored, "points");
  }
  return whole;
}

CampaignRecord joined_campaign(const std::map<int, StoredShard>& shards) {
  CampaignRecord whole = std::get<CampaignRecord>(shards.at(1).record);
  whole.trials.resize(shards.at(1).mark.total);
  whole.cpu_seconds = 0;
  for (const auto& [number, stored] : shards) {
    const auto& part = std::get<CampaignRecord>(stored.record);
    if (!std::ranges::equal(part.trials, share_of(stored.mark.shard, stored.mark.total), {},
                            &Trial::number)) {
      refuse_contents(stored, "trials");
    }
    for (const Trial& trial : part.trials) whole.trials[trial.number] = trial;
    whole.cpu_seconds += part.cpu_seconds;
  }
  return whole;
}

void merge_sweep(const Arguments& arguments, const std::map<int, StoredShard>& shards) {
  const SweepRecord whole = joined_sweep(shards);
  const Gate gate{arguments, whole};
  std::vector<std::string> inputs = arguments.operands;
  inputs.push_back(gate.baseline_path());
  for (const NetworkRecord& network : whole.networks) {
    inputs.push_back(network.topology);
    if (network.algorithm == to_string(RoutingAlgorithm::kCustom))
      inputs.push_back(network.routing);
  }
  Outputs outputs{arguments, inputs};
  for (const NetworkRecord& network : whole.networks) {
    notice_undecided(network.topology, network.points);
  }
  outputs.publish(sweep_results(whole));
  gate.judge(whole);
}

void refuse_gate_flags(const Arguments& arguments, std::string_view files) {
  if (!arguments.has("--baseline") && !arguments.has("--tolerance")) return;
  throw InputError{fmt::format(
      "--baseline and --tolerance are for sweeps, and these are a campaign's {}", files)};
}

// The chart needs the slowest trial to be run again. The stored trials do not, so they are
// reported even where that cannot be done.
std::vector<Chart> charts_of_shards(const StoredShard& shard, const CampaignRecord& whole) {
  try {
    if (shard.mark.origin.find(fmt::format("RTL {},", rtl_checksum())) == std::string::npos) {
      throw InputError{"the shards ran on other RTL than this build's"};
    }
    return {stored_campaign_chart(shard.campaign_arguments, shard.mark, whole)};
  } catch (const InputError& error) {
    notice(fmt::format("the report has no chart, for which the slowest trial must run again: {}",
                       error.what()));
    return {};
  }
}

void merge_campaign(const Arguments& arguments, const std::map<int, StoredShard>& shards) {
  refuse_gate_flags(arguments, "shards");
  const CampaignRecord whole = joined_campaign(shards);
  std::vector<std::string> inputs = arguments.operands;
  inputs.push_back(whole.topology);
  Outputs outputs{arguments, inputs};
  Results results = campaign_results(whole);
  if (arguments.has("--report")) results.charts = charts_of_shards(shards.at(1), whole);
  outputs.publish(results);
  check_trials(whole);
}

void run_merge(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  if (paths.empty()) {
    throw InputError{"merge needs the files that --shard I/N --json printed, or journals"};
  }
  if (const auto journal = std::ranges::find_if(paths, is_journal); journal != paths.end()) {
    refuse_gate_flags(arguments, "journals");
    return merge_journals(arguments, *journal);
  }
  const std::map<int, StoredShard> shards = read_shards(paths);
  for (const auto& [number, stored] : shards) repeat_notices(stored);
  const bool is_sweep = std::holds_alternative<SweepRecord>(shards.at(1).record);
  (is_sweep ? merge_sweep : merge_campaign)(arguments, shards);
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of a sweep or a fault campaign, or report a journal",
          "FILES",
          "The JSON of each shard from 1/N to N/N, in any order; or journals of --resume",
          with_gate_flags(shared_flags({"--json", "--csv", "--report"})),
          run_merge};
}

}  // namespace weft::cli

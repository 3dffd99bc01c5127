#include "commands/faults_results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "shared/fields.hpp"

namespace weft::cli {
namespace {

bool failed(const Trial& trial) {
  return trial.verdict == Verdict::kSilent || trial.counts.harmed() || !trial.hang.empty() ||
         trial.sound_parts_removed > 0;
}

// The total, or no value if any trial was stored without this count.
Value sound_parts_removed(std::span<const Trial> trials) {
  std::int64_t total = 0;
  for (const Trial& trial : trials) {
    if (!trial.sound_parts_removed) return {};
    total += *trial.sound_parts_removed;
  }
  return total;
}

std::vector<Field> campaign_summary(const std::vector<Trial>& trials) {
  const auto sum = [&](auto of) {
    std::int64_t total = 0;
    for (const Trial& trial : trials) total += of(trial);
    return total;
  };
  const auto with = [&](Verdict verdict) {
    return sum([=](const Trial& trial) { return trial.verdict == verdict; });
  };
  const auto messages = [&](int MessageCounts::*count) {
    return sum([=](const Trial& trial) { return trial.counts.*count; });
  };
  Cycles longest;
  for (const Trial& trial : trials) longest = std::max(longest, trial.recovery);
  const auto classed = [](const Trial& trial) {
    return trial.located && trial.removed == trial.permanent;
  };
  return {{{"trials", "Trials"}, std::int64_t{std::ssize(trials)}},
          {{"masked", "Masked"}, with(Verdict::kMasked)},
          {{"detected", "Detected"}, with(Verdict::kDetected)},
          {{"silent", "Silent"}, with(Verdict::kSilent)},
          {{"hangs", "Hung"}, sum([](const Trial& trial) { return !trial.hang.empty(); })},
          {{"located", "Located"}, sum([](const Trial& trial) { return trial.located; })},
          {{"classed", "Classed rightly"}, sum(classed)},
          {{"sound_parts_removed", "Sound parts removed"}, sound_parts_removed(trials)},
          {{"overlapped", "Faults during a recovery"},
           sum([](const Trial& trial) { return trial.overlapped; })},
          {{"messages", "Messages"}, messages(&MessageCounts::messages)},
          {{"lost", "Lost"}, messages(&MessageCounts::lost)},
          {{"duplicated", "Duplicated"}, messages(&MessageCounts::duplicated)},
          {{"corrupted", "Corrupted"}, messages(&MessageCounts::corrupted)},
          {{"reordered", "Reordered"}, messages(&MessageCounts::reordered)},
          {{"reported", "Failed, being cut off"},
           sum([](const Trial& trial) { return trial.reported; })},
          {{"recovery_cycles_max", "Longest recovery", "cycles"}, longest.value}};
}

Table trials_table(const std::vector<Trial>& trials, const std::string& replay) {
  return {"runs",
          "Trials",
          {{"trial", "Trial"},
           {"fault", "Fault"},
           {"fault_cycle", "At", "cycle"},
           {"verdict", "Verdict"},
           {"recovery_cycles", "Recovery", "cycles"},
           {"diagnosis", "Diagnosis"},
           {"located", ""},
           {"permanent", ""},
           {"removed", ""},
           {"hang", ""},
           {"messages", ""},
           {"lost", ""},
           {"duplicated", ""},
           {"corrupted", ""},
           {"reordered", ""},
           {"connected_pairs", ""},
           {"cycles", ""},
           {"replay", ""},
           {"reported", ""},
           {"sound_parts_removed", ""},
           {"overlapped", ""}},
          trials.size(),
          [&trials, replay](std::size_t index) -> std::vector<Value> {
            const Trial& trial = trials[index];
            const MessageCounts& counts = trial.counts;
            return {trial.number,           trial.fault,
                    trial.fault_time.value, std::string{to_string(trial.verdict)},
                    trial.recovery.value,   trial.diagnosis,
                    trial.located,          trial.permanent,
                    trial.removed,          trial.hang,
                    counts.messages,        counts.lost,
                    counts.duplicated,      counts.corrupted,
                    counts.reordered,       trial.connected_pairs,
                    trial.cycles.value,     fmt::format("{} {}", replay, trial.number),
                    trial.reported,         sound_parts_removed({&trial, 1}),
                    trial.overlapped};
          }};
}

// The command that runs a trial again, but for its number.
std::string replay_command_of(const CampaignRecord& campaign) {
  return fmt::format("weft faults {} --trial", campaign.flags);
}

}  // namespace

Results campaign_results(const CampaignRecord& campaign) {
  const std::string replay = replay_command_of(campaign);
  Results results;
  results.command = "faults";
  results.title = "Faults on " + campaign.topology;
  results.explanation =
      "Each trial breaks one thing, or several, while every node sends messages. Messages count if "
      "their nodes "
      "stay up and connected. Recovery runs from the first fault until the manager has dealt with "
      "all and "
      "the backlog has arrived. The chart runs the slowest recovery's fault under longer traffic.";
  results.settings = {{{"topology", "Topology"}, campaign.topology},
                      algorithm_setting(campaign.algorithm),
                      seed_setting(campaign.seed),
                      {{"traffic_cycles", "Traffic", "cycles"}, campaign.traffic.value},
                      {{"campaign", ""}, campaign.flags},
                      switch_setting(switch_without_routers(campaign.topology))};
  append(results.settings, router_settings({}, false));
  results.summary = network_summary(campaign.nodes, campaign.elements);
  append(results.summary, campaign_summary(campaign.trials));
  append(results.summary, {{{"replay", "To replay trial N"}, replay + " N"},
                           {{"cpu_seconds", ""}, campaign.cpu_seconds}});
  results.table = trials_table(campaign.trials, replay);
  return results;
}

void check_trials(const CampaignRecord& campaign) {
  const std::vector<Trial>& trials = campaign.trials;
  const auto first = std::ranges::find_if(trials, failed);
  if (first == trials.end()) return;
  throw HardwareError{
      fmt::format("{} of {} trials were silent, hung, harmed a message or removed a sound part. "
                  "The first: {} {}{}",
                  std::ranges::count_if(trials, failed), trials.size(), replay_command_of(campaign),
                  first->number, first->hang.empty() ? "" : "\n" + first->hang)};
}

Chart recovery_chart(const Trial& trial, Cycles traffic) {
  const auto interval = static_cast<double>(kThroughputInterval.value);
  Curve delivered{"Delivered"};
  double highest = 0;
  for (int i = 0; i < std::ssize(trial.delivered) && i * interval < traffic.value; ++i) {
    delivered.points.push_back({(i + 0.5) * interval, trial.delivered[i] / interval});
    highest = std::max(highest, trial.delivered[i] / interval);
  }
  const auto mark = [&](const char* label, Cycles time, int colour) {
    const auto x = static_cast<double>(time.value);
    return Curve{label, CurveStyle::kSecondary, colour, {{x, 0}, {x, highest}}};
  };
  // The times of any later faults would not match a trial that is run again under longer traffic.
  const std::size_t later = trial.fault.find(',');
  return {fmt::format("Throughput through {}{}", trial.fault.substr(0, later),
                      later == std::string::npos ? "" : " and the faults after it"),
          "Time (cycles)",
          "Payload delivered to all nodes (bytes a cycle)",
          {delivered, mark("Fault", trial.fault_time, 1),
           mark("Backlog delivered", trial.fault_time + trial.recovery, 2)}};
}

}  // namespace weft::cli

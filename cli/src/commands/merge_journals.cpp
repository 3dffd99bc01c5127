#include "commands/merge_journals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "commands/faults_results.hpp"
#include "commands/shard.hpp"
#include "input/journal.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"
#include "shared/reporting.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

struct JoinedJournals {
  JournalHeader header;
  std::map<int, Trial> trials;
};

JoinedJournals joined_journals(const std::vector<std::string>& paths, const std::string& journal) {
  JoinedJournals whole;
  std::string first;  // of those that have a header
  for (const std::string& path : paths) {
    const auto read = [&] { return read_journal(path); };
    const StoredJournal stored =
        is_journal(path) ? read()
                         : with_source(journal + " is a journal, so every file must be", read);
    if (!stored.header) {
      notice(path + " holds nothing: its run stopped as it began");
      continue;
    }
    if (first.empty()) {
      first = path;
      whole.header = *stored.header;
    }
    if (stored.header->campaign != whole.header.campaign) {
      throw InputError{fmt::format("{} is the journal of {:?}, but {} is that of {:?}", first,
                                   whole.header.campaign, path, stored.header->campaign)};
    }
    if (stored.header->rtl != whole.header.rtl) {
      throw InputError{fmt::format("the trials of {} and of {} ran on different RTL", first, path)};
    }
    for (const auto& entry : stored.trials) {
      with_source(path, [&] { add_trial(whole.trials, entry.second); });
    }
  }
  if (whole.trials.empty()) throw InputError{journal + ": no trial had finished"};
  return whole;
}

// Removes the first word from shell text, and returns it without its quoting.
std::string take_shell_word(std::string_view& text) {
  std::string word;
  for (bool quoted = false; !text.empty() && (quoted || text.front() != ' ');
       text.remove_prefix(1)) {
    if (text.front() == '\'') {
      quoted = !quoted;
      continue;
    }
    if (!quoted && text.front() == '\\' && text.size() > 1) text.remove_prefix(1);
    word += text.front();
  }
  text = trim(text);
  return word;
}

// A header's campaign always starts with --topology, --seed and --cycles, in that order.
CampaignRecord campaign_named_by(std::string_view campaign) {
  CampaignRecord record;
  record.flags = campaign.substr(0, campaign.rfind(" (wiring "));
  const auto value_of = [&](std::string_view flag) {
    if (take_shell_word(campaign) == flag) return take_shell_word(campaign);
    throw InputError{fmt::format("its campaign has no {}", flag)};
  };
  record.topology = value_of("--topology");
  record.seed = parse_seed(value_of("--seed"), "--seed");
  record.traffic.value =
      parse_whole(value_of("--cycles"), 1, std::numeric_limits<int>::max(), "--cycles");
  return record;
}

// A journal names its network but does not give its size, and an anynet file may have changed.
void add_network_size(Results& results, const std::string& name, const JournalHeader& header) {
  Value nodes;
  Value elements;
  try {
    const Topology topology = Topology::parse(name);
    if (!header.campaign.ends_with(fmt::format("(wiring {})", wiring_checksum(topology)))) {
      throw InputError{name + " is not wired as it was when the trials ran"};
    }
    nodes = topology.nodes();
    elements = topology.elements();
  } catch (const InputError& error) {
    notice(fmt::format("the numbers of nodes and elements are unknown: {}", error.what()));
  }
  for (Field& field : results.summary) {
    if (field.column.key == "nodes") field.value = nodes;
    if (field.column.key == "elements") field.value = elements;
  }
}

void notice_journal_limits(const JoinedJournals& whole) {
  const int last = whole.trials.rbegin()->first;
  notice(fmt::format(
      "{} of the trials from 0 to {} had finished; a journal does not say how many were asked for",
      whole.trials.size(), last));
  if (whole.header.rtl == rtl_checksum()) return;
  notice("the trials ran on other RTL than this build's, so a replay of one may end otherwise");
}

}  // namespace

void merge_journals(const Arguments& arguments, const std::string& journal) {
  const JoinedJournals whole = joined_journals(arguments.operands, journal);
  CampaignRecord record =
      with_source(journal, [&] { return campaign_named_by(whole.header.campaign); });
  for (const auto& [number, trial] : whole.trials) record.trials.push_back(trial);

  std::vector<std::string> inputs = arguments.operands;
  inputs.push_back(record.topology);
  Outputs outputs{arguments, inputs};
  notice_journal_limits(whole);
  Results results = campaign_results(record);
  add_network_size(results, record.topology, whole.header);
  // The chart shows the trial as it was stored, and not a second run under longer traffic.
  results.explanation = results.explanation.substr(0, results.explanation.find("The chart")) +
                        "The chart is of the trial with the slowest recovery.";
  results.charts = {
      recovery_chart(std::ranges::max(record.trials, {}, &Trial::recovery), record.traffic)};
  outputs.publish(results);
  check_trials(record);
}

}  // namespace weft::cli

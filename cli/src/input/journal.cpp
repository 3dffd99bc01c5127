#include "input/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "shared/reporting.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

constexpr std::size_t kMaxJournalMebibytes = 1024;
constexpr int kDeepestJournalValue = 2;

// Calls `visit(key, field)` for each field of a line.
template <typename AnyTrial, typename Visit>
void visit_fields(AnyTrial& trial, Visit visit) {
  visit("trial", trial.number);
  visit("fault", trial.fault);
  visit("fault_cycle", trial.fault_time.value);
  visit("verdict", trial.verdict);
  visit("diagnosis", trial.diagnosis);
  visit("located", trial.located);
  visit("removed", trial.removed);
  visit("permanent", trial.permanent);
  visit("hang", trial.hang);
  visit("messages", trial.counts.messages);
  visit("lost", trial.counts.lost);
  visit("duplicated", trial.counts.duplicated);
  visit("corrupted", trial.counts.corrupted);
  visit("reordered", trial.counts.reordered);
  visit("connected_pairs", trial.connected_pairs);
  visit("reported", trial.reported);
  visit("recovery_cycles", trial.recovery.value);
  visit("cycles", trial.cycles.value);
  visit("delivered", trial.delivered);
  if (!trial.sound_parts_removed) return;  // release 0.2.0 wrote no more
  visit("sound_parts_removed", *trial.sound_parts_removed);
  visit("overlapped", trial.overlapped);
}

nlohmann::json parse_journal_line(std::string_view line) {
  return nlohmann::json::parse(line, [](int depth, auto /*event*/, const auto& /*value*/) {
    if (depth > kDeepestJournalValue) throw InputError{"it is nested too deeply"};
    return true;
  });
}

Trial trial_of(const nlohmann::json& line) {
  Trial trial;
  if (line.contains("sound_parts_removed")) trial.sound_parts_removed.emplace();
  visit_fields(trial, [&](const char* key, auto& field) {
    if (!line.contains(key)) throw InputError{fmt::format("this trial has no '{}'", key)};
    const nlohmann::json& value = line.at(key);
    value.get_to(field);
    // The library would round a fraction, and wrap a number that is too large.
    if (nlohmann::json(field) != value || (value.is_number() && value < 0)) {
      throw InputError{fmt::format("'{}' cannot be {}", key, in_quotes(value.dump()))};
    }
  });
  if (trial.verdict < Verdict::kMasked || trial.verdict > Verdict::kSilent) {
    throw InputError{"there is no such verdict"};
  }
  return trial;
}

std::string journal_line(const nlohmann::ordered_json& object) {
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string line_of_trial(const Trial& trial) {
  nlohmann::ordered_json line;
  visit_fields(trial, [&](const char* key, const auto& field) { line[key] = field; });
  return journal_line(line);
}

bool starts_a_header(std::string_view line) {
  constexpr std::string_view kStart = R"({"format":1,"campaign":)";
  return line.starts_with(kStart) || (line.size() > 1 && kStart.starts_with(line));
}

JournalHeader journal_header_of(const nlohmann::json& line) {
  if (line.at("format") != kJournalFormat) {
    throw InputError{fmt::format("its format is {}, and this version of Weft reads {}",
                                 in_quotes(line.at("format").dump()), kJournalFormat)};
  }
  return {line.at("campaign"), line.value("rtl", "")};
}

void add_whole_line(StoredJournal& journal, std::string_view text) {
  const nlohmann::json line = parse_journal_line(text);
  if (!journal.header) {
    journal.header = journal_header_of(line);
  } else if (!line.contains("campaign")) {
    add_trial(journal.trials, trial_of(line));
  } else if (journal_header_of(line) != journal.header) {  // journals may be joined end to end
    throw InputError{"the journal of another campaign, or of other RTL, starts here"};
  }
}

// Returns what was wrong with the line, if a crash explains it. A crash can cut a line short, and
// can leave NUL bytes in place of whatever had not reached the disk.
std::optional<std::string_view> add_line(StoredJournal& journal, std::string_view line) {
  const std::string_view start = line.substr(0, line.find('\0'));
  const bool has_nuls = start.size() < line.size();
  const bool is_whole = start.ends_with('}');
  if (is_whole) {
    add_whole_line(journal, start);
    if (!has_nuls) return std::nullopt;
  } else if (journal.header) {
    if (!has_nuls && !start.starts_with('{')) throw InputError{"this is not a line of a journal"};
  } else if (line.find_first_not_of('\0', start.size()) != std::string_view::npos) {
    throw InputError{"this is not UTF-8 text, as a journal is"};
  } else if (!start.empty() && !starts_a_header(start)) {
    throw InputError{"this is not the first line of a journal"};
  }
  if (!has_nuls) return "this line was cut short, so it does not count";

  const std::string_view end = line.substr(line.rfind('\0') + 1);
  if (end.starts_with('{') && end.ends_with('}')) add_whole_line(journal, end);
  return "there are NUL bytes here, as after a crash; only whole lines count";
}

StoredJournal parse_journal(std::string_view text, const std::string& path) {
  StoredJournal journal;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(without_byte_order_mark(take_line(text)));
    if (line.empty()) continue;
    try {
      if (const auto damage = add_line(journal, line)) {
        notice(fmt::format("{}:{}: {}", path, number, *damage));
      }
    } catch (const nlohmann::json::exception& error) {
      throw InputError{
          fmt::format("{}:{}: this is not a line of a journal: {}", path, number, error.what())};
    } catch (const InputError& error) {
      throw InputError{fmt::format("{}:{}: {}", path, number, error.what())};
    }
  }
  return journal;
}

}  // namespace

bool is_journal(const std::string& path) {
  // Reading from a pipe would consume its bytes, so a pipe is never taken for a journal.
  if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable)) return false;
  std::string start(std::size_t{1} << 16U, '\0');
  std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
  std::ranges::replace(start, '\0', '\n');
  for (std::string_view text = start; !text.empty();) {
    const auto line = nlohmann::json::parse(take_line(text), nullptr, /*allow_exceptions=*/false);
    if (line.contains("campaign")) return true;
  }
  return false;
}

StoredJournal read_journal(const std::string& path) {
  return parse_journal(read_file(path, kMaxJournalMebibytes), path);
}

void add_trial(std::map<int, Trial>& trials, const Trial& trial) {
  const auto [known, added] = trials.emplace(trial.number, trial);
  if (added || line_of_trial(known->second) == line_of_trial(trial)) return;
  throw InputError{fmt::format("trial {} is repeated, with other results", trial.number)};
}

Journal::Journal(std::string path, const JournalHeader& header, const std::vector<int>& wanted)
    : path_{std::move(path)} {
  std::error_code error;
  const bool exists = std::filesystem::exists(path_, error);
  if (exists && !std::filesystem::is_regular_file(path_, error)) {
    throw InputError{fmt::format("--resume needs an ordinary file, and {} is not one", path_)};
  }
  std::string text = exists ? read_file(path_, kMaxJournalMebibytes) : "";
  StoredJournal stored = parse_journal(text, path_);
  trials_ = std::move(stored.trials);
  if (stored.header) check_header(*stored.header, header, wanted);

  if (text.ends_with('\0')) {
    text.resize(text.find_last_not_of('\0') + 1);
    std::filesystem::resize_file(path_, text.size(), error);  // if this fails, the NULs do no harm
  }
  append(text.empty() || text.ends_with('\n') ? "" : "\n");
  if (stored.header) return;
  append(journal_line(
      {{"format", kJournalFormat}, {"campaign", header.campaign}, {"rtl", header.rtl}}));
}

void Journal::check_header(const JournalHeader& stored, const JournalHeader& ours,
                           const std::vector<int>& wanted) const {
  if (stored.campaign != ours.campaign) {
    throw InputError{fmt::format("{}:1: it is the journal of {}, not of \"{}\"", path_,
                                 nlohmann::json(stored.campaign).dump(), ours.campaign)};
  }
  if (stored.rtl == ours.rtl) return;
  const auto is_stored = [&](int number) { return trials_.contains(number); };
  if (stored.rtl.empty() && std::ranges::all_of(wanted, is_stored)) {
    return notice(fmt::format("the trials in {} ran on the RTL of release 0.1.0", path_));
  }
  throw InputError{fmt::format(
      "{}:1: its trials ran on other RTL ({}, and this build's is {}), so new ones cannot be added "
      "to them. It is left as it is: weft merge reports its trials, and --resume with another file "
      "starts afresh",
      path_, stored.rtl.empty() ? "that of release 0.1.0" : "checksum " + in_quotes(stored.rtl),
      in_quotes(ours.rtl))};
}

void Journal::add(const Trial& trial) const { append(line_of_trial(trial)); }

void Journal::append(const std::string& text) const {
  std::ofstream file{path_, std::ios::app};
  file << text;
  file.close();  // a network file system may report a failure only now
  if (file) return;
  throw InputError{fmt::format("--resume: cannot write {}: {}", path_, std::strerror(errno))};
}

}  // namespace weft::cli

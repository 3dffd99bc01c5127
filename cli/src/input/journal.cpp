#include "input/journal.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "input/text.hpp"
#include "output/terminal.hpp"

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
}

nlohmann::json parse_journal_line(std::string_view line) {
  return nlohmann::json::parse(line, [](int depth, auto /*event*/, const auto& /*value*/) {
    if (depth > kDeepestJournalValue) throw InputError{"it is nested too deeply"};
    return true;
  });
}

Trial trial_of(const nlohmann::json& line) {
  Trial trial;
  visit_fields(trial, [&](const char* key, auto& field) { line.at(key).get_to(field); });
  if (trial.verdict < Verdict::kMasked || trial.verdict > Verdict::kSilent) {
    throw InputError{"there is no such verdict"};
  }
  return trial;
}

bool starts_a_header(std::string_view line) {
  constexpr std::string_view kStart = R"({"format":1,"campaign":)";
  return line.starts_with(kStart) || (line.size() > 1 && kStart.starts_with(line));
}

void check_journal_header(const nlohmann::json& header, const std::string& campaign,
                          const std::string& rtl) {
  if (header.at("format") != kJournalFormat) {
    throw InputError{fmt::format("this version of Weft reads format {}", kJournalFormat)};
  }
  if (const auto& its = header.at("campaign"); its != nlohmann::json(campaign)) {
    throw InputError{fmt::format("it is the journal of {}, not of \"{}\"", its.dump(), campaign)};
  }
  // The journals of release 0.1.0 do not say.
  if (header.value("rtl", rtl) != rtl) {
    throw InputError{"its trials ran on other RTL; remove it to run them again"};
  }
}

std::string journal_line(const nlohmann::ordered_json& object) {
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

Journal::Journal(std::string path, const std::string& campaign, const std::string& rtl)
    : path_{std::move(path)} {
  std::error_code unreadable;
  const bool exists = std::filesystem::exists(path_, unreadable);
  if (exists && !std::filesystem::is_regular_file(path_, unreadable)) {
    throw InputError{fmt::format("--resume needs an ordinary file, and {} is not one", path_)};
  }
  const std::string text = exists ? read_text_file(path_, kMaxJournalMebibytes) : "";
  bool has_header = false;
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = trim(take_line(rest));
    if (line.empty()) continue;
    try {
      if (!line.ends_with('}') && (has_header ? line.starts_with('{') : starts_a_header(line))) {
        notice(fmt::format("{}:{}: this line was cut short, so it does not count", path_, number));
      } else if (has_header) {
        const Trial trial = trial_of(parse_journal_line(line));
        trials_.emplace(trial.number, trial);
      } else {
        check_journal_header(parse_journal_line(line), campaign, rtl);
        has_header = true;
      }
    } catch (const nlohmann::json::exception& error) {
      throw InputError{
          fmt::format("{}:{}: this is not a line of a journal: {}", path_, number, error.what())};
    } catch (const InputError& error) {
      throw InputError{fmt::format("{}:{}: {}", path_, number, error.what())};
    }
  }
  append(text.empty() || text.ends_with('\n') ? "" : "\n");
  if (!has_header)
    append(journal_line({{"format", kJournalFormat}, {"campaign", campaign}, {"rtl", rtl}}));
}

void Journal::add(const Trial& trial) const {
  nlohmann::ordered_json line;
  visit_fields(trial, [&](const char* key, const auto& field) { line[key] = field; });
  append(journal_line(line));
}

void Journal::append(const std::string& text) const {
  if (std::ofstream out{path_, std::ios::app}; !(out << text).flush()) {
    throw InputError{fmt::format("--resume: cannot write {}", path_)};
  }
}

}  // namespace weft::cli

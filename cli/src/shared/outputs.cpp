#include "shared/outputs.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "report/formats.hpp"
#include "shared/reporting.hpp"
#include "weft/topology/types.hpp"

namespace weft::cli {

Outputs::Outputs(const Arguments& arguments, const std::vector<std::string>& inputs)
    : print_{arguments.has("--json") ? write_json : write_text} {
  // If stdout is closed, the next file to be opened would take its descriptor and get the results.
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) throw InputError{"standard output is closed"};
  for (const std::string& input : inputs) {
    std::error_code unreadable;
    if (std::filesystem::is_regular_file(input, unreadable) && is_open_as(input, STDOUT_FILENO)) {
      throw InputError{fmt::format("standard output goes to '{}', which is an input", input)};
    }
  }
  for (const std::string flag :
       {"--csv", "--report", "--view", "--wave", "--picture", "--trace", "--timeline", "--junit"}) {
    const auto name = arguments.value(flag);
    if (!name) continue;
    if (*name == "-" || *name == "/dev/stdout") {
      if (flag != "--csv") throw InputError{flag + " needs a file; only --csv can be printed"};
      if (arguments.has("--json")) throw InputError{"--csv needs a file when --json is printed"};
      print_ = write_csv;
      continue;
    }
    const OutputFile& added = files_.emplace_back(flag, *name);
    added.check_differs_from_streams();
    for (const OutputFile& other : files_) {
      if (&other != &added) added.check_differs_from(other.name(), "given to " + other.flag());
    }
  }
  for (const std::string& input : inputs) refuse_overwrite(input, "an input");
}

void Outputs::refuse_overwrite(const std::filesystem::path& path, std::string_view what) const {
  for (const OutputFile& each : files_) each.check_differs_from(path, what);
}

OutputFile* Outputs::file(std::string_view flag) {
  for (OutputFile& each : files_) {
    if (each.flag() == flag) return &each;
  }
  return nullptr;
}

void Outputs::watch(const Arguments& arguments, const Topology& topology, SimOptions& options) {
  watchers_.emplace(arguments, topology, file("--view"), file("--wave"), options);
}

bool Outputs::prints_data() const { return print_ == write_json || print_ == write_csv; }

void Outputs::publish_quietly(const Results& results) {
  if (!prints_data()) print_ = [](std::ostream&, const Results&) {};
  publish(results);
}

void Outputs::write_files(Results& results) {
  if (watchers_) watchers_->end_recording();
  results.notices = notices_so_far();
  if (const OutputFile* csv = file("--csv")) {
    csv->write_draft([&](std::ostream& out) { write_csv(out, results); });
  }
  if (const OutputFile* report = file("--report")) {
    report->write_draft([&](std::ostream& out) { write_html(out, results); });
  }
  if (watchers_) watchers_->write_view_draft(results);
  for (const OutputFile& each : files_) each.sync_draft();
  for (OutputFile& each : files_) each.commit();
}

std::vector<std::string> Outputs::publish_files(Results results) {
  write_files(results);
  std::vector<std::string> names;
  for (const OutputFile& each : files_) names.push_back(each.name());
  return names;
}

void Outputs::publish(Results results) {
  write_files(results);
  print_(std::cout, results);
  if (!std::cout.flush()) throw InputError{"cannot write to standard output"};
  for (const OutputFile& each : files_) announce("wrote " + each.name());
  if (watchers_) watchers_->save_wave_layout();
  watchers_.reset();  // so that a regression thrown later is not taken for a failed run
}

}  // namespace weft::cli

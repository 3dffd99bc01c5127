// Everything that one run writes.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "report/output_file.hpp"
#include "shared/command_line.hpp"
#include "shared/reporting.hpp"
#include "shared/watchers.hpp"

namespace weft::cli {

class Outputs {
 public:
  // Throws InputError if a file cannot be written, or would overwrite an input or another output.
  Outputs(const Arguments& arguments, const std::vector<std::string>& inputs);

  // Throws InputError if a file would overwrite `path`, which is described as `what`.
  void refuse_overwrite(const std::filesystem::path& path, std::string_view what) const;

  OutputFile* file(std::string_view flag);  // null if it was not asked for

  // Has the run with these options watched, as --view and --wave ask.
  void watch(const Arguments& arguments, const Topology& topology, SimOptions& options);

  bool prints_data() const;  // JSON or CSV, rather than a table for people

  // Adds the notices so far. Replaces the files, once all are written, and then prints.
  void publish(Results results);
  // The same, but a table for people is not printed.
  void publish_quietly(const Results& results);
  // Writes the files alone, for a run that is about to be refused. Returns their names.
  std::vector<std::string> publish_files(Results results);

 private:
  void write_files(Results& results);

  void (*print_)(std::ostream&, const Results&);
  std::list<OutputFile> files_;
  std::optional<Watchers> watchers_;
};

}  // namespace weft::cli

// Turns what a run's recorder saw into the files of --view and --wave.
#pragma once

#include <memory>
#include <optional>

#include "command_line.hpp"
#include "output/output_file.hpp"
#include "output/results.hpp"
#include "weft/sim/options.hpp"
#include "weft/topology/topology.hpp"

namespace weft::cli {

class Watchers {
 public:
  // Either file may be null. Makes a run with `options` write the waveform, and be recorded.
  Watchers(const Arguments& arguments, const Topology& topology, OutputFile* view, OutputFile* wave,
           SimOptions& options);

  // If the run failed, keeps the files under their drafts' names: that is when they are most
  // wanted.
  ~Watchers();
  Watchers(const Watchers&) = delete;
  Watchers& operator=(const Watchers&) = delete;

  // Once the run has ended. Returns the save file for GTKWave, if there is one.
  OutputFile* write_drafts(const Results& results);

 private:
  void write(const Results& results, const std::filesystem::path& wave_name);

  OutputFile* view_;
  OutputFile* wave_;
  std::optional<OutputFile> wave_layout_;
  std::optional<std::string> followed_;  // as --follow gives it
  int queue_bytes_;
  std::shared_ptr<Recorder> recorder_;
};

}  // namespace weft::cli

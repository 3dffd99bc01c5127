// Turns what a run's recorder saw into the files of --view and --wave.
#pragma once

#include <memory>
#include <optional>

#include "record/recording.hpp"
#include "report/output_file.hpp"
#include "shared/command_line.hpp"
#include "shared/reporting.hpp"
#include "weft/sim/options.hpp"
#include "weft/topology/topology.hpp"

namespace weft::cli {

class Watchers {
 public:
  // Either file may be null. Makes a run with `options` write the waveform, and be recorded.
  Watchers(const Arguments& arguments, const Topology& topology, OutputFile* view, OutputFile* wave,
           SimOptions& options);

  // If the run failed, keeps the files under their drafts' names: that is when they are most
  // wanted. With --allow-deadlock a failure is expected, so they get the names that were asked for.
  ~Watchers();
  Watchers(const Watchers&) = delete;
  Watchers& operator=(const Watchers&) = delete;

  // Call this once the run has ended. It gives its notices now, so the results can hold them.
  void end_recording();
  void write_view_draft(const Results& results);

  // Call this last, so that the layout cannot take the name of a file that was asked for.
  void save_wave_layout();

 private:
  void save_failed_run();
  void save_wave_layout(const std::filesystem::path& wave);

  OutputFile* view_;
  OutputFile* wave_;
  std::optional<std::string> followed_;  // as --follow gives it
  int queue_bytes_;
  bool expects_deadlock_;
  std::shared_ptr<Recorder> recorder_;
  std::optional<Recording> recording_;
};

}  // namespace weft::cli

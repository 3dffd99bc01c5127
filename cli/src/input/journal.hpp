// The file behind `weft faults --resume`: a line of JSON that names the campaign, then one for each
// trial as it finishes. `weft merge` reads it too.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "weft/tb/campaign.hpp"

namespace weft::cli {

inline constexpr int kJournalFormat = 1;

struct JournalHeader {
  std::string campaign;  // the flags that decide each trial, and then "(wiring CHECKSUM)"
  std::string rtl;       // a checksum; empty in the journals of release 0.1.0

  bool operator==(const JournalHeader&) const = default;
};

struct StoredJournal {
  std::optional<JournalHeader> header;  // none if the run stopped before it was whole
  std::map<int, Trial> trials;
};

// Whether this is an ordinary file with a journal's header near its start.
bool is_journal(const std::string& path);

// Keeps every whole line, and gives a notice of each that a crash damaged. Throws InputError.
StoredJournal read_journal(const std::string& path);

// Adds a trial, unless it is there already. Throws InputError if it is there with other results.
void add_trial(std::map<int, Trial>& trials, const Trial& trial);

class Journal {
 public:
  // Reads the file, or starts one, for a run of the `wanted` trials. Throws InputError, and leaves
  // the file alone, if it is anything but the journal of that campaign on that RTL.
  Journal(std::string path, const JournalHeader& header, const std::vector<int>& wanted);

  const std::map<int, Trial>& trials() const { return trials_; }  // those stored before this run
  void add(const Trial& trial) const;

 private:
  void check_header(const JournalHeader& stored, const JournalHeader& ours,
                    const std::vector<int>& wanted) const;
  void append(const std::string& text) const;

  std::string path_;
  std::map<int, Trial> trials_;
};

}  // namespace weft::cli

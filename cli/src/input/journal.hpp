// The file behind `weft faults --resume`: a line of JSON that names the campaign, then one for each
// trial as it finishes.
#pragma once

#include <map>
#include <string>

#include "weft/tb/campaign.hpp"

namespace weft::cli {

inline constexpr int kJournalFormat = 1;

class Journal {
 public:
  // Reads the file, or starts one. `campaign` is the flags that decide each trial, and `rtl` a
  // checksum. Throws InputError, and leaves the file alone, if it is anything but that campaign's
  // journal.
  Journal(std::string path, const std::string& campaign, const std::string& rtl);

  const std::map<int, Trial>& trials() const { return trials_; }  // that it had at the start
  void add(const Trial& trial) const;

 private:
  void append(const std::string& text) const;

  std::string path_;
  std::map<int, Trial> trials_;
};

}  // namespace weft::cli

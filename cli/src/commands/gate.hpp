// --baseline: whether a sweep is worse than a stored one. docs/regressions.md has the rules.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "command_line.hpp"
#include "output/records.hpp"

namespace weft::cli {

class Regression : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::vector<Flag> with_gate_flags(std::vector<Flag> own);

// Without --baseline, it lets everything through.
class Gate {
 public:
  // Needs only the sweep's settings, so it can precede the simulation. Throws InputError if the
  // baseline cannot be read, or cannot be compared with such a sweep.
  Gate(const Arguments& arguments, const SweepRecord& planned);

  const std::string& baseline_path() const { return path_; }  // or empty

  void judge(const SweepRecord& measured) const;  // throws Regression

 private:
  std::string path_;
  double tolerance_;
  std::optional<SweepRecord> baseline_;
};

}  // namespace weft::cli

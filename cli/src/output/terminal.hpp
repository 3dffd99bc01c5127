// What the user sees on stderr while a command runs.
#pragma once

#include <iosfwd>
#include <string>

namespace weft::cli {

void notice(const std::string& message);

// Redraws one line of a terminal, and clears it when done.
class ProgressBar {
 public:
  ProgressBar();  // on stderr, and only if that is a terminal
  explicit ProgressBar(std::ostream& terminal) : terminal_{&terminal} {}
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(double fraction);

 private:
  std::ostream* terminal_;
  int percent_ = -1;
};

}  // namespace weft::cli

#include "output/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace weft::cli {

void notice(const std::string& message) { std::cerr << "weft: " << message << '\n'; }

ProgressBar::ProgressBar() : terminal_{isatty(STDERR_FILENO) != 0 ? &std::cerr : nullptr} {}

ProgressBar::~ProgressBar() {
  if (percent_ >= 0) *terminal_ << "\r\x1b[K" << std::flush;
}

void ProgressBar::show(double fraction) {
  constexpr int kWidth = 40;
  const int percent = std::clamp(static_cast<int>(fraction * 100), 0, 100);
  if (terminal_ == nullptr || percent == percent_) return;
  percent_ = percent;
  const std::string done(percent * kWidth / 100, '#');
  *terminal_ << fmt::format("\r[{:.<{}}] {:3}%", done, kWidth, percent) << std::flush;
}

}  // namespace weft::cli

#include "input/loads.hpp"

#include <fmt/core.h>

#include <cmath>

#include "shared/text.hpp"
#include "weft/topology/types.hpp"

namespace weft::cli {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view problem) {
  throw InputError{fmt::format(
      "--loads: {} {}; give loads from {:f} to 1, as a list (0.1,0.4) or a range (0.1:1.0:0.1)",
      in_quotes(text), problem, kSmallestLoad)};
}

double parse_load(std::string_view text) {
  const auto load = parse_real(text);
  if (!load) refuse(text, "is not a number");
  if (*load < kSmallestLoad || *load > 1) refuse(text, "is out of range");
  return *load;
}

void append(std::vector<double>& loads, double load) {
  if (loads.size() == kMaxLoads) {
    throw InputError{fmt::format("--loads: a sweep has at most {} points", kMaxLoads)};
  }
  loads.push_back(load);
}

void append_range(std::vector<double>& loads, std::string_view range) {
  const auto parts = split(range, ':');
  if (parts.size() != 3) refuse(range, "is not FIRST:LAST:STEP");
  const double first = round_load(parse_load(parts[0]));
  const double last = round_load(parse_load(parts[1]));
  const auto step = parse_real(parts[2]);
  if (!step || *step <= 0) refuse(range, "needs a step above 0");
  if (last < first) refuse(range, "ends before it starts");
  for (int i = 0; round_load(first + i * *step) <= last; ++i) {
    append(loads, round_load(first + i * *step));
  }
}

}  // namespace

std::vector<double> parse_loads(std::string_view text) {
  std::vector<double> loads;
  for (const std::string_view item : split(text, ',')) {
    if (item.find(':') == std::string_view::npos) {
      append(loads, parse_load(item));
    } else {
      append_range(loads, item);
    }
  }
  return loads;
}

double round_load(double load) { return std::round(load * 1e12) / 1e12; }

}  // namespace weft::cli

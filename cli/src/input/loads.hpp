// The value of --loads.
#pragma once

#include <string_view>
#include <vector>

namespace weft::cli {

inline constexpr int kMaxLoads = 200;
inline constexpr double kSmallestLoad = 1e-6;

// Takes loads and FIRST:LAST:STEP ranges, separated by commas. Throws InputError.
std::vector<double> parse_loads(std::string_view text);

// Removes the binary error of arithmetic on decimals, so that 0.1 + 0.2 is 0.3.
double round_load(double load);

}  // namespace weft::cli

// Words and numbers as users type them.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace weft::topo {

inline std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

// Empty unless the whole text is a decimal number from `least` to `most`.
inline std::optional<int> number_between(std::string_view text, int least, int most) {
  int value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || value < least || value > most) return std::nullopt;
  return value;
}

}  // namespace weft::topo

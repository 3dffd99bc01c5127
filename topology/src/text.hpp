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

// `kind` is such as "an anynet file". Throws InputError.
std::string read_text_file(const std::string& path, std::string_view kind, int most_mib);

// Removes the first line from `text` and returns it without its ending or comment.
std::string_view take_line(std::string_view& text);

class Words {
 public:
  explicit Words(std::string_view line, std::string_view separators = " \t\f\v")
      : rest_{line}, separators_{separators} {
    take();
  }

  std::string_view peek() const { return next_; }  // empty at the end of the line
  std::string_view take();

 private:
  std::string_view rest_;
  std::string_view separators_;
  std::string_view next_;
};

// A word in quotes. Bytes that do not print are spelled out: they are often the mistake.
std::string describe(std::string_view word);

}  // namespace weft::topo

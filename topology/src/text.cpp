#include "text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "weft/topology/types.hpp"

namespace weft::topo {

std::string read_text_file(const std::string& path, std::string_view kind, int most_mib) {
  const std::size_t most_bytes = std::size_t{1024} * 1024 * most_mib;
  std::ifstream file{path, std::ios::binary};
  std::string text;
  for (std::array<char, 1 << 16> block{}; file && text.size() <= most_bytes;) {
    file.read(block.data(), block.size());
    text.append(block.data(), file.gcount());
  }
  if (!file.is_open() || file.bad()) {
    throw InputError{
        fmt::format("{}: cannot read it: {}", path, std::generic_category().message(errno))};
  }
  if (text.size() > most_bytes) {
    throw InputError{fmt::format("{}: {} may be at most {} MiB", path, kind, most_mib)};
  }
  if (text.find('\0') != std::string::npos) {
    throw InputError{fmt::format("{}: not plain text; save it as UTF-8 or ASCII", path)};
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  // Text pasted from a web page has no-break spaces.
  for (std::size_t at = 0; (at = text.find("\xC2\xA0", at)) != std::string::npos;) {
    text.replace(at, 2, "  ");
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line.substr(0, std::min(line.find('#'), line.find("//")));
}

std::string_view Words::take() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(separators_), rest_.size()));
  const std::string_view word = rest_.substr(0, rest_.find_first_of(separators_));
  rest_.remove_prefix(word.size());
  return std::exchange(next_, word);
}

std::string describe(std::string_view word) {
  constexpr std::size_t kMaxShown = 40;
  if (word.empty()) return "the end of the line";
  std::string shown;
  for (const unsigned char c : word.substr(0, kMaxShown)) {
    shown += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", c);
  }
  return fmt::format("'{}{}'", shown, word.size() > kMaxShown ? "..." : "");
}

}  // namespace weft::topo

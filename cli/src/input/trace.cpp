#include "input/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "input/csv_reader.hpp"
#include "input/text.hpp"

namespace weft::cli {
namespace {

enum TraceColumn { kCycle, kSource, kDestination, kBytes };
constexpr std::array<std::string_view, 4> kColumnNames = {"cycle", "source", "destination",
                                                          "bytes"};
constexpr std::string_view kSeparators = ",;\t| ";
constexpr std::string_view kHeaderHint =
    "a trace needs a header that names the columns cycle, source, destination and bytes";
constexpr int kHeaderWithinLines = 100;
constexpr std::size_t kMaxLineKibibytes = 64;

struct Header {
  int line = 1;
  char separator = ',';
  std::vector<std::string> names;
  std::string_view body;  // the text below it

  std::size_t position(std::string_view name) const {
    return std::find(names.begin(), names.end(), name) - names.begin();
  }
  bool has(std::string_view name) const { return position(name) < names.size(); }
  std::size_t columns_found() const {
    return std::count_if(kColumnNames.begin(), kColumnNames.end(),
                         [this](std::string_view name) { return has(name); });
  }
};

std::vector<std::string> column_names(std::string_view line, char separator) {
  if (line.starts_with("# ")) line.remove_prefix(2);  // as NumPy writes a header
  const std::string lowered = lower_case(line);
  CsvReader reader{lowered, separator};
  return reader.next() ? reader.cells() : std::vector<std::string>{};
}

// The line and separator that give the most column names, which passes over any title. Spaces
// come last, so that a title which mentions the columns does not win over the real header.
Header likeliest_header(std::string_view text) {
  Header best;
  for (const char separator : kSeparators) {
    std::string_view unread = text;
    for (int line = 1; line <= kHeaderWithinLines && !unread.empty(); ++line) {
      Header header{line, separator, column_names(take_line(unread), separator), {}};
      header.body = unread;
      if (header.columns_found() > best.columns_found()) best = header;
      if (best.columns_found() == kColumnNames.size()) return best;
    }
  }
  return best;
}

void check_header(const Header& header) {
  if (header.columns_found() == 0) throw InputError{fmt::format("no header; {}", kHeaderHint)};
  for (const std::string_view name : kColumnNames) {
    const auto count = std::count(header.names.begin(), header.names.end(), name);
    if (count == 0) throw InputError{fmt::format("no column '{}'; {}", name, kHeaderHint)};
    if (count > 1) throw InputError{fmt::format("two columns are named '{}'", name)};
  }
}

// Checked first, so that a file of another kind is not split into millions of cells.
void check_line_lengths(std::string_view text, std::string_view file_name) {
  for (int line = 1; !text.empty(); ++line) {
    if (take_line(text).size() <= kMaxLineKibibytes << 10) continue;
    throw InputError{fmt::format("{}:{}: a line of a trace has at most {} KiB", file_name, line,
                                 kMaxLineKibibytes)};
  }
}

// Traces that were joined end to end repeat their header.
bool repeats_header(const std::vector<std::string>& cells, const Header& header) {
  return std::equal(cells.begin(), cells.end(), header.names.begin(), header.names.end(),
                    [](const auto& cell, const auto& name) { return lower_case(cell) == name; });
}

Packet parse_packet(const std::vector<std::string>& cells, const Header& header,
                    const TraceLimits& limits) {
  for (std::size_t i = header.names.size(); i < cells.size(); ++i) {
    if (cells[i].empty()) continue;
    throw InputError{fmt::format(
        "this row has {} cells but the header has {}; write numbers with no thousands separator",
        cells.size(), header.names.size())};
  }
  const auto cell = [&](TraceColumn column, std::int64_t least, std::int64_t most) {
    const std::string_view name = kColumnNames[column];
    const std::size_t position = header.position(name);
    if (position >= cells.size()) {
      throw InputError{fmt::format("the row that starts with {} has no '{}' cell",
                                   in_quotes(cells.front()), name)};
    }
    return parse_whole(cells[position], least, most, name);
  };
  Packet packet;
  packet.created = Cycles{cell(kCycle, 0, limits.last_cycle)};
  packet.source = NodeId{static_cast<int>(cell(kSource, 0, limits.nodes - 1))};
  packet.destination = NodeId{static_cast<int>(cell(kDestination, 0, limits.nodes - 1))};
  packet.bytes = static_cast<int>(cell(kBytes, limits.smallest_bytes, kMaxPacketBytes));
  return packet;
}

}  // namespace

std::vector<Packet> read_trace(const std::string& path, const TraceLimits& limits) {
  return parse_trace(read_text_file(path, kMaxTraceMebibytes), path, limits);
}

std::vector<Packet> parse_trace(std::string_view text, std::string_view file_name,
                                const TraceLimits& limits) {
  check_line_lengths(text, file_name);
  const Header header = likeliest_header(text);
  int line = header.line;
  try {
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
      throw InputError{fmt::format("the file is empty; {}", kHeaderHint)};
    }
    check_header(header);
    std::vector<Packet> packets;
    for (CsvReader row{header.body, header.separator, header.line + 1}; row.next();) {
      line = row.line();
      if (row.has_unclosed_quote()) throw InputError{"a quote in this row is never closed"};
      if (repeats_header(row.cells(), header)) continue;
      if (packets.size() == limits.rows) {
        throw InputError{fmt::format("a trace has at most {} packets", limits.rows)};
      }
      packets.push_back(parse_packet(row.cells(), header, limits));
    }
    if (packets.empty()) throw InputError{"no packets follow the header"};
    return packets;
  } catch (const InputError& error) {
    throw InputError{fmt::format("{}:{}: {}", file_name, line, error.what())};
  }
}

}  // namespace weft::cli

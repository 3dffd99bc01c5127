#include "input/csv_reader.hpp"

#include <algorithm>

#include "shared/text.hpp"

namespace weft::cli {
namespace {

// The space matters: "#N/A" is a spreadsheet's broken cell, and must not hide its row.
bool is_comment(std::string_view line) {
  line = trim(line);
  return line == "#" || line.starts_with("# ") || line.starts_with("```");
}

}  // namespace

CsvReader::CsvReader(std::string_view text, char separator, int first_line, OnComment on_comment)
    : unread_{text},
      separator_{separator},
      next_line_{first_line},
      on_comment_{std::move(on_comment)} {
  csv_init(&parser_, 0);
  csv_set_delim(&parser_, separator);
}

CsvReader::~CsvReader() { csv_free(&parser_); }

bool CsvReader::next() {
  while (!unread_.empty() && record_closed_) {
    unread_ = without_byte_order_mark(unread_);
    std::string_view after_line = unread_;
    if (const std::string_view line = take_line(after_line); is_comment(line)) {
      if (on_comment_) on_comment_(line, next_line_);
      unread_ = after_line;
      ++next_line_;
      continue;
    }
    read_record();
    const auto is_empty = [](const std::string& cell) { return cell.empty(); };
    if (separator_ == ' ') std::erase_if(cells_, is_empty);
    if (!record_closed_ || !std::all_of(cells_.begin(), cells_.end(), is_empty)) return true;
  }
  return false;
}

void CsvReader::read_record() {
  const auto on_cell = [](void* bytes, std::size_t size, void* self) {
    const std::string_view cell{static_cast<const char*>(bytes), size};
    static_cast<CsvReader*>(self)->cells_.emplace_back(trim(cell));
  };
  const auto on_record = [](int /*terminator*/, void* self) {
    static_cast<CsvReader*>(self)->record_closed_ = true;
  };
  const auto feed = [&](std::string_view bytes) {
    return csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_record, this) ==
           bytes.size();
  };

  cells_.clear();
  record_line_ = next_line_;
  record_closed_ = false;
  csv_set_opts(&parser_, CSV_REPALL_NL);
  while (!record_closed_ && !unread_.empty()) {
    ++next_line_;
    if (!feed(take_line(unread_)) || !feed("\n")) return;
    // A cell that spans lines must be quoted properly, or a stray quote would swallow rows.
    csv_set_opts(&parser_, CSV_REPALL_NL | CSV_STRICT);
  }
}

}  // namespace weft::cli

// Splits CSV text into records, and knows the line on which each starts.
#pragma once

#include <csv.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::cli {

class CsvReader {
 public:
  using OnComment = std::function<void(std::string_view text, int line)>;

  // A space as `separator` stands for any run of spaces. `text` must outlive the reader.
  CsvReader(std::string_view text, char separator, int first_line = 1, OnComment on_comment = {});
  ~CsvReader();
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;

  // Moves to the next record that holds anything, past comments and code fences. False at the end.
  bool next();

  const std::vector<std::string>& cells() const { return cells_; }
  int line() const { return record_line_; }
  bool has_unclosed_quote() const { return !record_closed_; }

 private:
  void read_record();

  csv_parser parser_{};
  std::string_view unread_;
  char separator_;
  int next_line_;
  OnComment on_comment_;
  int record_line_ = 0;
  bool record_closed_ = true;
  std::vector<std::string> cells_;
};

}  // namespace weft::cli

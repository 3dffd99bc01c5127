#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "report/formats.hpp"

namespace weft::report {
namespace {

void write_fields(std::ostream& out, const Results& results) {
  std::vector<Field> fields = results.settings;
  fields.insert(fields.end(), results.summary.begin(), results.summary.end());
  std::erase_if(fields, [](const Field& field) { return field.column.heading.empty(); });
  std::size_t width = 0;
  for (const Field& field : fields) width = std::max(width, field.column.heading.size());
  for (const Field& field : fields) {
    out << fmt::format("{:<{}}  {}\n", field.column.heading, width, display(field));
  }
}

// Appends one column, padded to its widest cell, to the lines of the table.
void append_column(std::vector<std::string>& lines, const Column& column,
                   const std::vector<Value>& values) {
  std::vector<std::string> cells{column.heading, column.unit};
  for (const Value& value : values) cells.push_back(display(value, column));
  std::size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, cell.size());
  const bool is_text = !values.empty() && std::holds_alternative<std::string>(values.front());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    lines[i] += is_text ? fmt::format("{:<{}}  ", cells[i], width)
                        : fmt::format("{:>{}}  ", cells[i], width);
  }
}

void write_table(std::ostream& out, const Table& table) {
  const std::size_t shown = std::min(table.rows, kMaxTextRows);
  std::vector<std::vector<Value>> by_column(table.columns.size());
  for (std::size_t r = 0; r < shown; ++r) {
    const std::vector<Value> row = table.row(r);
    for (std::size_t c = 0; c < row.size(); ++c) by_column[c].push_back(row[c]);
  }

  std::vector<std::string> lines(shown + 2);
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    if (!table.columns[c].heading.empty()) append_column(lines, table.columns[c], by_column[c]);
  }
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) out << line << '\n';
  }
  if (shown < table.rows) {
    out << fmt::format("The first {} of {} rows; --csv and --json give all.\n", shown, table.rows);
  }
}

}  // namespace

void write_text(std::ostream& out, const Results& results) {
  write_fields(out, results);
  if (results.subjects) {
    out << '\n';
    write_table(out, *results.subjects);
  }
  if (!results.print_table) return;
  if (!results.table.columns.empty()) write_table(out << '\n', results.table);
  for (const Table& table : results.more_tables) {
    if (!table.title.empty()) write_table(out << '\n' << table.title << '\n', table);
  }
}

}  // namespace weft::report

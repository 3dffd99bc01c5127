#include <iomanip>
#include <sstream>

#include "report/formats.hpp"

namespace weft::report {
namespace {

// A spreadsheet would run such text as a formula, and a file's name could be such text.
bool looks_like_a_formula(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr && text->find_first_of("=+-@\t\r") == 0;
}

std::string csv_cell(const Value& value) {
  if (std::holds_alternative<std::monostate>(value)) return "";
  if (const bool* yes = std::get_if<bool>(&value)) return *yes ? "true" : "false";
  std::string text = display(value, Column{});
  if (looks_like_a_formula(value)) text.insert(0, 1, '\'');
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::ostringstream cell;
  cell << std::quoted(text, '"', '"');
  return cell.str();
}

}  // namespace

void write_csv(std::ostream& out, const Results& results) {
  const Table& table = results.table;
  for (const Column& column : table.columns) out << column.key << ',';
  out << "format\n";
  for (std::size_t r = 0; r < table.rows; ++r) {
    for (const Value& value : table.row(r)) out << csv_cell(value) << ',';
    out << kOutputFormat << '\n';
  }
}

}  // namespace weft::report

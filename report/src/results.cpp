#include "report/results.hpp"

#include <fmt/core.h>

#include <utility>

namespace weft::report {
namespace {

struct Display {
  std::optional<int> decimals;

  std::string operator()(std::monostate /*none*/) const { return "-"; }
  std::string operator()(bool yes) const { return yes ? "yes" : "no"; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(std::uint64_t number) const { return std::to_string(number); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(double number) const {
    return decimals ? fmt::format("{:.{}f}", number, *decimals) : fmt::format("{}", number);
  }
  std::string operator()(const std::vector<double>& numbers) const {
    std::string text;
    for (const double number : numbers) text += (text.empty() ? "" : ", ") + (*this)(number);
    return text;
  }
};

}  // namespace

Table table_of(std::string key, std::string title, std::vector<std::vector<Field>> rows) {
  std::vector<Column> columns;
  std::vector<std::vector<Value>> values(rows.size());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    columns.resize(rows[r].size());
    for (std::size_t c = 0; c < columns.size(); ++c) {
      if (columns[c].heading.empty()) columns[c] = rows[r][c].column;
      values[r].push_back(std::move(rows[r][c].value));
    }
  }
  return {std::move(key), std::move(title), columns, values.size(),
          [values](std::size_t index) { return values[index]; }};
}

std::string display(const Value& value, const Column& column) {
  return std::visit(Display{column.decimals}, value);
}

std::string display(const Field& field) {
  const std::string value = display(field.value, field.column);
  return field.column.unit.empty() ? value : value + " " + field.column.unit;
}

}  // namespace weft::report

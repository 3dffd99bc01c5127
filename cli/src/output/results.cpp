#include "output/results.hpp"

#include <fmt/core.h>

namespace weft::cli {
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

std::string display(const Value& value, const Column& column) {
  return std::visit(Display{column.decimals}, value);
}

std::string display(const Field& field) {
  const std::string value = display(field.value, field.column);
  return field.column.unit.empty() ? value : value + " " + field.column.unit;
}

}  // namespace weft::cli

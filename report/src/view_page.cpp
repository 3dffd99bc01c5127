#include "report/view_page.hpp"

#include <fmt/core.h>

#include <ostream>

#include "assets.hpp"
#include "html_page.hpp"
#include "view_data.hpp"

namespace weft::report {
namespace {

void write_caption(std::ostream& out, const std::vector<Field>& fields) {
  out << "<p>";
  for (const Field& field : fields) {
    if (field.column.heading.empty() || field.value == Value{} || field.value == Value{""})
      continue;
    out << fmt::format("<span>{}: {}</span> ", html_text(field.column.heading),
                       html_text(display(field)));
  }
  out << "</p>";
}

// The caption of a table with one row, such as a load or a trial, which the settings do not name.
std::vector<Field> sole_row(const Table& table) {
  constexpr std::size_t kMostShown = 6;
  std::vector<Field> fields;
  if (table.rows != 1) return fields;
  const std::vector<Value> row = table.row(0);
  for (std::size_t i = 0; i < row.size() && fields.size() < kMostShown; ++i) {
    if (!table.columns[i].heading.empty()) fields.push_back({table.columns[i], row[i]});
  }
  return fields;
}

}  // namespace

void write_view(std::ostream& out, const Results& results, const Recording& recording,
                int queue_bytes) {
  write_page_head(out, results.title, view_css());
  out << fmt::format("<body>\n<header><h1>{}</h1>", html_text(results.title));
  write_caption(out, results.settings);
  if (results.command != "replay") write_caption(out, sole_row(results.table));
  write_page_notices(out, results.notices);
  out << "</header>\n" << view_html();
  write_page_data(out, "recording", view_json(recording, queue_bytes));
  write_page_script(out, chart_js());
  write_page_script(out, view_js());
  out << "</body>\n</html>\n";
}

}  // namespace weft::report

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "assets.hpp"
#include "html_page.hpp"
#include "report/formats.hpp"

namespace weft::report {
namespace {

void write_figures(std::ostream& out, const Results& results) {
  out << "<div class=\"charts\">\n";
  for (const Chart& chart : results.charts) {
    out << fmt::format(
        "<figure><h2>{0}</h2><div class=\"plot\"><canvas role=\"img\" aria-label=\"{0}\"></canvas>"
        "</div></figure>\n",
        html_text(chart.title));
  }
  for (const Drawing& drawing : results.drawings) {
    out << fmt::format("<figure><h2>{}</h2>{}</figure>\n", html_text(drawing.title), drawing.svg);
  }
  out << "</div>\n";
  // Graphviz has escaped the labels. What comes before <svg> is XML that HTML does not take.
  if (const auto svg = results.picture_svg.find("<svg"); svg != std::string::npos) {
    out << R"(<label><input type="checkbox" id="zoom"> Full size</label><figure class="picture">)"
        << results.picture_svg.substr(svg) << "</figure>\n";
  }
}

void write_fields(std::ostream& out, std::string_view title, const std::vector<Field>& fields) {
  out << fmt::format("<section><h2>{}</h2><dl>\n", title);
  for (const Field& field : fields) {
    if (field.column.heading.empty()) continue;
    out << fmt::format("<dt>{}</dt><dd>{}</dd>\n", html_text(field.column.heading),
                       html_text(display(field)));
  }
  out << "</dl></section>\n";
}

void write_html_table(std::ostream& out, const Table& table) {
  out << fmt::format(
      "<section class=\"wide\"><h2>{}</h2><div class=\"scroll\"><table>\n<thead><tr>",
      html_text(table.title));
  for (const Column& column : table.columns) {
    if (column.heading.empty()) continue;
    out << fmt::format("<th>{}<small>{}</small></th>", html_text(column.heading),
                       html_text(column.unit));
  }
  out << "</tr></thead>\n<tbody>\n";
  const std::size_t shown = std::min(table.rows, kMaxHtmlRows);
  for (std::size_t r = 0; r < shown; ++r) {
    const std::vector<Value> row = table.row(r);
    out << "<tr>";
    for (std::size_t c = 0; c < row.size(); ++c) {
      const Column& column = table.columns[c];
      if (column.heading.empty()) continue;
      constexpr std::size_t kLongestLine = 40;
      const std::string text = display(row[c], column);
      out << (text.size() > kLongestLine ? "<td class=\"prose\">" : "<td>") << html_text(text)
          << "</td>";
    }
    out << "</tr>\n";
  }
  out << "</tbody></table></div>\n";
  if (shown < table.rows) {
    out << fmt::format("<p>The first {} of {} rows; --csv and --json give all.</p>\n", shown,
                       table.rows);
  }
  out << "</section>\n";
}

void write_scripts(std::ostream& out, const std::vector<Chart>& charts) {
  write_page_data(out, "charts", charts_json(charts));
  write_page_script(out, chart_js());
  write_page_script(out, report_js());
}

}  // namespace

void write_html(std::ostream& out, const Results& results) {
  write_page_head(out, results.title, report_css());
  out << fmt::format("<body>\n<h1>{}</h1>\n<p>{}</p>\n", html_text(results.title),
                     html_text(results.explanation));
  write_page_notices(out, results.notices);
  write_figures(out, results);
  out << "<div class=\"details\">\n";
  if (!results.table.columns.empty()) write_html_table(out, results.table);
  for (const Table& table : results.more_tables) {
    if (!table.title.empty()) write_html_table(out, table);
  }
  if (results.subjects) write_html_table(out, *results.subjects);
  if (!results.summary.empty()) write_fields(out, "Summary", results.summary);
  write_fields(out, "Settings", results.settings);
  out << "</div>\n";
  if (!results.charts.empty()) write_scripts(out, results.charts);
  out << "</body>\n</html>\n";
}

}  // namespace weft::report

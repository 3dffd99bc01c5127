#include "view/view_page.hpp"

#include <fmt/core.h>

#include <ostream>

#include "output/assets.hpp"
#include "output/html_page.hpp"
#include "view/view_data.hpp"

namespace weft::cli {

void write_view(std::ostream& out, const Results& results, const Recording& recording,
                int queue_bytes) {
  write_page_head(out, results.title, view_css());
  out << fmt::format("<body>\n<header><h1>{}</h1><p>", html_text(results.title));
  for (const Field& field : results.settings) {
    if (field.column.heading.empty()) continue;
    out << fmt::format("<span>{}: {}</span> ", html_text(field.column.heading),
                       html_text(display(field)));
  }
  out << "</p></header>\n" << view_html();
  write_page_data(out, "recording", view_json(recording, queue_bytes));
  write_page_script(out, chart_js());
  write_page_script(out, view_js());
  out << "</body>\n</html>\n";
}

}  // namespace weft::cli

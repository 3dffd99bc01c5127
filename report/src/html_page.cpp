#include "html_page.hpp"

#include <fmt/core.h>

#include <ostream>

namespace weft::report {

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_markup = std::string_view{"&<>\"'"}.find(c) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string{c};
  }
  return escaped;
}

void write_page_head(std::ostream& out, std::string_view title, std::string_view css) {
  out << R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
)";
  out << fmt::format("<meta name=\"generator\" content=\"Weft {}\">\n", WEFT_VERSION)
      << fmt::format("<title>{}</title>\n<style>\n{}</style>\n</head>\n", html_text(title), css);
}

void write_page_notices(std::ostream& out, const std::vector<std::string>& notices) {
  if (notices.empty()) return;
  out << "<ul class=\"notices\" aria-label=\"Notices\">\n";
  for (const std::string& notice : notices) out << "<li>" << html_text(notice) << "</li>\n";
  out << "</ul>\n";
}

void write_page_data(std::ostream& out, std::string_view id, std::string_view json) {
  out << fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (const char c : json) c == '<' ? out << "\\u003c" : out << c;
  out << "</script>\n";
}

void write_page_script(std::ostream& out, std::string_view source) {
  out << "<script>\n" << source << "</script>\n";
}

}  // namespace weft::report

// What every page that Weft writes has in common.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace weft::report {

std::string html_text(std::string_view text);

// Up to the end of <head>. It forbids the page any request.
void write_page_head(std::ostream& out, std::string_view title, std::string_view css);

// A list, or nothing if there are none.
void write_page_notices(std::ostream& out, const std::vector<std::string>& notices);

// `json` as an element that a script can read, and that no text in it can close.
void write_page_data(std::ostream& out, std::string_view id, std::string_view json);

void write_page_script(std::ostream& out, std::string_view source);

}  // namespace weft::report

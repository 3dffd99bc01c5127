// The formats in which results are written.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "report/results.hpp"

namespace weft::report {

// Tables for people stop here, and say so. JSON and CSV hold every row.
inline constexpr std::size_t kMaxTextRows = 200;
inline constexpr std::size_t kMaxHtmlRows = 1000;

void write_text(std::ostream& out, const Results& results);
void write_csv(std::ostream& out, const Results& results);
void write_json(std::ostream& out, const Results& results);

// One page that needs no other file and makes no request.
void write_html(std::ostream& out, const Results& results);

// What the page's script draws.
std::string charts_json(const std::vector<Chart>& charts);

}  // namespace weft::report

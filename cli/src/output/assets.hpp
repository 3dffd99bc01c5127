// Files that the build embeds, so that a report stands alone.
#pragma once

#include <string_view>

namespace weft::cli {

std::string_view chart_js();
std::string_view report_js();
std::string_view report_css();

}  // namespace weft::cli

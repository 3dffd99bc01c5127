// Files that the build embeds, so that a page stands alone.
#pragma once

#include <string_view>

namespace weft::report {

std::string_view chart_js();
std::string_view report_js();
std::string_view report_css();
std::string_view view_html();
std::string_view view_css();
std::string_view view_js();

}  // namespace weft::report

// Draws a graph with Graphviz.
#pragma once

#include <string>
#include <string_view>

namespace weft::report {

// "svg", "png" or "dot", from a file's extension. Throws InputError for any other.
std::string picture_format(std::string_view file_name);

// The picture's bytes. Throws InputError if Graphviz is missing or fails.
std::string draw(const std::string& dot_source, const std::string& format);

}  // namespace weft::report

// weft merge JOURNALS: reports the trials that a campaign finished, on whatever RTL it ran.
#pragma once

#include <string>

#include "shared/command_line.hpp"

namespace weft::cli {

// `journal` is one of the operands, and is known to be a journal. Simulates nothing.
void merge_journals(const Arguments& arguments, const std::string& journal);

}  // namespace weft::cli

// The flags that watch a run: --view and --wave, and what narrows them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/recorder.hpp"
#include "shared/command_line.hpp"

namespace weft::cli {

std::vector<Flag> watch_flags();

// Throws InputError for a bad value, or for a flag that has nothing to narrow.
RecorderOptions chosen_recorder(const Arguments& arguments, const Topology& topology);

}  // namespace weft::cli

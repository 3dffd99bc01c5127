// A GTKWave save file, with the signals along one packet's path.
#pragma once

#include <filesystem>
#include <iosfwd>

#include "record/recording.hpp"

namespace weft::report {

// Writes the layout for the recording's followed packet. There must be one.
void write_wave_layout(std::ostream& out, const Recording& recording,
                       const std::filesystem::path& wave);

// False once GTKWave has saved the user's own arrangement over it.
bool is_weft_wave_layout(const std::filesystem::path& file);

}  // namespace weft::report

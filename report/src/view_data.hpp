// What the viewer's script reads. report/assets/view/model.js describes the fields.
#pragma once

#include <string>

#include "record/recording.hpp"

namespace weft::report {

inline constexpr int kViewFormat = 2;

// Times count from the recording's origin. Throws InputError if Graphviz cannot lay the network
// out.
std::string view_json(const Recording& recording, int queue_bytes);

}  // namespace weft::report

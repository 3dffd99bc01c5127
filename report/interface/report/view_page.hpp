// The page that plays a recording. It needs no other file and makes no request.
#pragma once

#include <iosfwd>

#include "record/recording.hpp"
#include "report/results.hpp"

namespace weft::report {

// Of the results, it shows the title, the settings, and the table if that has one row.
void write_view(std::ostream& out, const Results& results, const Recording& recording,
                int queue_bytes);

}  // namespace weft::report

// A job's calls and messages in the Trace Event format, which Perfetto opens. docs/mpi.md has it.
#pragma once

#include <iosfwd>

#include "job.hpp"

namespace weft::mpi {

void write_timeline(std::ostream& out, const Job& job, const CallRecord& record);

}  // namespace weft::mpi

#pragma once

#include <string_view>

namespace weft::mpi {

// Open MPI keeps a file's shared pointer beside it, in FILE-JOB-PROCESS.lock, which a crash would
// leave. Once MPI_File_open has returned, every rank has that open, and it needs its name no more.
void remove_lock_file(std::string_view file);

}  // namespace weft::mpi

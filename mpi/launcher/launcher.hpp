// Runs an MPI program on a Machine: a process for each rank, whose calls its node's driver makes.
#pragma once

#include "job.hpp"

namespace weft::mpi {

// No rank's process outlives it. Throws InputError if the program cannot be started.
JobResult run_job(Machine& machine, const Job& job);

}  // namespace weft::mpi

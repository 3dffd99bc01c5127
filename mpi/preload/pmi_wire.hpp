// PMI-1 as MPICH speaks it, on a socket.
#pragma once

#include "preload/real_rank.hpp"

namespace weft::mpi {

// Returns MPI's end of a socket within the process. A thread answers, while MPI waits for it.
int serve_pmi_wire(RealRank& rank);

}  // namespace weft::mpi

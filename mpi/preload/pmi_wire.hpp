// PMI-1 as MPICH speaks it, on a socket.
#pragma once

#include "preload/real_rank.hpp"

namespace weft::mpi {

// Returns MPI's end of a socket within the process.
int serve_pmi_wire(RealRank& rank);

}  // namespace weft::mpi

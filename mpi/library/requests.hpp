// Completes sends and receives: MPI's waits and tests.
#pragma once

#include "rank.hpp"

namespace weft::mpi {

inline constexpr MPI_Status kEmptyStatus{MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_SUCCESS, 0, 0};
inline constexpr MPI_Status kNullProcessStatus{MPI_PROC_NULL, MPI_ANY_TAG, MPI_SUCCESS, 0, 0};

// Only calls that give several statuses may write a status's MPI_ERROR, so this leaves it.
void give_status(MPI_Status* status, const MPI_Status& outcome);

void wait_for(Rank& self, MPI_Request& request, MPI_Status* status);

// Fills the buffers of freed receives. Call it wherever a program could learn that one has ended.
void fill_freed_receives(Rank& self);

}  // namespace weft::mpi

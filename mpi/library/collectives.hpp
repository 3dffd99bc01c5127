// Calls the driver's collectives through the launcher.
#pragma once

#include "rank.hpp"

namespace weft::mpi {

// Runs one collective. Its arguments and results are those of the driver's Group, as pieces.
std::vector<Piece> exchange(Rank& self, const Communicator& comm, Exchange which, int root,
                            const std::vector<Buffer>& pieces, const Combine& combine = {});

// Copies as much of each piece as fits, and then throws if any did not. The first piece is from
// rank `first_source`.
void store(const std::vector<Piece>& pieces, const std::vector<Buffer>& buffers,
           int first_source = 0);

int checked_root(int root, const Communicator& comm);

}  // namespace weft::mpi

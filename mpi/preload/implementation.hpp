// What differs between Open MPI and MPICH: how each is told to use Weft, and nothing else.
#pragma once

#include <optional>
#include <string>

#include "preload/real_rank.hpp"

namespace weft::mpi {

struct Implementation {
  enum class Family { kOpenMpi4, kMpichWithLibfabric, kOther };

  Family family = Family::kOther;
  std::string name;  // with its version
};

Implementation identify_mpi();  // the one that the process has loaded

// If it cannot run on Weft, returns why, in words that follow a rank's name.
std::optional<std::string> open_provider(const Implementation& mpi);

// Sets its environment, just before it starts, so that it has no other way to another rank.
void direct_to_weft(const Implementation& mpi, RealRank& rank);

}  // namespace weft::mpi

// What the launcher knows of one rank, and how a report words that.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver_calls.hpp"
#include "process.hpp"
#include "provider_calls.hpp"

namespace weft::mpi {

enum class Stage { kSpare, kStarting, kRunning, kFinalized, kExited };

struct RankState {
  int number = 0;
  Stage stage = Stage::kSpare;
  Launch launch{};
  std::optional<Process> process{};
  std::optional<DriverCalls> driver{};  // its freed receives still match after MPI_Finalize
  std::optional<ProviderCalls> provider{};
  std::optional<Features> features{};  // which a program that release 0.2.0 built does not give
  std::string function{};              // the last MPI function that it called
  Call call = Call::kInit;             // and the last call to the launcher

  bool is_real() const { return features && features->real; }
};

// A line for each rank, which begins with a line break. `nodes` may add what their drivers say.
std::string where_ranks_are(const Job& job, const std::vector<RankState>& ranks,
                            const std::vector<WaitingNode>& nodes);

}  // namespace weft::mpi

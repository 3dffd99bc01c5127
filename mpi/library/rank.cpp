#include "rank.hpp"

namespace weft::mpi {

int place_of(int world_rank, const Members& members) {
  const auto found = std::ranges::find(members, world_rank);
  return found == members.end() ? MPI_UNDEFINED : static_cast<int>(found - members.begin());
}

Rank& Rank::get() {
  static Rank* const self = new Rank;
  return *self;
}

const SharedCommunicator& Rank::communicator(MPI_Comm handle) {
  const SharedCommunicator& found = communicators.at(handle);
  report_to(*found);
  return found;
}

void Rank::enter(std::optional<Phase> needed) {
  on_error = MPI_ERRORS_ARE_FATAL;
  if (phase == Phase::kRunning) communicator(MPI_COMM_WORLD);
  if (!needed || phase == needed) return;
  throw Error{MPI_ERR_OTHER, phase == Phase::kBeforeInit ? "MPI_Init has not been called"
                             : phase == Phase::kRunning  ? "MPI_Init has been called already"
                                                         : "MPI_Finalize has been called"};
}

int Rank::fail(const Error& error) {
  if (on_error == MPI_ERRORS_RETURN) return error.code;
  connection.abort(1, std::string{"failed in "} + connection.function() + ": " + error.text + " (" +
                          error_class(error.code).name + ")");
}

}  // namespace weft::mpi

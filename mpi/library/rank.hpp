// All that MPI keeps in one process, and the way into it from an MPI function.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "datatype.hpp"
#include "handles.hpp"
#include "rank/connection.hpp"

namespace weft::mpi {

using Members = std::vector<int>;  // ranks of the world, in the order of their ranks here

int place_of(int world_rank, const Members& members);  // or MPI_UNDEFINED

// A communicator's number gives it two of the driver's 65,536 contexts.
enum CommunicatorNumber { kWorldNumber, kSelfNumber, kSetUpNumber, kFirstFreeNumber };
inline constexpr int kCommunicatorNumbers = 1 << 15;

struct Communicator {
  Members members;
  int rank = 0;
  int number = kWorldNumber;
  MPI_Errhandler on_error = MPI_ERRORS_ARE_FATAL;

  int size() const { return static_cast<int>(members.size()); }
  int message_context() const { return 2 * number; }
  int collective_context() const { return 2 * number + 1; }
};

// Requests share it, so that it outlives MPI_Comm_free and keeps its number until they end.
using SharedCommunicator = std::shared_ptr<Communicator>;

struct Request {
  SharedCommunicator communicator;
  std::optional<Buffer> into{};         // of a receive
  std::optional<MPI_Status> outcome{};  // if it has ended with no need of the launcher
};

enum class Phase { kBeforeInit, kRunning, kFinalized };

struct Rank {
  // The process's only Rank. It is never destroyed, since exit handlers may call MPI.
  static Rank& get();

  // Both of these make the communicator's error handler apply to the call under way.
  const SharedCommunicator& communicator(MPI_Comm handle);
  void report_to(const Communicator& communicator) { on_error = communicator.on_error; }

  Buffer buffer(const void* data, int count, MPI_Datatype type) {
    return datatypes.at(type).buffer(data, count);
  }

  void enter(std::optional<Phase> needed);
  int fail(const Error& error);  // ends the run, unless errors return

  Connection connection;
  Phase phase = Phase::kBeforeInit;
  Welcome job;
  int thread_level = MPI_THREAD_SINGLE;
  MPI_Errhandler on_error = MPI_ERRORS_ARE_FATAL;

  Handles<SharedCommunicator> communicators{MPI_COMM_NULL, MPI_ERR_COMM, "communicator"};
  Handles<Members> groups{MPI_GROUP_NULL, MPI_ERR_GROUP, "group"};
  Handles<Datatype> datatypes = predefined_datatypes();
  Handles<MPI_User_function*> operations{MPI_OP_NULL, MPI_ERR_OP, "operation"};
  Handles<Request> requests{MPI_REQUEST_NULL, MPI_ERR_REQUEST, "request"};

  std::map<int, std::weak_ptr<Communicator>> communicators_by_number;
  std::vector<MPI_Request> freed_receives;  // whose buffers are still to be filled
};

// Runs the body of an MPI function, and returns its error code.
template <typename Body>
int guard(const char* function, Body body, std::optional<Phase> needed = Phase::kRunning) {
  Rank& self = Rank::get();
  const Connection::Scope scope{self.connection, function};
  try {
    self.enter(needed);
    body(self);
    return MPI_SUCCESS;
  } catch (const Error& error) {
    return self.fail(error);
  }
}

}  // namespace weft::mpi

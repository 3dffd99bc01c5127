// Starting and ending, the clock, and error handlers.
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "rank.hpp"
#include "requests.hpp"

namespace weft::mpi {
namespace {

// Unlike Rank::get(), reading this needs no launcher.
Phase phase_of_process = Phase::kBeforeInit;

// It runs before the program's own constructors, which may read a clock.
[[gnu::constructor(101)]] void prepare_process() {
  buffer_output_by_line();
  Clock::get().start();
}

void initialise(Rank& self) {
  self.job = self.connection.join(false, "built-in");
  Communicator world{Members(self.job.size), self.job.rank, kWorldNumber};
  std::iota(world.members.begin(), world.members.end(), 0);
  const Communicator alone{{self.job.rank}, 0, kSelfNumber};
  self.communicators.predefine(MPI_COMM_WORLD, std::make_shared<Communicator>(world));
  self.communicators.predefine(MPI_COMM_SELF, std::make_shared<Communicator>(alone));
  self.groups.predefine(MPI_GROUP_EMPTY, {});
  for (MPI_Op op = MPI_MAX; op <= MPI_MINLOC; ++op) self.operations.predefine(op, nullptr);
  phase_of_process = self.phase = Phase::kRunning;
}

MPI_Errhandler checked_handler(MPI_Errhandler handler) {
  if (handler == MPI_ERRORS_ARE_FATAL || handler == MPI_ERRORS_RETURN) return handler;
  throw Error{MPI_ERR_ARG, "the handler must be MPI_ERRORS_ARE_FATAL or MPI_ERRORS_RETURN"};
}

int set_result(int* result, int value) {
  if (result == nullptr) return MPI_ERR_ARG;
  *result = value;
  return MPI_SUCCESS;
}

[[noreturn]] void refuse(const char* function) {
  Rank::get().connection.abort(
      1, std::string{"called "} + function + ", which Weft's MPI does not support");
}

}  // namespace

extern "C" {

int MPI_Init(int* /*argc*/, char*** /*argv*/) {
  return guard(__func__, initialise, Phase::kBeforeInit);
}

int MPI_Init_thread(int* /*argc*/, char*** /*argv*/, int required, int* provided) {
  const auto body = [&](Rank& self) {
    pointee(provided) = self.thread_level = std::min(required, MPI_THREAD_SERIALIZED);
    initialise(self);
  };
  return guard(__func__, body, Phase::kBeforeInit);
}

int MPI_Query_thread(int* provided) {
  return guard(__func__, [&](Rank& self) { pointee(provided) = self.thread_level; });
}

int MPI_Finalize() {
  return guard(__func__, [](Rank& self) {
    fill_freed_receives(self);
    self.connection.leave();
    phase_of_process = self.phase = Phase::kFinalized;
  });
}

int MPI_Initialized(int* flag) { return set_result(flag, phase_of_process != Phase::kBeforeInit); }
int MPI_Finalized(int* flag) { return set_result(flag, phase_of_process == Phase::kFinalized); }

int MPI_Get_version(int* version, int* subversion) {
  return set_result(version, MPI_VERSION) | set_result(subversion, MPI_SUBVERSION);
}

int MPI_Abort(MPI_Comm /*comm*/, int code) { Rank::get().connection.abort_with_code(code); }

int MPI_Get_processor_name(char* name, int* length) {
  return guard(__func__, [&](Rank& self) {
    pointee(length) = std::sprintf(&pointee(name), "node%d", self.job.node);
  });
}

double MPI_Wtime() {
  if (phase_of_process == Phase::kBeforeInit) return 0;
  return Clock::get().read_seconds();
}

double MPI_Wtick() {
  double tick = 0;
  guard(__func__, [&](Rank& self) { tick = 1 / self.job.clock_hz; });
  return tick;
}

int MPIX_Compute(long long cycles) {
  return guard(__func__, [&](Rank& self) {
    constexpr std::int64_t kLongest = std::int64_t{1} << 48;
    if (cycles < 0 || cycles > kLongest) {
      throw Error{MPI_ERR_ARG, "cycles are from 0 to 2^48, not " + std::to_string(cycles)};
    }
    self.connection.ask(self.connection.begin(Call::kCompute).put<std::int64_t>(cycles));
  });
}

int MPI_Alloc_mem(MPI_Aint size, MPI_Info /*info*/, void* base) {
  return guard(__func__, [&](Rank&) {
    if (size < 0) throw Error{MPI_ERR_ARG, "the size is negative"};
    void*& memory = pointee(static_cast<void**>(base));
    memory = std::malloc(std::max<MPI_Aint>(size, 1));
    if (memory == nullptr) throw Error{MPI_ERR_NO_MEM, "there is not so much memory"};
  });
}

int MPI_Free_mem(void* base) {
  return guard(__func__, [&](Rank&) { std::free(base); });
}

int MPI_Error_class(int code, int* its_class) {
  const auto body = [&](Rank&) {
    error_class(code);
    pointee(its_class) = code;
  };
  return guard(__func__, body, std::nullopt);
}

int MPI_Error_string(int code, char* text, int* length) {
  const auto body = [&](Rank&) {
    const auto [name, meaning] = error_class(code);
    pointee(length) = std::sprintf(&pointee(text), "%s: %s", name, meaning);
  };
  return guard(__func__, body, std::nullopt);
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
  return guard(__func__, [&](Rank& self) {
    Communicator& communicator = *self.communicator(comm);
    communicator.on_error = checked_handler(handler);
  });
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* handler) {
  return guard(__func__, [&](Rank& self) { pointee(handler) = self.communicator(comm)->on_error; });
}

int MPI_Errhandler_free(MPI_Errhandler* handler) {
  return guard(__func__, [&](Rank&) {
    checked_handler(pointee(handler));
    *handler = MPI_ERRHANDLER_NULL;
  });
}

#define WEFT_MPI_UNSUPPORTED(name, parameters) \
  int name parameters { refuse(#name); }
#include "mpi_unsupported.h"

}  // extern "C"
}  // namespace weft::mpi

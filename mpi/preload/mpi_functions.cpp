// Stands between a program and its real MPI, to learn which function the program is in. Fortran
// calls only the PMPI_ names, so each function has both.
#include <aio.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <set>

#include "preload/real_rank.hpp"

// Every argument of these functions is an integer or a pointer, whichever MPI declares it, and none
// has more than 13. So one signature passes them all on, and no MPI's header is needed.
#define WEFT_PARAMETERS                                                                           \
  long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l, \
      long m
#define WEFT_ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, m

namespace weft::mpi {
namespace {

constexpr int kThreadSerialized = 2;  // in both MPIs

struct Function {
  const char* symbol;
  CallKind kind = CallKind::kOther;
  void* address = nullptr;

  const char* name() const { return std::strchr(symbol, 'M'); }  // without the P

  template <typename Result = int, typename... Arguments>
  Result call(Arguments... arguments) {
    if (address == nullptr) address = find_next(symbol);
    if (address != nullptr)
      return reinterpret_cast<Result (*)(Arguments...)>(address)(arguments...);
    std::fprintf(stderr, "%s: its MPI has no %s\n", program_invocation_name, symbol);
    std::_Exit(1);
  }
};

int pass_on(Function& function, WEFT_PARAMETERS) {
  RealRank* rank = RealRank::get();
  if (rank == nullptr) return function.call(WEFT_ARGUMENTS);
  const RealRank::Scope scope{*rank, function.name(), function.kind};
  return function.call(WEFT_ARGUMENTS);
}

int on_init(Function& function, int* count, char*** words) {
  return RealRank::initialise(function.name(), [&] { return function.call(count, words); });
}

// Threads that were in MPI at once would run in no repeatable order.
int on_init_thread(Function& function, int* count, char*** words, int level, int* given) {
  return RealRank::initialise(function.name(), [&] {
    if (RealRank::get() != nullptr) level = std::min(level, kThreadSerialized);
    return function.call(count, words, level, given);
  });
}

int on_session(Function& function, WEFT_PARAMETERS) {
  if (RealRank::is_awaited()) {
    Connection{}.abort(1, "called MPI_Session_init, but on Weft MPI begins with MPI_Init");
  }
  return pass_on(function, WEFT_ARGUMENTS);
}

int on_finalize(Function& function) {
  RealRank* rank = RealRank::get();
  return rank == nullptr ? function.call() : rank->finalise([&] { return function.call(); });
}

int on_abort(Function& function, long communicator, int code) {
  if (RealRank* rank = RealRank::get()) rank->connection.abort_with_code(code);
  return function.call(communicator, code);
}

int on_processor_name(Function& function, char* name, int* length) {
  const int result = function.call(name, length);
  const RealRank* rank = RealRank::get();
  if (result == 0 && rank != nullptr) *length = std::sprintf(name, "node%d", rank->job.node);
  return result;
}

// Open MPI 4's module for libfabric crashes if a send is cancelled. Its other modules let such a
// send go on, as MPI allows, and so does this. A request is a pointer, and never changes its
// direction.
std::set<void*>& open_mpi_sends() {
  static auto* const requests = new std::set<void*>;
  return *requests;
}

bool runs_open_mpi() { return RealRank::get() != nullptr && RealRank::get()->is_open_mpi; }

int on_send_request(Function& function, WEFT_PARAMETERS) {
  const int result = pass_on(function, WEFT_ARGUMENTS);
  if (result == 0 && runs_open_mpi()) open_mpi_sends().insert(*std::bit_cast<void**>(g));
  return result;
}

int on_cancel(Function& function, WEFT_PARAMETERS) {
  if (runs_open_mpi() && a != 0 && open_mpi_sends().contains(*std::bit_cast<void**>(a))) return 0;
  return pass_on(function, WEFT_ARGUMENTS);
}

// The launcher removes what Open MPI puts beside the file, if the job fails before closing it.
int on_file_open(Function& function, long communicator, const char* name, int mode, long info,
                 void* file) {
  RealRank* rank = RealRank::get();
  if (rank == nullptr) return function.call(communicator, name, mode, info, file);
  const RealRank::Scope scope{*rank, function.name(), function.kind};
  if (name != nullptr && rank->is_open_mpi) {
    const std::unique_ptr<char, void (*)(void*)> folder{get_current_dir_name(), std::free};
    const std::string path =
        name[0] == '/' || !folder ? name : folder.get() + std::string{"/"} + name;
    rank->ask(rank->begin(Call::kOpenFile).put<int>(getpid()).put_text(path));
  }
  return function.call(communicator, name, mode, info, file);
}

double on_wtime(Function& function) {
  return Clock::get().started() ? Clock::get().read_seconds() : function.call<double>();
}

double on_wtick(Function& function) {
  return Clock::get().started() ? 1 / Clock::get().hz() : function.call<double>();
}

// MPI would poll a file's transfer for as long as the host took, and the run would not repeat.
template <typename Request>
int finish_transfer(int started, Request* request) {
  if (started != 0 || RealRank::get() == nullptr || !RealRank::get()->in_call) return started;
  const auto* control = reinterpret_cast<const aiocb*>(request);
  while (aio_error(control) == EINPROGRESS) aio_suspend(&control, 1, nullptr);
  return 0;
}

}  // namespace

#define WEFT_DEFINE(Result, symbol, kind, handler, parameters, ...) \
  WEFT_EXPORT Result symbol parameters {                            \
    static constinit Function function{#symbol, CallKind::kind};    \
    return handler(function __VA_OPT__(, ) __VA_ARGS__);            \
  }
#define WEFT_DEFINE_BOTH(Result, name, ...)    \
  WEFT_DEFINE(Result, MPI_##name, __VA_ARGS__) \
  WEFT_DEFINE(Result, PMPI_##name, __VA_ARGS__)

extern "C" {

// clang-format off
WEFT_DEFINE_BOTH(int, Init, kOther, on_init, (int* count, char*** words), count, words)
WEFT_DEFINE_BOTH(int, Init_thread, kOther, on_init_thread,
                 (int* count, char*** words, int level, int* given), count, words, level, given)
WEFT_DEFINE_BOTH(int, Session_init, kOther, on_session, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
WEFT_DEFINE_BOTH(int, Finalize, kOther, on_finalize, ())
WEFT_DEFINE_BOTH(int, Abort, kOther, on_abort, (long communicator, int code), communicator, code)
WEFT_DEFINE_BOTH(int, Get_processor_name, kOther, on_processor_name, (char* name, int* length),
                 name, length)
WEFT_DEFINE_BOTH(int, File_open, kOther, on_file_open,
                 (long communicator, const char* name, int mode, long info, void* file),
                 communicator, name, mode, info, file)
WEFT_DEFINE_BOTH(int, Cancel, kOther, on_cancel, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
WEFT_DEFINE_BOTH(double, Wtime, kOther, on_wtime, ())
WEFT_DEFINE_BOTH(double, Wtick, kOther, on_wtick, ())
// clang-format on

#define CALL(name, kind) \
  WEFT_DEFINE_BOTH(int, name, kind, pass_on, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
#define COUNTED(name, kind) CALL(name, kind) CALL(name##_c, kind)
#define SENDING(name, kind)                                                             \
  WEFT_DEFINE_BOTH(int, name, kind, on_send_request, (WEFT_PARAMETERS), WEFT_ARGUMENTS) \
  CALL(name##_c, kind)
#include "preload/mpi_functions.inc"

#define WEFT_TRANSFER(name, Request)                           \
  WEFT_EXPORT int name(Request* request) noexcept {            \
    return finish_transfer(WEFT_NEXT(name)(request), request); \
  }
// NOLINTBEGIN(bugprone-macro-parentheses)
WEFT_TRANSFER(aio_read, aiocb)
WEFT_TRANSFER(aio_write, aiocb)
WEFT_TRANSFER(aio_read64, aiocb64)
WEFT_TRANSFER(aio_write64, aiocb64)
// NOLINTEND(bugprone-macro-parentheses)

}  // extern "C"
}  // namespace weft::mpi

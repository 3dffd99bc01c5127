// Stands between a program and its real MPI, to learn which function the program is in. Fortran
// calls only the PMPI_ names, so each function has both.
#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>

#include "preload/host_files.hpp"
#include "preload/real_rank.hpp"

// Every argument of these functions is an integer or a pointer, whichever MPI declares it, and none
// has more than 13. So one signature passes them all on, and no MPI's header is needed.
#define WEFT_PARAMETERS                                                                           \
  long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l, \
      long m
#define WEFT_ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, m

namespace weft::mpi {
namespace {

// Both MPIs number them so.
constexpr int kThreadSingle = 0;
constexpr int kThreadSerialized = 2;
constexpr int kThreadMultiple = 3;

struct Function {
  const char* symbol;
  CallKind kind = CallKind::kOther;
  void* address = nullptr;

  const char* name() const { return std::strchr(symbol, 'M'); }  // without the P

  template <typename Result = int, typename... Arguments>
  Result call(Arguments... arguments) {
    if (address == nullptr) address = find_next(symbol);
    const auto next = reinterpret_cast<Result (*)(Arguments...)>(address);
    if (next != nullptr) return next(arguments...);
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

// The result is a word, since a few of these return a handle.
long pass_on_in_turn(Function& function, WEFT_PARAMETERS) {
  RealRank* rank = RealRank::get();
  if (rank == nullptr || !rank->shares_turns) return function.call<long>(WEFT_ARGUMENTS);
  const std::lock_guard turn{rank->threads};
  return function.call<long>(WEFT_ARGUMENTS);
}

int on_init(Function& function, int* count, char*** words) {
  return RealRank::initialise(function.name(), [&] { return function.call(count, words); });
}

// Threads take turns in MPI. Open MPI lets another in while one waits for the provider, if it is
// told that there is only one. In its own mode for threads it would have no windows.
int on_init_thread(Function& function, int* count, char*** words, int level, int* given) {
  return RealRank::initialise(function.name(), [&] {
    RealRank* rank = RealRank::get();
    if (rank == nullptr) return function.call(count, words, level, given);
    rank->shares_turns = rank->is_open_mpi && level == kThreadMultiple;
    const int own_level = rank->shares_turns ? kThreadSingle : std::min(level, kThreadSerialized);
    const int result = function.call(count, words, own_level, given);
    if (result == 0 && rank->shares_turns) *given = kThreadMultiple;
    return result;
  });
}

int on_query_thread(Function& function, int* level) {
  const int result = function.call(level);
  const RealRank* rank = RealRank::get();
  if (result == 0 && rank != nullptr && rank->shares_turns) *level = kThreadMultiple;
  return result;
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
  if (!runs_open_mpi()) return pass_on(function, WEFT_ARGUMENTS);
  const std::lock_guard turn{RealRank::get()->threads};
  const int result = pass_on(function, WEFT_ARGUMENTS);
  if (result == 0) open_mpi_sends().insert(*std::bit_cast<void**>(g));
  return result;
}

int on_cancel(Function& function, WEFT_PARAMETERS) {
  if (!runs_open_mpi()) return pass_on(function, WEFT_ARGUMENTS);
  const std::lock_guard turn{RealRank::get()->threads};
  if (a != 0 && open_mpi_sends().contains(*std::bit_cast<void**>(a))) return 0;
  return pass_on(function, WEFT_ARGUMENTS);
}

int on_file_open(Function& function, WEFT_PARAMETERS) {
  const int result = pass_on(function, WEFT_ARGUMENTS);
  if (result == 0 && runs_open_mpi()) remove_lock_file(std::bit_cast<const char*>(b));
  return result;
}

double on_wtime(Function& function) {
  return Clock::get().started() ? Clock::get().read_seconds() : function.call<double>();
}

double on_wtick(Function& function) {
  return Clock::get().started() ? 1 / Clock::get().hz() : function.call<double>();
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
WEFT_DEFINE_BOTH(int, File_open, kOther, on_file_open, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
WEFT_DEFINE_BOTH(int, Query_thread, kOther, on_query_thread, (int* level), level)
WEFT_DEFINE_BOTH(int, Cancel, kOther, on_cancel, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
WEFT_DEFINE_BOTH(double, Wtime, kOther, on_wtime, ())
WEFT_DEFINE_BOTH(double, Wtick, kOther, on_wtick, ())
// clang-format on

#define CALL(name, kind) \
  WEFT_DEFINE_BOTH(int, name, kind, pass_on, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
#define SENDING(name, kind) \
  WEFT_DEFINE_BOTH(int, name, kind, on_send_request, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
#define LOCAL(name) \
  WEFT_DEFINE_BOTH(long, name, kOther, pass_on_in_turn, (WEFT_PARAMETERS), WEFT_ARGUMENTS)
#include "preload/mpi_functions.inc"

}  // extern "C"
}  // namespace weft::mpi

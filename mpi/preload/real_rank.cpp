#include "preload/real_rank.hpp"

#include <cstdlib>
#include <numeric>
#include <utility>

#include "preload/implementation.hpp"
#include "preload/libc_time.hpp"

namespace weft::mpi {
namespace {

constexpr int kLocalCallsInPoll = 32;

RealRank* running_rank = nullptr;  // It is never destroyed, since exit handlers may call MPI.
thread_local RealRank::Scope* call_of_thread = nullptr;  // the outermost

std::optional<std::string> text_if_any(Frame results) {
  if (!results.take<bool>()) return std::nullopt;
  return results.take_text();
}

}  // namespace

RealRank* RealRank::get() { return running_rank; }

bool RealRank::thread_is_in_call() { return call_of_thread != nullptr; }

// The built-in subset has no PMPI_Init, and comes here only if it is in a shared library.
bool RealRank::is_awaited() {
  return std::getenv(kSocketVariable) != nullptr && find_next("PMPI_Init") != nullptr;
}

int RealRank::initialise(const char* function, const std::function<int()>& init) {
  if (!is_awaited()) return init();
  Clock::get().start();
  RealRank& rank = *(running_rank = new RealRank);
  const Scope scope{rank, function, CallKind::kOther};
  const Implementation mpi = identify_mpi();
  rank.is_open_mpi = mpi.family == Implementation::Family::kOpenMpi4;
  rank.job = rank.connection.join(true, mpi.name);
  thread_has_real_time = true;  // since libraries that are opened now measure this computer's clock
  if (const std::optional<std::string> why = open_provider(mpi)) rank.connection.abort(1, *why);
  direct_to_weft(mpi, rank);
  const int result = init();
  thread_has_real_time = false;
  if (rank.uses_provider) return result;
  rank.connection.abort(1, "runs " + mpi.name + ", which has not opened Weft's provider");
}

int RealRank::finalise(const std::function<int()>& finalize) {
  if (thread_is_in_call()) return finalize();
  const Scope scope{*this, "MPI_Finalize", CallKind::kOther};
  const int result = finalize();
  connection.leave();
  running_rank = nullptr;
  return result;
}

Frame RealRank::begin(Call call) { return connection.begin(call); }
Frame RealRank::ask(Frame& call) { return connection.ask(call); }

void RealRank::notice(const std::string& text) { ask(begin(Call::kNotice).put_text(text)); }

void RealRank::put_key(const std::string& key, const std::string& value) {
  ask(begin(Call::kPut).put_text(key).put_text(value));
}

std::optional<std::string> RealRank::get_key(const std::string& key) {
  return text_if_any(ask(begin(Call::kGet).put_text(key)));
}

void RealRank::fence(const std::vector<int>& ranks) { ask(begin(Call::kFence).put_numbers(ranks)); }

std::vector<int> RealRank::world() const {
  std::vector<int> ranks(job.size);
  std::iota(ranks.begin(), ranks.end(), job.first);
  return ranks;
}

void RealRank::publish(const std::string& name, const std::string& value, bool read_once) {
  ask(begin(Call::kPublish).put_text(name).put_text(value).put(read_once));
}

std::optional<std::string> RealRank::look_up(const std::string& name, bool waits) {
  return text_if_any(ask(begin(Call::kLookUp).put_text(name).put(waits)));
}

bool RealRank::unpublish(const std::string& name) {
  return ask(begin(Call::kUnpublish).put_text(name)).take<bool>();
}

void RealRank::abort_for_error(int code) {
  const int status = code & 0xff;
  connection.abort(status == 0 ? 1 : status, std::string{"failed in "} + connection.function() +
                                                 ", with the error that MPI has printed");
}

// Open MPI serves other ranks' puts only when it polls, which it never does in a loop that reads
// the rank's own window. Such a loop ends on a network with remote memory, so it must end here.
void RealRank::poll_for_program() {
  static auto* const progress = reinterpret_cast<void (*)()>(find_next("opal_progress"));
  local_calls_ = 0;
  if (progress == nullptr || running_rank == nullptr) return;
  kind = CallKind::kPoll;
  ++calls;
  progress();
}

void RealRank::note_progress() { threads.note_progress(); }

// Until a second thread has called MPI, the others may only be a library's workers, so they are
// looked at only in a long wait. The last round has no end, so they get most time before that one.
// If none has ever called MPI, they get it only once.
bool RealRank::let_other_threads_run(const Look& next) {
  using namespace std::chrono_literals;
  if (!shares_turns || !thread_is_in_call()) return false;
  if (!has_second_thread && next.round == 0) return false;
  const bool is_last = next.round == kLastRound;
  if (!threads.others_have_work(is_last)) return false;
  const CallKind own_kind = kind;
  call_of_thread->outermost_.reset();
  std::chrono::milliseconds patience = has_second_thread ? 50ms : 1ms;
  if (is_last && (has_second_thread || !std::exchange(was_patient_, true))) patience = 10s;
  const bool progressed = threads.stand_aside(is_last, patience);
  call_of_thread->outermost_.emplace(connection, call_of_thread->function_, true);
  kind = own_kind;
  return progressed;
}

RealRank::Scope::Scope(RealRank& rank, const char* function, CallKind kind)
    : rank_{rank}, turn_{rank.threads}, function_{function} {
  if (thread_is_in_call()) return;
  call_of_thread = this;
  rank.kind = kind;
  ++rank.calls;
  outermost_.emplace(rank.connection, function);
  rank.has_second_thread |= !Clock::get().is_own_thread();
}

RealRank::Scope::~Scope() {
  if (!outermost_) return;
  rank_.local_calls_ = rank_.connection.has_asked() ? 0 : rank_.local_calls_ + 1;
  if (rank_.local_calls_ == kLocalCallsInPoll) rank_.poll_for_program();
  if (!rank_.connection.has_asked()) rank_.connection.ask(Call::kNothing);
  outermost_.reset();
  rank_.kind = CallKind::kPoll;
  call_of_thread = nullptr;
}

}  // namespace weft::mpi

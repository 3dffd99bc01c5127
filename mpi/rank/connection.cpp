#include "rank/connection.hpp"

#include <fcntl.h>
#include <sys/prctl.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

namespace weft::mpi {
namespace {

[[noreturn]] void give_up(const char* why) {
  std::fprintf(stderr, "%s: %s\n", program_invocation_name, why);
  std::fflush(nullptr);
  std::_Exit(2);
}

}  // namespace

void buffer_output_by_line() { std::setvbuf(stdout, nullptr, _IOLBF, 0); }

Connection::Connection() {
  const char* socket = std::getenv(kSocketVariable);
  const char* protocol = std::getenv(kProtocolVariable);
  if (socket == nullptr || protocol == nullptr) {
    give_up("this is an MPI program for Weft: run it with `weft mpirun -n RANKS PROGRAM`");
  }
  if (std::string_view{protocol} != kProtocolVersion) {
    give_up("this was built for another version of Weft: build it again with weft-mpicc");
  }
  socket_ = std::atoi(socket);
  // Programs that this one starts are not ranks.
  unsetenv(kSocketVariable);
  fcntl(socket_, F_SETFD, FD_CLOEXEC);
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // in case a script stands between the launcher and this
}

Connection::Scope::Scope(Connection& connection, const char* function, bool continues)
    : connection_{connection},
      lock_{connection.mutex_},
      outer_function_{std::exchange(connection.function_, function)},
      outer_has_asked_{std::exchange(connection.has_asked_, continues)} {
  connection_.clock_.enter_mpi();
}

Connection::Scope::~Scope() {
  connection_.clock_.leave_mpi();
  connection_.function_ = outer_function_;
  connection_.has_asked_ = outer_has_asked_;
}

Frame Connection::begin(Call call) {
  Preamble preamble{call};
  std::strncpy(preamble.function.data(), function_, preamble.function.size() - 1);
  preamble.continues = std::exchange(has_asked_, true);
  preamble.other_thread = !preamble.continues && !clock_.is_own_thread();
  clock_.report(preamble);
  Frame frame;
  frame.put(preamble);
  return frame;
}

Frame Connection::ask(Frame& call, const Combine& combine) try {
  for (;;) {
    Frame results;
    if (!call.send(socket_) || !results.receive(socket_, [] { return true; })) {
      give_up("the connection to `weft mpirun` is closed");
    }
    const auto answer = results.last<Answer>();
    clock_.on_answer(answer.now);
    if (!answer.combine) return results;

    const auto take_operand = [&] {
      const PieceView bytes = results.take_bytes();
      return Piece(bytes.begin(), bytes.end());
    };
    Piece earlier = take_operand();
    Piece later = take_operand();
    combine(earlier, later);
    call = begin(Call::kCombined).put_bytes(later);
  }
} catch (const Garbled& error) {
  give_up(error.what());
}

Frame Connection::ask(Call call) {
  Frame frame = begin(call);
  return ask(frame);
}

Welcome Connection::join(bool real, std::string_view mpi_name) {
  const auto welcome = ask(Call::kInit).take<Welcome>();
  ask(begin(Call::kIntroduce).put(Features{real, Clock::is_libcs()}).put_text(mpi_name));
  clock_.join(sleep, this);
  return welcome;
}

void Connection::leave() {
  ask(Call::kFinalize);
  clock_.leave();
}

void Connection::sleep(void* connection, std::int64_t cycles) {
  Connection& self = *static_cast<Connection*>(connection);
  const Scope scope{self, "sleep"};
  self.ask(self.begin(Call::kSleep).put(cycles));
}

void Connection::abort(int status, const std::string& why) {
  std::fflush(nullptr);
  ask(begin(Call::kAbort).put(status).put_text(why));
  std::_Exit(status);
}

void Connection::abort_with_code(int code) {
  // An exit status has eight bits, and a failure must not come out as 0.
  const int status = code != 0 && (code & 0xff) == 0 ? 1 : code & 0xff;
  abort(status, "called MPI_Abort with code " + std::to_string(code));
}

}  // namespace weft::mpi

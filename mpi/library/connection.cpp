#include "connection.hpp"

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

// With line buffering, output appears in simulated order, and survives a rank's crash.
[[gnu::constructor]] void buffer_output_by_line() { std::setvbuf(stdout, nullptr, _IOLBF, 0); }

}  // namespace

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

Frame Connection::begin(Call call) {
  Preamble preamble{call};
  std::strncpy(preamble.function.data(), function, preamble.function.size() - 1);
  if (std::exchange(clock_was_read_, false)) preamble.clock_read = last_reading_;
  Frame frame;
  frame.put(preamble);
  return frame;
}

Frame Connection::ask(Frame& call, const Combine& combine) {
  for (;;) {
    Frame results;
    if (!call.send(socket_) || !results.receive(socket_, [] { return true; })) {
      give_up("the connection to `weft mpirun` is closed");
    }
    const auto answer = results.last<Answer>();
    now_ = answer.now;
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
}

void Connection::abort(int status, const std::string& why) {
  std::fflush(nullptr);
  ask(begin(Call::kAbort).put(status).put_bytes(std::as_bytes(std::span{why})));
  std::_Exit(status);
}

std::int64_t Connection::read_clock() {
  clock_was_read_ = true;
  return last_reading_ = std::max(now_, last_reading_ + 1);
}

}  // namespace weft::mpi

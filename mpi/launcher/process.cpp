#include "process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

namespace weft::mpi {
namespace {

constexpr int kPollsPerSecond = 10;

int checked(int result, const char* action) {
  if (result >= 0) return result;
  throw std::system_error{errno, std::generic_category(), action};
}

void open_pair(Descriptor& one, Descriptor& other) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "opening a socket");
  one.reset(ends[0]);
  other.reset(ends[1]);
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
  return pointers;
}

}  // namespace

// A rank gets its own process group, unless input is a terminal, which only one group may read.
Process::Process(const Job& job, const RankEnvironment& environment, const Launch& launch, int rank)
    : has_own_group_{isatty(STDIN_FILENO) == 0} {
  Descriptor its_socket;
  Descriptor failures;
  Descriptor its_failures;
  open_pair(socket_, its_socket);
  open_pair(failures, its_failures);
  // A process that the rank has forked may hold the socket open after the rank has gone.
  const timeval poll_interval{0, 1'000'000 / kPollsPerSecond};
  checked(setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &poll_interval, sizeof poll_interval),
          "setting a socket's time-out");
  const std::vector<std::string> settings = environment.variables(launch, rank, its_socket.get());
  const std::vector<char*> variables = pointers_to(settings);
  const std::vector<char*> words = pointers_to(launch.command);
  const int output = fileno(job.output);
  const pid_t launcher = getpid();
  std::signal(SIGCHLD, SIG_DFL);  // if it was inherited as ignored, exit statuses would be lost

  id_ = checked(fork(), "starting a rank");
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != launcher) _exit(1);
    if (has_own_group_) setpgid(0, 0);
    if (rank > 0) dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    fcntl(its_socket.get(), F_SETFD, 0);
    if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0) {
      execvpe(words[0], words.data(), variables.data());
      if (errno == ENOENT) execve(words[0], words.data(), variables.data());  // in this folder
    }
    const int error = errno;
    ::send(its_failures.get(), &error, sizeof error, 0);
    _exit(1);
  }

  its_failures.reset();
  int error = 0;
  if (TEMP_FAILURE_RETRY(recv(failures.get(), &error, sizeof error, 0)) <= 0) return;
  end();
  throw InputError{fmt::format("cannot run '{}': {}", words[0], std::strerror(error))};
}

Process::~Process() { end(); }

// The process is reaped only here, so its ID cannot have been reused when it is killed.
void Process::end() {
  kill(id_, SIGKILL);
  if (has_own_group_) kill(-id_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

void Process::send(Frame& frame) { frame.send(socket_.get()); }  // receive() notices a failure

std::optional<Frame> Process::receive(int seconds) {
  Frame frame;
  int polls = 0;
  const auto keep_waiting = [&] {
    if (++polls > seconds * kPollsPerSecond) throw Silent{};
    return running();
  };
  if (!frame.receive(socket_.get(), keep_waiting)) return std::nullopt;
  return frame;
}

bool Process::running() const {
  siginfo_t info{};
  return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

Exit Process::wait(int seconds) {
  socket_.reset();
  // It may have closed its socket, or become another program, and still be running.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{seconds};
  while (running()) {
    if (std::chrono::steady_clock::now() > deadline) throw Silent{};
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  siginfo_t info{};
  checked(TEMP_FAILURE_RETRY(waitid(P_PID, id_, &info, WEXITED | WNOWAIT)), "waiting for a rank");
  if (info.si_code == CLD_EXITED) return {info.si_status};
  return {128 + info.si_status, info.si_status};
}

}  // namespace weft::mpi

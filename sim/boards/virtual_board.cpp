#include "virtual_board.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pty.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include "uart_pins.hpp"

namespace weft {
namespace {

constexpr const char* kUsage = R"(usage: {} [--noise N] [COMMAND...]
Simulates an FPGA design behind a pseudo-terminal, and shows its LEDs on standard error.
With a command, runs that with WEFT_PORT set, and ends with it. Without, prints the port's path and
goes on until interrupted. --noise flips a bit in about one byte in N, each way.
)";

class Cable {
 public:
  Cable(int mhz, unsigned noise) : pins_{mhz}, settled_{40 * mhz}, noise_{noise} {
    termios raw{};
    cfmakeraw(&raw);
    // The far end stays open here too, or this one would hang up between commands.
    if (openpty(&near_, &far_, nullptr, &raw, nullptr) != 0) {
      throw std::system_error{errno, std::generic_category(), "cannot open a pseudo-terminal"};
    }
    fcntl(near_, F_SETFL, O_NONBLOCK);
    const int on = 1;
    ioctl(near_, TIOCPKT, &on);  // each read begins with a byte that tells of a flush
    for (const int file : {near_, far_}) fcntl(file, F_SETFD, FD_CLOEXEC);
  }

  const char* path() const { return ttyname(far_); }
  bool drive() { return pins_.drive(); }

  void sample(bool level) {
    quiet_ = level && pins_.to_send.empty() ? quiet_ + 1 : 0;
    if (quiet_ > settled_) draining_ = false;
    if (const auto byte = pins_.sample(level); byte && !draining_) {
      const std::uint8_t received = with_noise(*byte);
      std::ignore = write(near_, &received, 1);  // a USB chip too loses what nobody reads
    }
  }

  // A host flushes the port as it opens it. By then a real board has long since answered any
  // requests that a killed host left behind, so this slower one discards its replies to those.
  void fetch() {
    constexpr std::size_t kMostWaiting = 1U << 16U;
    if (draining_ || pins_.to_send.size() > kMostWaiting) return;
    const ssize_t count = read(near_, packet_.data(), packet_.size());
    if (count > 0 && (packet_[0] & TIOCPKT_FLUSHREAD) != 0) draining_ = true;
    for (ssize_t i = 1; i < count; ++i) pins_.to_send.push_back(with_noise(packet_[i]));
  }

 private:
  std::uint8_t with_noise(std::uint8_t byte) {
    return noise_ != 0 && random_() % noise_ == 0 ? byte ^ 1U << random_() % 8 : byte;
  }

  UartPins pins_;
  int settled_;  // cycles of silence both ways, after which no reply is still to come
  std::int64_t quiet_ = 0;
  bool draining_ = false;
  std::array<std::uint8_t, 4096> packet_{};
  unsigned noise_;
  std::mt19937 random_;
  int near_ = -1;
  int far_ = -1;
};

void show_leds(std::int64_t cycle, unsigned lit) {
  constexpr std::array kMeanings{"failed", "passed", "testing", "busy", "trouble"};
  std::string text;
  for (std::size_t led = 0; led < kMeanings.size(); ++led) {
    if ((lit >> led & 1U) != 0) text += fmt::format(" {}", kMeanings[led]);
  }
  fmt::print(stderr, "virtual board: cycle {}: LEDs:{}\n", cycle, text.empty() ? " none" : text);
}

pid_t start(char** command, const char* port) {
  setenv("WEFT_PORT", port, 1);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, *command, nullptr, nullptr, command, environ)) {
    throw std::system_error{error, std::generic_category(), fmt::format("cannot run {}", *command)};
  }
  return child;
}

int serve(const BoardClock& clock, Cable& cable, pid_t child) {
  constexpr unsigned kBusy = 1U << 3U;  // this LED changes too often to print
  constexpr int kPollCycles = 64;
  unsigned shown = 0;
  for (std::int64_t cycle = 0;; ++cycle) {
    const BoardOutputs outputs = clock(cable.drive());
    cable.sample(outputs.uart_tx);
    if (((outputs.lit ^ shown) & ~kBusy) != 0) show_leds(cycle, shown = outputs.lit);
    if (cycle % kPollCycles != 0) continue;
    cable.fetch();
    if (int status = 0; child != 0 && waitpid(child, &status, WNOHANG) == child) {
      return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
  }
}

unsigned parse_noise(std::string_view text) {
  unsigned noise = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), noise);
  if (error == std::errc{} && end == text.end() && noise != 0) return noise;
  throw std::runtime_error{"--noise needs a whole number, 1 or more"};
}

}  // namespace

int run_virtual_board(const BoardClock& clock, int mhz, int argc, char** argv) try {
  char** command = argv + 1;
  unsigned noise = 0;
  if (argc > 1 && std::string_view{argv[1]} == "--noise") {
    noise = parse_noise(argc > 2 ? argv[2] : "");
    command += 2;
  }
  if (*command != nullptr && **command == '-') {
    const bool asked = std::string_view{*command} == "--help";
    fmt::print(asked ? stdout : stderr, kUsage, argv[0]);
    return asked ? 0 : 2;
  }
  Cable cable{mhz, noise};
  if (*command != nullptr) return serve(clock, cable, start(command, cable.path()));
  fmt::print("{}\n", cable.path());
  std::fflush(stdout);
  return serve(clock, cable, 0);
} catch (const std::runtime_error& error) {
  fmt::print(stderr, "virtual board: error: {}\n", error.what());
  return 2;
}

}  // namespace weft

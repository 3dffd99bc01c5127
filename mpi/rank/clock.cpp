#include "rank/clock.hpp"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <ctime>

#define WEFT_QUOTED(name) #name
#define WEFT_NAME_OF(macro) WEFT_QUOTED(macro)

namespace weft::mpi {
namespace {

Clock* shared_clock() {
  static auto* const clock = dlsym(RTLD_DEFAULT, WEFT_NAME_OF(WEFT_SHARED_CLOCK));
  return static_cast<Clock*>(clock);
}

// Unlike strtod(), this ignores the program's locale.
double number_in(const char* variable) {
  const char* text = std::getenv(variable);
  double number = 0;
  if (text != nullptr) std::from_chars(text, text + std::strlen(text), number);
  return number;
}

// It asks the kernel, since libc's answer may be simulated. Under a limit on CPU time, the kernel
// adds up a process's only at its ticks, unless the thread's own has just been asked for.
double cpu_seconds() {
  timespec time{};
  syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &time);
  syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double cost_of_cpu_seconds() {
  double least = 1;
  for (int trial = 0; trial < 100; ++trial) {
    const double before = cpu_seconds();
    least = std::min(least, cpu_seconds() - before);
  }
  return least;
}

}  // namespace

Clock& Clock::get() {
  static constinit Clock own;
  return is_libcs() ? *shared_clock() : own;
}

bool Clock::is_libcs() { return shared_clock() != nullptr; }

void Clock::start() {
  if (started() || std::getenv(kSocketVariable) == nullptr) return;
  thread_ = pthread_self();
  is_rank_ = true;
  hz_ = number_in(kClockVariable);
  pthread_atfork(nullptr, nullptr, [] {
    get().leave();
    get().set_bystander();
  });
}

void Clock::join(Sleeper sleeper, void* context) {
  is_rank_ = true;
  sleeper_ = sleeper;
  context_ = context;
  const double speed = number_in(kSpeedVariable);
  if (speed <= 0) return;
  cycles_per_cpu_second_ = hz_ / speed;
  cost_of_measuring_ = cost_of_cpu_seconds();
  charged_until_ = cpu_seconds();
}

void Clock::leave() {
  sleeper_ = nullptr;
  cycles_per_cpu_second_ = 0;
}

std::int64_t* Clock::private_reading() const {
  thread_local std::int64_t reading_in_thread = -1;
  if (!is_own_thread()) return &reading_in_thread;
  return mpi_depth_ > 0 ? &reading_in_mpi_ : nullptr;
}

std::int64_t Clock::glance() const {
  const std::int64_t* own = private_reading();
  return std::max(time_.load(), own == nullptr ? 0 : *own);
}

std::int64_t Clock::read() {
  if (std::int64_t* own = private_reading()) return *own = std::max(time_.load(), *own + 1);
  charge();
  was_read_ = true;
  return time_ = last_reading_ = std::max(time_.load(), last_reading_ + 1);
}

void Clock::sleep_until(std::int64_t time) {
  if (std::int64_t* own = private_reading()) {
    *own = std::max(*own, time);
    return;
  }
  charge();
  if (time <= time_) return;
  if (sleeper_ != nullptr) return sleeper_(context_, time - time_);
  time_ = time;
  was_read_ = true;
}

void Clock::charge() {
  if (cycles_per_cpu_second_ == 0 || charging_.test_and_set()) return;
  const double now = cpu_seconds();
  const double used = now - charged_until_.exchange(now) - cost_of_measuring_;
  owed_cycles_ += std::max(used, 0.0) * cycles_per_cpu_second_;
  const auto whole = static_cast<std::int64_t>(owed_cycles_);
  owed_cycles_ -= static_cast<double>(whole);
  time_ += whole;
  has_moved_ = true;
  charging_.clear();
}

void Clock::enter_mpi() {
  if (sleeper_ == nullptr && mpi_depth_ == 0) thread_ = pthread_self();
  if (is_own_thread()) {
    if (mpi_depth_++ > 0) return;
    reading_in_mpi_ = -1;
  }
  charge();
}

void Clock::leave_mpi() {
  if (is_own_thread() && --mpi_depth_ > 0) return;
  if (cycles_per_cpu_second_ != 0) charged_until_ = cpu_seconds();
}

void Clock::report(Preamble& preamble) {
  if (was_read_ || has_moved_) preamble.clock = time_;
  preamble.only_worked = !was_read_;
  was_read_ = has_moved_ = false;
}

void Clock::on_answer(std::int64_t now) { time_ = now; }

}  // namespace weft::mpi

#include "engine/workers.hpp"

#include <pthread.h>

#include <ctime>

namespace weft {
namespace {

// Yields while it spins, in case the thread that it waits for has no core.
std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  constexpr int kSpinsBeforeSleep = 2000;
  for (int spin = 0; spin < kSpinsBeforeSleep && value.load() == old; ++spin) {
    std::this_thread::yield();
  }
  value.wait(old);
  return value.load();
}

double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace

Workers::Workers(int count, std::function<void(int)> job)
    : job_{std::move(job)}, caller_start_{seconds_on(CLOCK_THREAD_CPUTIME_ID)} {
  for (int index = 1; index < count; ++index) helpers_.emplace_back(&Workers::serve, this, index);
}

Workers::~Workers() {
  stopping_ = true;
  ++generation_;
  generation_.notify_all();
}

void Workers::run() {
  if (helpers_.empty()) return job_(0);
  unfinished_ = helpers_.size();
  ++generation_;
  generation_.notify_all();
  job_(0);
  for (std::uint32_t left = unfinished_; left != 0;) left = await_change(unfinished_, left);
}

void Workers::serve(int index) {
  for (std::uint32_t seen = await_change(generation_, 0); !stopping_;
       seen = await_change(generation_, seen)) {
    job_(index);
    if (--unfinished_ == 0) unfinished_.notify_one();
  }
}

double Workers::cpu_seconds() {
  double seconds = seconds_on(CLOCK_THREAD_CPUTIME_ID) - caller_start_;
  for (std::jthread& helper : helpers_) {
    clockid_t clock{};
    pthread_getcpuclockid(helper.native_handle(), &clock);
    seconds += seconds_on(clock);
  }
  return seconds;
}

}  // namespace weft

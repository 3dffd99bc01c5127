// libc's clocks and sleeps, in simulated time. In a process that is no rank, such as a
// shell, they are libc's own.
#include "preload/libc_time.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <ctime>

#include "preload/next.hpp"
#include "rank/clock.hpp"
#include "rank/connection.hpp"

extern "C" {
WEFT_EXPORT constinit weft::mpi::Clock WEFT_SHARED_CLOCK;
}

namespace weft::mpi {
namespace {

using Seconds = long double;

constexpr Clock& simulated = WEFT_SHARED_CLOCK;
constexpr Seconds kNanosecond = 1e-9L;
constexpr long kNanosecondsInSecond = 1'000'000'000;
constexpr Seconds kLastCycle = 0x1p61L;  // later than the launcher allows, so that it says so

constinit bool began_without_mpi = false;

// A program that has MPI from its start is a rank from its start. Python may import MPI later, and
// its clock must not jump then. Until it does, it may as well be a script that starts the rank.
[[gnu::constructor]] void start_clock() {
  const bool has_mpi = dlsym(RTLD_NEXT, "PMPI_Init") != nullptr;
  if (!has_mpi && dlsym(RTLD_DEFAULT, "Py_Initialize") == nullptr) return;
  simulated.start();
  began_without_mpi = !has_mpi;
  if (!has_mpi) simulated.set_bystander();
  if (has_mpi && simulated.started()) buffer_output_by_line();
}

// As Python imports MPI, libraries time this computer with gettimeofday() and usleep(), neither of
// which Python itself uses.
bool simulates_microseconds() {
  return simulates_time() && (!began_without_mpi || simulated.is_rank());
}

time_t origin_of(clockid_t clock) {
  const bool is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ||
                       clock == CLOCK_REALTIME_ALARM || clock == CLOCK_TAI;
  return is_date ? kFirstDay : 0;
}

Seconds seconds_in(const timespec& time) { return time.tv_sec + kNanosecond * time.tv_nsec; }

timespec as_timespec(Seconds seconds) {
  const auto whole = static_cast<time_t>(seconds);
  const long rest = std::lround((seconds - whole) / kNanosecond);
  return {whole + rest / kNanosecondsInSecond, rest % kNanosecondsInSecond};
}

timeval as_timeval(const timespec& time) { return {time.tv_sec, time.tv_nsec / 1000}; }

bool is_valid(const timespec* time) {
  return time != nullptr && time->tv_sec >= 0 && time->tv_nsec >= 0 &&
         time->tv_nsec < kNanosecondsInSecond;
}

timespec read_clock(clockid_t clock) {
  timespec time = as_timespec(simulated.read() / Seconds{simulated.hz()});
  time.tv_sec += origin_of(clock);
  return time;
}

// It rounds up, as a sleep must, but not for the error in a decimal fraction.
std::int64_t cycles_in(Seconds seconds) {
  const Seconds cycles = std::ceil(seconds * simulated.hz() - 1e-6L);
  return static_cast<std::int64_t>(std::clamp(cycles, Seconds{0}, kLastCycle));
}

std::int64_t cycle_of(clockid_t clock, const timespec& deadline) {
  return cycles_in(seconds_in({deadline.tv_sec - origin_of(clock), deadline.tv_nsec}));
}

Seconds time_until(std::int64_t cycle) {
  return std::max<std::int64_t>(cycle - simulated.glance(), 0) / Seconds{simulated.hz()};
}

bool has_running_child() {
  const int before = errno;
  siginfo_t child{};
  const bool has_any = waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
  errno = before;
  return has_any && child.si_pid == 0;
}

// Returns 0 or an error's number. A rank that sleeps may be giving its child time, which is real.
int sleep_until(std::int64_t cycle, timespec* left) {
  if (simulated.is_bystander() || has_running_child()) {
    const timespec duration = as_timespec(time_until(cycle));
    ++threads_in_real_sleeps;
    const int error = WEFT_NEXT(clock_nanosleep)(CLOCK_MONOTONIC, 0, &duration, left);
    --threads_in_real_sleeps;
    if (error != 0) return error;
  } else {
    sched_yield();  // MPI sleeps to wait for a thread of its own
  }
  simulated.sleep_until(cycle);
  return 0;
}

// Returns 0, or -1 with errno set.
int sleep_for(Seconds duration, timespec* left = nullptr) {
  const int error = sleep_until(simulated.glance() + cycles_in(duration), left);
  if (error == 0) return 0;
  errno = error;
  return -1;
}

// Files are watched in real time, and if `watch` times out, the duration has passed. With no files
// it is a sleep. A duration that is negative is for ever.
template <typename Watch>
int watch_for(Seconds duration, bool has_files, Watch watch) {
  if (!simulates_time() || duration <= 0) return watch();
  if (!has_files) return sleep_for(duration);
  const std::int64_t end = simulated.glance() + cycles_in(duration);
  const int ready = watch();
  if (ready == 0) simulated.sleep_until(end);
  return ready;
}

Seconds duration_in(const timespec* time) { return is_valid(time) ? seconds_in(*time) : -1; }

}  // namespace

bool simulates_time() { return simulated.started() && !thread_has_real_time; }

int wait_until(clockid_t clock, const timespec& deadline, const RealWait& wait) {
  const std::int64_t cycle = cycle_of(clock, deadline);
  timespec now{};
  WEFT_NEXT(clock_gettime)(CLOCK_MONOTONIC, &now);
  const int error = wait(as_timespec(seconds_in(now) + time_until(cycle)));
  if (error == ETIMEDOUT) simulated.sleep_until(cycle);
  return error;
}

extern "C" {

WEFT_EXPORT int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const int result = WEFT_NEXT(clock_gettime)(clock, time);
  if (result == 0 && simulates_time()) *time = read_clock(clock);
  return result;
}

WEFT_EXPORT int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

// libc's header promises the compiler that `time` is never null, but the kernel allows it.
WEFT_EXPORT int time_of_day(timeval* time, void* zone) noexcept __asm__("gettimeofday");
int time_of_day(timeval* time, void* zone) noexcept {
  const int result = WEFT_NEXT(gettimeofday)(time, zone);
  if (time != nullptr && simulates_microseconds()) *time = as_timeval(read_clock(CLOCK_REALTIME));
  return result;
}

// MPI seeds its random numbers with this as it starts, so it is simulated even then.
WEFT_EXPORT time_t time(time_t* copy) noexcept {
  if (!simulated.started()) return WEFT_NEXT(time)(copy);
  const time_t now = read_clock(CLOCK_REALTIME).tv_sec;
  if (copy != nullptr) *copy = now;
  return now;
}

// A rank has its node to itself, and MPI spins while it waits, so its CPU time is all of the time.
WEFT_EXPORT clock_t clock() noexcept {
  if (!simulates_time()) return WEFT_NEXT(clock)();
  return static_cast<clock_t>(simulated.read_seconds() * CLOCKS_PER_SEC);
}

WEFT_EXPORT int getrusage(__rusage_who_t who, rusage* usage) noexcept {
  const int result = WEFT_NEXT(getrusage)(who, usage);
  if (result != 0 || !simulates_time() || who == RUSAGE_CHILDREN) return result;
  usage->ru_utime = as_timeval(read_clock(CLOCK_PROCESS_CPUTIME_ID));
  usage->ru_stime = {};
  return 0;
}

WEFT_EXPORT int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  if (!simulates_time() || !is_valid(time)) {
    return WEFT_NEXT(clock_nanosleep)(clock, flags, time, left);
  }
  if (flags == TIMER_ABSTIME) return sleep_until(cycle_of(clock, *time), nullptr);
  return sleep_for(seconds_in(*time), left) == 0 ? 0 : errno;
}

WEFT_EXPORT int nanosleep(const timespec* duration, timespec* left) {
  if (!simulates_time() || !is_valid(duration)) return WEFT_NEXT(nanosleep)(duration, left);
  return sleep_for(seconds_in(*duration), left);
}

WEFT_EXPORT int usleep(useconds_t microseconds) {
  return simulates_microseconds() ? sleep_for(1e-6L * microseconds)
                                  : WEFT_NEXT(usleep)(microseconds);
}

WEFT_EXPORT unsigned sleep(unsigned seconds) {
  if (!simulates_time()) return WEFT_NEXT(sleep)(seconds);
  timespec left{};
  return sleep_for(seconds, &left) == 0 ? 0 : left.tv_sec;
}

WEFT_EXPORT int thrd_sleep(const timespec* duration, timespec* left) {
  if (nanosleep(duration, left) == 0) return 0;
  return errno == EINTR ? -1 : -2;
}

WEFT_EXPORT int poll(pollfd* files, nfds_t count, int milliseconds) {
  return watch_for(1e-3L * milliseconds, count > 0,
                   [&] { return WEFT_NEXT(poll)(files, count, milliseconds); });
}

WEFT_EXPORT int ppoll(pollfd* files, nfds_t count, const timespec* time, const sigset_t* mask) {
  return watch_for(duration_in(time), count > 0,
                   [&] { return WEFT_NEXT(ppoll)(files, count, time, mask); });
}

WEFT_EXPORT int epoll_wait(int files, epoll_event* events, int most, int milliseconds) {
  return watch_for(1e-3L * milliseconds, true,
                   [&] { return WEFT_NEXT(epoll_wait)(files, events, most, milliseconds); });
}

WEFT_EXPORT int select(int count, fd_set* read, fd_set* write, fd_set* except, timeval* time) {
  const int ready =
      watch_for(time == nullptr ? -1 : time->tv_sec + 1e-6L * time->tv_usec, count != 0,
                [&] { return WEFT_NEXT(select)(count, read, write, except, time); });
  if (ready == 0 && time != nullptr) *time = {};
  return ready;
}

WEFT_EXPORT int pselect(int count, fd_set* read, fd_set* write, fd_set* except,
                        const timespec* time, const sigset_t* mask) {
  return watch_for(duration_in(time), count != 0,
                   [&] { return WEFT_NEXT(pselect)(count, read, write, except, time, mask); });
}

}  // extern "C"
}  // namespace weft::mpi

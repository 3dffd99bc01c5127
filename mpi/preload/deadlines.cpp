// Threads wait for each other in real time, but a program works out a deadline from its simulated
// clock. To the kernel that is long past, so these functions translate it.
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cstdarg>

#include "preload/libc_time.hpp"
#include "preload/next.hpp"

namespace weft::mpi {
namespace {

// For a function whose last arguments are a clock and a deadline, and which returns its error.
template <typename Function, typename... Arguments>
int with_deadline(Function next, clockid_t clock, const timespec* deadline, Arguments... first) {
  if (!simulates_time()) return next(first..., clock, deadline);
  return wait_until(clock, *deadline,
                    [&](const timespec& real) { return next(first..., CLOCK_MONOTONIC, &real); });
}

int through_errno(int error) {
  if (error == 0) return 0;
  errno = error;
  return -1;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_LOCK(Lock, on_any_clock, on_real_time_clock)                                        \
  WEFT_EXPORT int on_any_clock(Lock* lock, clockid_t clock, const timespec* deadline) noexcept { \
    return with_deadline(WEFT_NEXT(on_any_clock), clock, deadline, lock);                        \
  }                                                                                              \
  WEFT_EXPORT int on_real_time_clock(Lock* lock, const timespec* deadline) noexcept {            \
    return on_any_clock(lock, CLOCK_REALTIME, deadline);                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

WEFT_LOCK(pthread_mutex_t, pthread_mutex_clocklock, pthread_mutex_timedlock)
WEFT_LOCK(pthread_rwlock_t, pthread_rwlock_clockrdlock, pthread_rwlock_timedrdlock)
WEFT_LOCK(pthread_rwlock_t, pthread_rwlock_clockwrlock, pthread_rwlock_timedwrlock)

WEFT_EXPORT int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                       clockid_t clock, const timespec* deadline) {
  return with_deadline(WEFT_NEXT(pthread_cond_clockwait), clock, deadline, condition, mutex);
}

WEFT_EXPORT int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                       const timespec* deadline) {
  if (!simulates_time()) return WEFT_NEXT(pthread_cond_timedwait)(condition, mutex, deadline);
  // A condition does not tell which clock it has, but the two are thirty years apart.
  const clockid_t clock = deadline->tv_sec >= kFirstDay ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  return pthread_cond_clockwait(condition, mutex, clock, deadline);
}

WEFT_EXPORT int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* deadline) {
  const auto next = [semaphore](clockid_t real_clock, const timespec* real) {
    return WEFT_NEXT(sem_clockwait)(semaphore, real_clock, real) == 0 ? 0 : errno;
  };
  return through_errno(with_deadline(next, clock, deadline));
}

WEFT_EXPORT int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, deadline);
}

// C++'s futures and semaphores wait on a futex by this.
WEFT_EXPORT long syscall(long number, ...) noexcept {
  std::array<long, 6> words{};
  va_list list;
  va_start(list, number);
  for (long& word : words) word = va_arg(list, long);
  va_end(list);
  const auto next = [&](long operation, long deadline) {
    return WEFT_NEXT(syscall)(number, words[0], operation, words[2], deadline, words[4], words[5]);
  };
  const bool has_deadline = number == SYS_futex && words[3] != 0 &&
                            (static_cast<int>(words[1]) & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET;
  if (!has_deadline || !simulates_time()) return next(words[1], words[3]);
  const clockid_t clock = (words[1] & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  return through_errno(
      wait_until(clock, *std::bit_cast<const timespec*>(words[3]), [&](const timespec& real) {
        return next(words[1] & ~FUTEX_CLOCK_REALTIME, std::bit_cast<long>(&real)) == 0 ? 0 : errno;
      }));
}

}  // extern "C"
}  // namespace weft::mpi

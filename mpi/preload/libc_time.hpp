// Whether libc's time is simulated, and how a simulated deadline is kept.
#pragma once

#include <atomic>
#include <ctime>
#include <functional>

namespace weft::mpi {

inline constexpr time_t kFirstDay = 946'684'800;  // Every job begins as the year 2000 does.

// While this is set, libc gives the thread this computer's time.
inline constinit thread_local bool thread_has_real_time = false;

inline constinit std::atomic<int> threads_in_real_sleeps = 0;

bool simulates_time();  // for this thread, now

// It takes a deadline on this computer's monotonic clock, and returns 0 or an error's number.
using RealWait = std::function<int(const timespec& deadline)>;

// Waits in real time for as long as is left until a simulated deadline, which has passed if the
// wait times out.
int wait_until(clockid_t clock, const timespec& deadline, const RealWait& wait);

}  // namespace weft::mpi

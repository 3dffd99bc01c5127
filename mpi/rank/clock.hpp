// The simulated time that a rank's process sees, in cycles since the job began. The launcher gives
// it with every answer. Between calls it moves only as the program reads it, sleeps or is charged
// for computing, and the node then catches up.
#pragma once

#include <pthread.h>

#include <atomic>
#include <cstdint>

#include "protocol/calls.hpp"

namespace weft::mpi {

// A built program shares the preloaded library's Clock, which it finds by this name. So the number
// must rise with any change to the class's members.
#define WEFT_SHARED_CLOCK weft_clock_1

class Clock {
 public:
  using Sleeper = void (*)(void* context, std::int64_t cycles);

  static Clock& get();
  static bool is_libcs();  // whether get() is the one that libc's functions are given

  // It does nothing in a process that `weft mpirun` did not start as a rank.
  void start();
  bool started() const { return hz_ > 0; }
  double hz() const { return hz_; }

  // Between these, computing may be charged, and a sleep lets the other ranks run.
  void join(Sleeper sleeper, void* context);
  void leave();

  // Each reading is later than the last, so that a loop which watches the clock ends.
  std::int64_t read();
  double read_seconds() { return static_cast<double>(read()) / hz_; }
  std::int64_t glance() const;  // at the time, which that does not move

  // Whether a sleep must take real time too, since the caller is not the rank's own program.
  bool is_bystander() const { return !is_rank_ || !is_own_thread(); }
  bool is_rank() const { return is_rank_; }
  void set_bystander() { is_rank_ = false; }
  void sleep_until(std::int64_t time);

  // Only the thread that starts MPI moves the rank's time, and only outside MPI. Any other reader
  // has its own count of readings, since it runs in no repeatable order.
  void enter_mpi();
  void leave_mpi();

  bool is_own_thread() const { return pthread_equal(thread_, pthread_self()) != 0; }

  void report(Preamble& preamble);
  void on_answer(std::int64_t now);

 private:
  std::int64_t* private_reading() const;  // null if the caller moves the rank's time
  void charge();

  double hz_ = 0;
  std::atomic<pthread_t> thread_{};
  bool is_rank_ = false;
  Sleeper sleeper_ = nullptr;
  void* context_ = nullptr;

  std::atomic<std::int64_t> time_ = 0;
  std::int64_t last_reading_ = -1;
  std::atomic<bool> was_read_ = false;  // since the last report
  std::atomic<bool> has_moved_ = false;

  int mpi_depth_ = 0;
  mutable std::int64_t reading_in_mpi_ = -1;

  std::atomic_flag charging_;
  double cycles_per_cpu_second_ = 0;  // 0 while computing is free
  double cost_of_measuring_ = 0;      // in CPU seconds, as is the next
  std::atomic<double> charged_until_ = 0;
  double owed_cycles_ = 0;  // less than one
};

}  // namespace weft::mpi

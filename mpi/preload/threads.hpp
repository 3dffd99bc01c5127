// Lets a rank's threads take turns in MPI, and tells whether any of them is still at work.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

namespace weft::mpi {

class Threads {
 public:
  // The turn, which threads get in the order that they ask. One that has it may ask again.
  void lock();
  void unlock();

  // Something has been posted or has ended, so every thread that waits in MPI should look again.
  void note_progress() { ++progress_; }

  // For the thread that has the turn. With `sleepers`, one that will wake by itself is at work too.
  bool others_have_work(bool sleepers);
  // Gives up the turn until they have none, or MPI progresses. Returns whether it did.
  bool stand_aside(bool sleepers, std::chrono::milliseconds patience);

 private:
  void take_turn();
  void pass_turn();
  bool any_is_busy(bool sleepers);

  std::mutex mutex_;
  std::condition_variable turn_has_passed_;
  std::uint64_t tickets_ = 0;
  std::uint64_t serving_ = 0;
  std::atomic<std::uint64_t> progress_ = 0;
  std::map<int, std::uint64_t> aside_;  // by thread, the progress that it has seen
};

}  // namespace weft::mpi

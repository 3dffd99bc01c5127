// How long a rank that polls may sleep, and whether the job does nothing else.
#pragma once

#include <vector>

#include "job.hpp"

namespace weft::mpi {

// What came of a rank's call to the launcher.
enum class Effect {
  kNone,
  kStarted,     // something new, such as a send
  kFound,       // what it waited or polled for
  kPollInVain,  // it goes back to the program
  kWaitInVain,  // its real MPI has more turns, and then waits again
};

class Polling {
 public:
  Polling(Machine& machine, const Job& job);

  // From then on, a poll that follows many in vain sleeps, for longer the more there were.
  void begin_back_off() { backs_off_ = true; }
  Cycles sleep_in_poll(int rank) const;  // at most: it ends once the poll can succeed
  static Timeout sleep_in_wait(int round);

  // The rank's own work and sleeps. Unless that is all it does between polls, the job is active.
  void on_work(int rank, Cycles cycles);
  void on_new_call(int rank);
  void after_call(int rank, Effect effect, Cycles took);
  void keep_active_for(Cycles cycles);

  bool is_polling(int rank) const { return streaks_[rank].polls > 0; }
  Cycles last_active() const { return active_until_ - start_; }
  bool only_polls();  // Ranks that poll never all wait, so the machine sees no deadlock.

  // The most that any rank has slept in back-offs before it went on with nothing found.
  Cycles overslept() const;

 private:
  // A rank's calls in vain, since its last that was not.
  struct Streak {
    std::int64_t polls = 0;
    Cycles slept_in_polls{};
    Cycles slept_in_wait{};
    Cycles worked{};  // since its last poll
  };

  Machine& machine_;
  const Job& job_;
  const Cycles start_;
  bool backs_off_ = false;
  std::vector<Streak> streaks_;
  std::vector<Cycles> overslept_;
  Cycles active_until_;
  std::int64_t idle_polls_ = 0;  // by all ranks, since then
};

}  // namespace weft::mpi

#include "polling.hpp"

#include <algorithm>
#include <utility>

#include "protocol/calls.hpp"

namespace weft::mpi {
namespace {

// The back-off grows slowly, since a program may poll between pieces of work that take no time.
constexpr std::int64_t kPollsForEachCycle = 16;
constexpr Cycles kLongestBackOff{4096};
constexpr std::int64_t kWeightOfWork = 16;  // a cycle of work between polls takes so many off

// Sleeps pass --poll-limit in few polls, so it also takes as many polls as this one's length would.
constexpr std::int64_t kCyclesForEachPoll = 8;

}  // namespace

Polling::Polling(Machine& machine, const Job& job)
    : machine_{machine},
      job_{job},
      start_{machine.now()},
      backs_off_{job.node_speed.has_value()},
      streaks_(job.nodes.size()),
      overslept_(job.nodes.size()),
      active_until_{start_} {}

Cycles Polling::sleep_in_poll(int rank) const {
  const Streak& streak = streaks_[rank];
  if (job_.poll_sleep) return streak.polls > 0 ? *job_.poll_sleep : Cycles{0};
  if (!backs_off_) return Cycles{0};
  const Cycles back_off = std::min(Cycles{streak.polls / kPollsForEachCycle}, kLongestBackOff);
  const Cycles earned{kWeightOfWork * std::min(streak.worked, back_off).value};
  return std::max(back_off - earned, Cycles{0});
}

Timeout Polling::sleep_in_wait(int round) {
  if (round < 0 || round >= kLastRound) return std::nullopt;
  return Cycles{256 << (3 * round)};
}

void Polling::on_work(int rank, Cycles cycles) {
  streaks_[rank].worked = streaks_[rank].worked + cycles;
  if (!is_polling(rank)) keep_active_for(cycles);
}

void Polling::on_new_call(int rank) {
  overslept_[rank] = overslept_[rank] + std::exchange(streaks_[rank].slept_in_wait, {});
}

void Polling::after_call(int rank, Effect effect, Cycles took) {
  Streak& streak = streaks_[rank];
  switch (effect) {
    case Effect::kNone:
      return;
    case Effect::kWaitInVain:
      streak.slept_in_wait = streak.slept_in_wait + took;
      return;
    case Effect::kPollInVain:
      // A sleep that a message cuts short shows that the rank had reason to wait until now.
      if (!job_.poll_sleep) {
        const Cycles sleep = sleep_in_poll(rank);
        streak.slept_in_polls = took < sleep ? Cycles{} : streak.slept_in_polls + sleep;
      }
      streak.worked = {};
      ++streak.polls;
      if (machine_.now() > active_until_) ++idle_polls_;
      return;
    case Effect::kStarted:
    case Effect::kFound:
      break;
  }
  // What is found at once was there before the rank slept.
  if (effect == Effect::kStarted || took == Cycles{0}) {
    overslept_[rank] = overslept_[rank] + streak.slept_in_polls + streak.slept_in_wait;
  }
  streak = {};
  keep_active_for({});
}

void Polling::keep_active_for(Cycles cycles) {
  active_until_ = std::max(active_until_, machine_.now() + cycles);
  idle_polls_ = 0;
}

bool Polling::only_polls() {
  const auto idle = [&] { return machine_.now() - active_until_ > job_.poll_limit; };
  if (!idle() || (backs_off_ && idle_polls_ < job_.poll_limit.value / kCyclesForEachPoll)) {
    return false;
  }
  for (const NodeId node : job_.nodes) {
    active_until_ = std::max(active_until_, machine_.cluster().last_write(node).value_or(start_));
  }
  return idle();
}

Cycles Polling::overslept() const { return std::ranges::max(overslept_); }

}  // namespace weft::mpi

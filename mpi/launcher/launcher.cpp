#include "launcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <numeric>
#include <set>

#include "key_store.hpp"
#include "rank_state.hpp"

namespace weft::mpi {
namespace {

// Unwinds a rank's program, and with it the run. The reason has been recorded.
struct JobAborted {};

constexpr std::int64_t kIdleCallsInLoop = 10'000;  // fewer may stand between pieces of real work
constexpr Cycles kLongSleep{10'000'000};
constexpr Cycles kLastCycle{std::int64_t{1} << 56};

// It reaches files and reports.
std::string function_in(const Preamble& preamble) {
  const auto end = std::ranges::find_if_not(preamble.function, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  });
  return {preamble.function.begin(), end};
}

class Launcher {
 public:
  Launcher(Machine& machine, const Job& job)
      : machine_{machine}, job_{job}, ranks_(job.nodes.size()), start_{machine.now()} {
    for (int number = 0; number < std::ssize(ranks_); ++number) ranks_[number].number = number;
    for (int rank = 0; rank < job.ranks; ++rank) add_rank({job.command, 0, job.ranks});
  }

  JobResult run() {
    try {
      machine_.run(job_.nodes, [this](Node& node) { run_node(node); });
      for (RankState& rank : ranks_) finish_after_finalize(rank);
    } catch (const JobAborted&) {
      // result_ says why.
    } catch (const DeadlockError& error) {
      if (silence_.empty()) note_failure(1, in_terms_of_ranks(error));
    } catch (const ProgramError& error) {
      if (result_.failure.empty()) error.rethrow_nested();
    }
    if (!silence_.empty()) note_failure(1, silence_);
    if (!environment_.preloads()) {
      add_notice(
          "lib/weft/libweft_preload.so is missing beside this program's folder, so libc's clocks "
          "are this computer's, and no real MPI can use the network");
    }
    if (result_.failure.empty() && result_.mpi.empty()) {
      add_notice(
          "no rank called MPI_Init through Weft, so nothing used the network. If the program has a "
          "real MPI, something has replaced Weft's LD_PRELOAD: set yours before `weft mpirun`");
    }
    result_.overslept = polling_.overslept();
    if (result_.failure.empty()) result_.calls = log_.finish();
    return std::move(result_);
  }

 private:
  Cycles elapsed() const { return machine_.now() - start_; }
  std::string name_of(const RankState& rank) const { return job_.name_of(rank.number); }

  void add_notice(const std::string& text) {
    if (notices_.insert(text).second) job_.notice(text);
  }

  void note_threads() {
    if (std::exchange(result_.has_threads, true)) return;
    add_notice(
        "a rank calls MPI from a second thread. Threads run in no fixed order, so the run may not "
        "repeat, and only the first thread's sleeps take simulated time");
  }

  void note_failure(int status, const std::string& why) {
    if (!result_.failure.empty()) return;
    result_.exit_status = status;
    result_.failure = why;
  }

  [[noreturn]] void abort_job(const RankState& rank, int status, const std::string& why) {
    note_failure(status, fmt::format("at cycle {}, {} {}", elapsed().value, name_of(rank), why));
    throw JobAborted{};
  }

  // The run has failed, but the other ranks go on, since one of them may report the real cause.
  void give_up_on(RankState& rank) {
    rank.process.reset();
    if (!silence_.empty()) return;
    silence_ = fmt::format(
        "at cycle {}, {} made no MPI call for {} s of real time, and no other rank could run. If "
        "it was at work, raise --silence-limit",
        elapsed().value, name_of(rank), job_.silent_seconds);
  }

  void add_rank(const Launch& launch) {
    RankState& rank = ranks_[started_++];
    rank.launch = launch;
    rank.stage = Stage::kStarting;
  }

  // A spare node waits until a rank is spawned on it, or every rank has ended.
  void run_node(Node& node) {
    RankState& rank = ranks_[job_.rank_on(node.id())];
    const auto is_spare = [&] { return rank.stage == Stage::kSpare; };
    if (is_spare()) node.wait_until([&] { return !is_spare() || ended_ == started_; });
    if (is_spare() || !result_.failure.empty()) return;
    run_rank(rank, node);
    if (++ended_ == started_) wake_ranks(started_, static_cast<int>(ranks_.size()));
  }

  void wake_ranks(int first, int end) {
    for (int number = first; number < end; ++number) machine_.cluster().wake(job_.nodes[number]);
  }

  // Returns the number of the new world's first rank.
  int spawn(const RankState& parent, Frame& arguments) {
    const int first = started_;
    const int size = arguments.take<int>();
    if (size > std::ssize(ranks_) - first) {
      abort_job(
          parent, 1,
          fmt::format("failed in {}: the machine has {} spare nodes left, and it needs {}. A node "
                      "runs only one rank in a job, so give a larger --topology",
                      parent.function, ranks_.size() - first, size));
    }
    for (int program = 0; started_ < first + size; ++program) {
      const int copies = std::min(arguments.take<int>(), first + size - started_);
      const Launch launch{arguments.take_texts(), first, size, program, arguments.take_text(),
                          arguments.take_texts()};
      for (int copy = 0; copy < copies; ++copy) add_rank(launch);
    }
    wake_ranks(first, started_);
    return first;
  }

  void run_rank(RankState& rank, Node& node) {
    rank.process.emplace(job_, environment_, rank.launch, rank.number);
    try {
      serve(rank, node);
      result_.cycles = elapsed();
    } catch (const Silent&) {
      give_up_on(rank);
    } catch (const RunEnded&) {
      if (!machine_.cluster().dead(node.id())) throw;
      abort_job(rank, 1, "was lost with its node");
    } catch (const std::exception& error) {
      abort_job(rank, 1, fmt::format("failed in {}: {}", rank.function, error.what()));
    }
  }

  void serve(RankState& rank, Node& node) {
    rank.driver.emplace(
        node, job_, rank.number, log_,
        [this, &rank](ByteView earlier, WritableBytes later) { combine(rank, earlier, later); });
    rank.provider.emplace(node, job_, rank.number, log_);
    for (Preamble preamble; auto arguments = next_call(rank, preamble);) {
      catch_up(rank, node, preamble);
      log_.enter(rank.number, rank.function, !preamble.continues);
      if (!preamble.continues) {
        polling_.on_new_call(rank.number);
        rank.provider->on_new_call();
      }
      if (preamble.call == Call::kFinalize) return finalize(rank);

      Frame results;
      const Cycles began = machine_.now();
      const Effect effect = make(rank, node, *arguments, results);
      polling_.after_call(rank.number, effect, machine_.now() - began);
      if (effect == Effect::kPollInVain) log_.on_poll_in_vain(rank.number);
      // A loop of polls that watches the clock is taken to have a time-out.
      if (preamble.clock >= 0 && !preamble.only_worked) polling_.keep_active_for({});
      if (preamble.other_thread) note_threads();
      check_progress(rank, effect);
      answer(rank, results);
      if (rank.is_real() && rank.call == Call::kIntroduce) let_world_start(rank, node);
    }
  }

  // A real MPI is slow to start, and runs none of the program meanwhile. So all start at once.
  void let_world_start(const RankState& rank, Node& node) {
    std::vector<int> world(rank.launch.size);
    std::iota(world.begin(), world.end(), rank.launch.first);
    keys_.fence(node, world);
  }

  // A rank gets ahead of its node as it reads the clock, or is charged for computing.
  void catch_up(const RankState& rank, Node& node, const Preamble& preamble) {
    if (preamble.clock < 0) return;
    const Cycles lead = Cycles{preamble.clock} - elapsed();
    if (lead <= Cycles{0}) return;
    log_.enter(rank.number, kOwnWork, false);
    polling_.on_work(rank.number, lead);
    compute(rank, node, lead);
  }

  Effect make(RankState& rank, Node& node, Frame& arguments, Frame& results) {
    const Cycles sleep = polling_.sleep_in_poll(rank.number);
    switch (rank.call) {
      case Call::kInit:
        rank.stage = Stage::kRunning;
        results.put(Welcome{rank.number - rank.launch.first, rank.launch.size, node.id().value,
                            job_.clock_hz, rank.launch.first, rank.launch.program,
                            static_cast<int>(ranks_.size())});
        return Effect::kStarted;
      case Call::kIntroduce:
        rank.features = arguments.take<Features>();
        result_.mpi = arguments.take_text();
        if (rank.is_real()) polling_.begin_back_off();
        return Effect::kStarted;
      case Call::kNotice:
        add_notice(arguments.take_text());
        return Effect::kNone;
      case Call::kSpawn:
        results.put(spawn(rank, arguments));
        return Effect::kStarted;
      case Call::kNothing:
        return Effect::kNone;
      case Call::kCompute: {
        const Cycles cycles{arguments.take<std::int64_t>()};
        polling_.keep_active_for(cycles);
        compute(rank, node, cycles);
        return Effect::kStarted;
      }
      case Call::kSleep: {
        const Cycles cycles{arguments.take<std::int64_t>()};
        polling_.begin_back_off();  // or the host would pay for every poll that a long sleep takes
        polling_.on_work(rank.number, std::min(cycles, kLastCycle));
        compute(rank, node, cycles);
        return Effect::kNone;
      }
      case Call::kPut:
      case Call::kFence:
      case Call::kGet:
      case Call::kPublish:
      case Call::kLookUp:
      case Call::kUnpublish:
        keys_.make(rank.call, node, arguments, results);
        return Effect::kStarted;
      default:
        return rank.is_real() ? rank.provider->make(rank.call, arguments, results, sleep)
                              : rank.driver->make(rank.call, arguments, results, sleep);
    }
  }

  void finalize(RankState& rank) {
    rank.stage = Stage::kFinalized;
    if (!rank.features) {
      result_.mpi = "built-in";
      add_notice(
          "the program was built by an older weft-mpicc: libc's clocks are this computer's, no "
          "computing can be charged, and a profile may count a call several times. Build it again");
    } else if (!rank.features->libc_clocks && environment_.preloads()) {
      add_notice(
          "libc's clocks are this computer's, since the program is linked statically or was "
          "started without Weft's LD_PRELOAD");
    }
  }

  // Empty if the process has ended well.
  std::optional<Frame> next_call(RankState& rank, Preamble& preamble) {
    constexpr int kSecondsAfterHang = 3;
    const int seconds =
        silence_.empty() ? job_.silent_seconds : std::min(job_.silent_seconds, kSecondsAfterHang);
    std::optional<Frame> call = rank.process->receive(seconds);
    if (!call) {
      note_exit(rank, rank.process->wait(seconds));
      return std::nullopt;
    }
    preamble = call->take<Preamble>();
    if (preamble.call == Call::kAbort) {
      const int status = call->take<int>();
      abort_job(rank, status, call->take_text());
    }
    rank.call = preamble.call;
    if (preamble.call != Call::kCombined) rank.function = function_in(preamble);
    return call;
  }

  void answer(RankState& rank, Frame& results, bool asks_to_combine = false) {
    if (!result_.failure.empty()) throw JobAborted{};
    rank.process->send(results.put(Answer{elapsed().value, asks_to_combine}));
  }

  void combine(RankState& rank, ByteView earlier, WritableBytes later) {
    answer(rank, Frame{}.put_bytes(earlier).put_bytes(later), true);
    Preamble preamble;
    std::optional<Frame> reply = next_call(rank, preamble);
    if (preamble.call != Call::kCombined) {
      abort_job(rank, 1, "called " + rank.function + " inside a reduction's operation");
    }
    const ByteView combined = reply->take_bytes();
    if (combined.size() != later.size()) throw Garbled{};
    std::ranges::copy(combined, later.begin());
  }

  void compute(const RankState& rank, Node& node, Cycles cycles) {
    if (cycles > kLastCycle - elapsed()) {
      abort_job(rank, 1, "would sleep or compute past cycle 2^56");
    }
    if (job_.has_faults && cycles > kLongSleep) {
      add_notice("a fault can keep the hardware busy, and then a long sleep is slow to simulate");
    }
    node.compute(cycles);
  }

  // Ranks that only sleep, or only poll, never all wait, so the machine sees no deadlock.
  void check_progress(const RankState& rank, Effect effect) {
    const auto now = std::chrono::steady_clock::now();
    if (effect != Effect::kNone) last_effect_ = now;
    idle_calls_ = effect == Effect::kNone ? idle_calls_ + 1 : 0;
    if (idle_calls_ > kIdleCallsInLoop &&
        now - last_effect_ > std::chrono::seconds{job_.silent_seconds}) {
      abort_job(rank, 1,
                fmt::format("is in {}, and no rank has sent, received or polled for {} s of real "
                            "time. If that is no endless loop, raise --silence-limit",
                            rank.function, job_.silent_seconds));
    }
    if (effect != Effect::kPollInVain || !polling_.only_polls()) return;
    abort_job(rank, 1,
              fmt::format("polls in vain with {}, and nothing else has happened for {} cycles. If "
                          "that is no deadlock, raise --poll-limit{}",
                          rank.function, job_.poll_limit.value,
                          rank.is_real() ? where_ranks_are(job_, ranks_, {}) : ""));
  }

  void note_exit(RankState& rank, Exit exit) {
    if (exit.signal != 0) {
      abort_job(rank, exit.status,
                fmt::format("was killed by signal {} ({})", exit.signal, strsignal(exit.signal)));
    }
    if (rank.stage == Stage::kRunning) {
      abort_job(rank, std::max(exit.status, 1),
                fmt::format("exited with status {} without calling MPI_Finalize", exit.status));
    }
    if (rank.stage == Stage::kStarting && exit.status != 0) {
      abort_job(rank, exit.status, fmt::format("exited with status {}", exit.status));
    }
    if (result_.exit_status == 0) result_.exit_status = exit.status;
    rank.stage = Stage::kExited;
  }

  // Lets MPI_Finalize return, and the program run to its end.
  void finish_after_finalize(RankState& rank) {
    if (rank.stage != Stage::kFinalized || !silence_.empty()) return;
    Frame nothing;
    answer(rank, nothing);
    Preamble preamble;
    try {
      if (next_call(rank, preamble)) abort_job(rank, 1, "started MPI again after MPI_Finalize");
    } catch (const Silent&) {
      give_up_on(rank);
    }
  }

  std::string in_terms_of_ranks(const DeadlockError& error) const {
    // A real MPI is given some rounds of back-off, in which nothing happens, before it is believed.
    const bool backed_off =
        std::ranges::any_of(ranks_, &RankState::is_real) && error.cause().starts_with("deadlock");
    const std::string cause =
        backed_off
            ? fmt::format("deadlock at cycle {}: every program waits, and nothing is on its way",
                          polling_.last_active().value)
            : error.cause();
    return cause + where_ranks_are(job_, ranks_, error.nodes());
  }

  Machine& machine_;
  const Job& job_;
  const RankEnvironment environment_{job_};
  CallLog log_{machine_, job_};
  Polling polling_{machine_, job_};
  KeyStore keys_{machine_};
  std::vector<RankState> ranks_;  // the spare nodes too
  int started_ = 0;
  int ended_ = 0;
  const Cycles start_;
  std::chrono::steady_clock::time_point last_effect_ = std::chrono::steady_clock::now();
  std::int64_t idle_calls_ = 0;  // since then
  std::string silence_;  // the failure, if a rank has been given up on and there is no other
  std::set<std::string> notices_;  // so far
  JobResult result_;
};

}  // namespace

JobResult run_job(Machine& machine, const Job& job) { return Launcher{machine, job}.run(); }

}  // namespace weft::mpi

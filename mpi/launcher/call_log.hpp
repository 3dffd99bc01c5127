// Where each rank's time went, by MPI call, and for a timeline, when.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "weft/sim/machine.hpp"

namespace weft::mpi {

inline constexpr const char* kOwnWork = "computing";  // stands for a function between the calls

// Times count from the job's start.
struct CallRecord {
  static constexpr std::size_t kMostEvents = 1'000'000;  // spans, and as many messages

  struct Total {
    std::int64_t calls = 0;
    Profile::Times times{};
  };

  // One call, or a row of polls by the same function that found nothing.
  struct Span {
    int rank = 0;
    std::string function;
    Cycles start{};
    Total total{};
    bool in_vain = false;
  };

  struct Message {
    int source = 0;
    int destination = 0;
    std::optional<int> tag{};  // if it is the program's
    std::size_t bytes = 0;
    Cycles sent{};
    std::optional<Cycles> received{};
  };

  std::map<std::string, Total> totals;  // by function, over all ranks
  std::vector<Span> spans;
  std::vector<Message> messages;
  std::optional<Cycles> cut_at;  // when those two became full
};

Cycles sum_of(const Profile::Times& times);

struct Job;

// It records nothing unless the job asks for a profile, and changes no cycle.
class CallLog {
 public:
  // Messages that agree in this are matched in order: source, destination, context and tag.
  using Stream = std::tuple<int, int, int, std::uint64_t>;

  CallLog(Machine& machine, const Job& job);

  // The rank is in `function` until it next enters one. It may go on with the call before.
  void enter(int rank, const std::string& function, bool is_new_call);
  void on_poll_in_vain(int rank);

  // These return numbers for the other two, which rise with the order of posting.
  std::int64_t on_send(const Stream& stream, std::optional<int> tag, std::size_t bytes);
  std::int64_t on_receive_posted() { return ++posted_; }
  void on_send_cancelled(std::int64_t send);
  void on_received(std::int64_t receive, const Stream& stream);

  CallRecord finish();

 private:
  struct Open {
    CallRecord::Span span;
    Profile::Times before{};
    std::optional<std::size_t> last_kept{};  // of the rank's spans
  };

  Cycles elapsed() const { return machine_.now() - start_; }
  bool keeps_events();
  void close(Open& open);

  Machine& machine_;
  const Job& job_;
  const Cycles start_;
  CallRecord record_;
  std::vector<Open> open_;  // by rank
  std::int64_t posted_ = 0;
  std::map<Stream, std::map<std::int64_t, CallRecord::Message>> sends_;
  std::map<std::int64_t, Stream> stream_of_send_;
  std::map<Stream, std::map<std::int64_t, Cycles>> receives_;
};

}  // namespace weft::mpi

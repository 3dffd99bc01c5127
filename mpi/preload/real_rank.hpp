// A rank that runs a real MPI: its connection, and which of MPI's functions it is in. The provider
// reads it too.
#pragma once

#include <functional>
#include <optional>

#include "preload/next.hpp"
#include "preload/threads.hpp"
#include "rank/connection.hpp"

namespace weft::mpi {

enum class CallKind {
  kPoll,         // returns whether or not what it looks for has come
  kMessage,      // sends, receives or probes with the program's tag
  kSynchronous,  // a send that a receive must match
  kOther,
};

class WEFT_EXPORT RealRank {
 public:
  // Null before MPI_Init and after MPI_Finalize, and in any process that is not such a rank.
  static RealRank* get();
  static bool is_awaited();  // whether MPI_Init would make one
  static bool thread_is_in_call();

  // These make the rank if the process is to be one, and end it. Each calls MPI's own function.
  static int initialise(const char* function, const std::function<int()>& init);
  int finalise(const std::function<int()>& finalize);

  // Only the outermost counts, since MPI calls its own functions.
  class Scope {
   public:
    Scope(RealRank& rank, const char* function, CallKind kind);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    friend RealRank;

    RealRank& rank_;
    std::lock_guard<Threads> turn_;
    const char* function_;
    std::optional<Connection::Scope> outermost_;
  };

  Frame begin(Call call);
  Frame ask(Frame& call);

  void notice(const std::string& text);  // for the user

  // PMI, by which an MPI learns its peers' addresses, and the names of ports.
  void put_key(const std::string& key, const std::string& value);
  std::optional<std::string> get_key(const std::string& key);
  void fence(const std::vector<int>& ranks);
  std::vector<int> world() const;
  void publish(const std::string& name, const std::string& value, bool read_once = false);
  std::optional<std::string> look_up(const std::string& name, bool waits = false);
  bool unpublish(const std::string& name);
  [[noreturn]] void abort_for_error(int code);

  // Simulated time must not pass while another thread has work, which may be what this one needs.
  // Returns whether MPI has progressed meanwhile.
  bool let_other_threads_run(const Look& next);
  void note_progress();

  Connection connection;
  Threads threads;
  Welcome job;
  bool is_open_mpi = false;
  bool shares_turns = false;       // between threads that wait, as MPI_THREAD_MULTIPLE needs
  bool has_second_thread = false;  // that has called MPI
  bool uses_provider = false;

  // Of the call under way. Outside every call that Weft knows, MPI is taken to be polling.
  CallKind kind = CallKind::kPoll;
  std::uint64_t calls = 0;  // so far, which tells one from the next

 private:
  void poll_for_program();

  bool was_patient_ = false;
  int local_calls_ = 0;  // in a row, that asked nothing of the launcher
};

}  // namespace weft::mpi

// A rank that runs a real MPI: its connection, and which of MPI's functions it is in. The provider
// reads it too.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "preload/next.hpp"
#include "rank/connection.hpp"

namespace weft::mpi {

enum class CallKind {
  kPoll,         // returns whether or not what it looks for has come
  kMessage,      // sends, receives or probes with the program's tag
  kSynchronous,  // a send that a receive must match
  kOther,
  kUnsupported,
};

// PMI's store of keys.
inline constexpr const char* kStoreName = "weft";
inline constexpr int kLongestName = 256;  // of a key, or of the store
inline constexpr int kLongestValue = 1024;

class WEFT_EXPORT RealRank {
 public:
  // Null before MPI_Init and after MPI_Finalize, and in any process that is not such a rank.
  static RealRank* get();
  static bool is_awaited();  // whether MPI_Init would make one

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
    RealRank& rank_;
    std::optional<Connection::Scope> outermost_;
  };

  Frame begin(Call call);
  Frame ask(Frame& call);

  // PMI, by which an MPI learns its peers' addresses from the process manager as it starts.
  void put_key(const std::string& key, const std::string& value);
  void fence();
  std::optional<std::string> get_key(const std::string& key);
  [[noreturn]] void abort_for_error(int code);

  Connection connection;
  Welcome job;
  bool uses_provider = false;

  // Of the call under way. Outside every call that Weft knows, MPI is taken to be polling.
  CallKind kind = CallKind::kPoll;
  std::uint64_t calls = 0;  // so far, which tells one from the next
  std::atomic<bool> in_call = false;
};

}  // namespace weft::mpi

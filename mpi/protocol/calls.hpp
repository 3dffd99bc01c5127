// What a rank's process and the launcher say to each other. They take turns, so only one process
// of a job runs at a time. A rank sends a Preamble and a call's arguments; the launcher makes that
// call on the node's driver, and answers with the results and an Answer. Ranks are the world's.
#pragma once

#include <array>
#include <cstdint>

namespace weft::mpi {

// The launcher sets these in each rank's environment.
inline constexpr const char* kSocketVariable = "WEFT_MPI_SOCKET";
inline constexpr const char* kProtocolVariable = "WEFT_MPI_PROTOCOL";
inline constexpr const char* kProtocolVersion = "1";  // raise it if a built program would break

inline constexpr int kWildcard = -1;  // as a source or a tag

// Each comment gives the arguments, then the results.
enum class Call : std::uint32_t {
  kInit,        // -> Welcome
  kFinalize,    // answered once every rank has made it
  kAbort,       // exit status, text; never answered
  kCompute,     // cycles
  kSend,        // Transfer, bytes
  kReceive,     // Transfer
  kComplete,    // Quorum, whether to block, requests -> count, then a Completion and bytes each
  kProbe,       // Pattern, whether to block -> whether found, Completion
  kCancel,      // a request -> whether it was cancelled; a send is over either way
  kRelease,     // a send's request
  kCollective,  // Collective, members, pieces -> pieces
  kCombined,    // bytes; the reply to an Answer that asks to combine
};

struct Preamble {
  Call call = Call::kInit;
  std::array<char, 32> function{};  // the MPI function's name, for error messages
  std::int64_t clock_read = -1;     // the last MPI_Wtime since the call before, in cycles
};

struct Answer {
  std::int64_t now = 0;  // cycles since the job began
  bool combine = false;  // what came before is not the results, but two operands
};

struct Welcome {
  int rank = 0;
  int size = 0;
  int node = 0;
  double clock_hz = 0;
};

struct Pattern {
  int peer = 0;
  int tag = 0;
  int context = 0;
};

struct Transfer {
  int request = 0;
  Pattern pattern;
  bool synchronous = false;    // of a send
  std::uint64_t capacity = 0;  // of a receive
};

// How many of a list of requests to complete.
enum class Quorum : std::uint32_t { kOne, kSome, kAll };

struct Completion {
  int request = 0;
  int source = 0;
  int tag = 0;
  std::uint64_t length = 0;  // as sent
};

// A reduction's first piece is its operand. A second lets the driver split it: that is the size of
// an element. A reduce-scatter's third has the size of each rank's result. Each is a size_t of
// bytes.
enum class Exchange : std::uint32_t {
  kBarrier,
  kBroadcast,
  kReduce,
  kAllReduce,
  kScan,
  kExclusiveScan,
  kGather,
  kAllGather,
  kScatter,
  kAllToAll,
  kReduceScatter,
};

struct Collective {
  Exchange exchange = Exchange::kBarrier;
  int context = 0;
  int root = 0;  // a place among the members
};

}  // namespace weft::mpi

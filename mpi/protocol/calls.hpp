// What a rank's process and the launcher say to each other. They take turns, so only one process
// of a job runs at a time. A rank sends a Preamble and a call's arguments; the launcher makes that
// call on the node's driver, and answers with the results and an Answer. Ranks are the world's,
// and those of a world that is spawned are numbered on from the last before it.
#pragma once

#include <array>
#include <cstdint>

namespace weft::mpi {

// The launcher sets these in each rank's environment.
inline constexpr const char* kSocketVariable = "WEFT_MPI_SOCKET";
inline constexpr const char* kProtocolVariable = "WEFT_MPI_PROTOCOL";
inline constexpr const char* kProtocolVersion = "1";  // raise it if a built program would break
inline constexpr const char* kClockVariable = "WEFT_MPI_CLOCK_HZ";
inline constexpr const char* kSpeedVariable = "WEFT_MPI_NODE_SPEED";     // 0 if computing is free
inline constexpr const char* kLibrariesVariable = "WEFT_MPI_LIBRARIES";  // the provider's folder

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
  kIntroduce,   // Features, the MPI's name
  kNotice,      // text for the user
  kSleep,       // cycles
  kNothing,     // stands for an MPI call that needed no other, so that the profile counts it

  // A real MPI's process manager, which takes no part in its messages.
  kPut,        // a key, its value
  kGet,        // a key -> whether it has been put, its value
  kFence,      // ranks; answered once each has made it
  kPublish,    // a name, a value, whether reading it removes it
  kLookUp,     // a name, whether to wait for it -> whether it is published, its value
  kUnpublish,  // a name -> whether it was published
  kSpawn,      // ranks in all, then for each program its ranks, words, folder and variables -> the
               // first

  // A real MPI's libfabric provider.
  kPostSend,     // a request or kSilent, Match, completion data, bytes
  kPostReceive,  // a request, Match, capacity
  kWithdraw,     // a request -> whether it was cancelled
  kAdvance,      // Look -> count, then a Delivery and bytes each; arrivals so far; whether its peek
  // found, Delivery
};

// Its layout is fixed, since programs that were built before it had flags leave them as zeros.
struct Preamble {
  Call call = Call::kInit;
  std::array<char, 31> function{};  // the MPI function's name
  bool continues : 1 = false;       // the frame before was from the same MPI call
  bool only_worked : 1 = false;     // the rank has not read its clock, though that has moved
  bool other_thread : 1 = false;    // than the one that started MPI
  std::int64_t clock = -1;          // in cycles, if it has moved or been read since the call before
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
  int first = 0;    // the number of its world's rank 0, from which `rank` counts
  int program = 0;  // which of its world's it runs
  int nodes = 0;    // of the whole machine
};

struct Features {
  bool real = false;         // Open MPI or MPICH, and not the built-in subset
  bool libc_clocks = false;  // are simulated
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

inline constexpr int kSilent = 0;  // in place of the request of a send that has no completion

// Why a real MPI sends or receives, which decides how a report words it.
enum class Purpose : std::uint8_t {
  kInternal,     // as in a collective or a window, whose tags mean nothing to the program
  kProgram,      // the tag is the program's
  kSynchronous,  // the same, but a receive awaits the word that a send has been matched
};

// libfabric's way to say which messages a receive takes. A send ignores no bits.
struct Match {
  int peer = kWildcard;
  bool tagged = true;
  Purpose purpose = Purpose::kInternal;
  std::uint64_t bits = 0;
  std::uint64_t ignore = 0;

  friend bool operator==(const Match&, const Match&) = default;
};

// An MPI that is in a blocking call sleeps for longer in each round, and in the last for ever.
inline constexpr int kLastRound = 4;

struct Look {
  bool blocks = false;  // otherwise the rank polls
  int round = 0;
  bool ends_on_arrival = false;  // of any message, which some thread may be probing for
  bool peeks = false;
  Match peeked{};
};

struct Delivery {
  int request = 0;
  std::uint32_t data = 0;
  std::uint64_t bits = 0;
  std::uint64_t length = 0;  // as sent
  int source = 0;
};

}  // namespace weft::mpi

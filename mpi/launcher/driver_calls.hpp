// Makes the built-in subset's calls for one rank, on its node's driver.
#pragma once

#include <map>
#include <memory>

#include "call_log.hpp"
#include "job.hpp"
#include "polling.hpp"
#include "protocol/calls.hpp"
#include "protocol/frame.hpp"
#include "weft/host_driver/collectives.hpp"

namespace weft::mpi {

class DriverCalls {
 public:
  // `reduction` is the operation of whichever reduction is being made.
  DriverCalls(Node& node, const Job& job, int rank, CallLog& log, Reduction reduction)
      : node_{node}, job_{job}, rank_{rank}, log_{log}, reduction_{std::move(reduction)} {}

  // Adds to `results`, as Call describes. A poll waits for up to `sleep` for what it looks for.
  Effect make(Call call, Frame& arguments, Frame& results, Cycles sleep);

 private:
  struct Operation {
    Pending<void> send{};
    Pending<Envelope> receive{};
    std::unique_ptr<std::byte[]> storage{};  // uninitialised, so a large one costs little
    WritableBytes buffer{};
    std::int64_t logged = 0;

    Waitable& pending() { return send.active() ? static_cast<Waitable&>(send) : receive; }
  };

  void start_send(const Transfer& transfer, ByteView bytes);
  void start_receive(const Transfer& transfer);
  std::vector<int> choose_completed(Quorum quorum, bool block, const std::vector<int>& requests);
  void sleep_on(const std::vector<int>& requests, Cycles sleep);
  bool complete(Frame& arguments, Frame& results, Cycles sleep);
  std::optional<Envelope> poll_for(const Pattern& pattern, Cycles sleep);
  bool probe(Frame& arguments, Frame& results, Cycles sleep);
  bool cancel(int request);
  std::vector<Bytes> run_collective(Frame& arguments);

  NodeId node_of(int rank) const { return job_.node_of(rank); }
  Completion completion_of(int request, const Envelope& envelope) const;

  Node& node_;
  const Job& job_;
  const int rank_;
  CallLog& log_;
  Reduction reduction_;
  std::map<int, Operation> operations_;  // by request
};

}  // namespace weft::mpi

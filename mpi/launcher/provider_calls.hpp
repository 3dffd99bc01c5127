// Carries out, on its node's driver, what one rank's real MPI asks of the libfabric provider.
#pragma once

#include <map>

#include "call_log.hpp"
#include "host_driver/tagged_endpoint.hpp"
#include "job.hpp"
#include "polling.hpp"
#include "protocol/calls.hpp"
#include "protocol/frame.hpp"

namespace weft::mpi {

class ProviderCalls {
 public:
  ProviderCalls(Node& node, const Job& job, int rank, CallLog& log)
      : endpoint_{node}, job_{job}, rank_{rank}, log_{log} {}

  void on_new_call() { ++calls_; }
  // Adds to `results`, as Call describes. A poll waits for up to `sleep` for what it looks for.
  Effect make(Call call, Frame& arguments, Frame& results, Cycles sleep);

  // What the MPI call under way needs, in words that follow "waits for".
  std::string awaited() const;

 private:
  struct Posted {
    Match match;
    bool is_send = false;
    std::uint64_t call = 0;
    std::int64_t logged = 0;
  };

  void send(Frame& arguments);
  void receive(Frame& arguments);
  Effect advance(const Look& look, Frame& results, Cycles sleep);

  driver::TaggedEndpoint::Pattern pattern_of(const Match& match) const;
  Delivery delivery_of(int request, const driver::TaggedEndpoint::Found& message) const;
  std::string describe(const Posted& posted) const;

  driver::TaggedEndpoint endpoint_;
  const Job& job_;
  const int rank_;
  CallLog& log_;
  std::uint64_t calls_ = 0;       // of MPI, so far
  std::map<int, Posted> posted_;  // by request
  std::optional<Posted> peeked_;
};

}  // namespace weft::mpi

// The process manager's side of PMI: the keys by which a real MPI's ranks learn each other's
// addresses, and the fence that makes them visible. As on a real machine, it is not on the network.
#pragma once

#include <map>
#include <string>

#include "job.hpp"
#include "protocol/calls.hpp"
#include "protocol/frame.hpp"

namespace weft::mpi {

class KeyStore {
 public:
  KeyStore(Machine& machine, const Job& job) : machine_{machine}, job_{job} {}

  // Adds to `results`, as Call describes. The node goes on serving while it waits at the fence.
  void make(Call call, Node& node, Frame& arguments, Frame& results);
  void fence(Node& node);

 private:
  Machine& machine_;
  const Job& job_;
  std::map<std::string, std::string> values_;
  std::size_t at_fence_ = 0;
  std::int64_t fences_passed_ = 0;
};

}  // namespace weft::mpi

// The process manager's side of PMI: the keys by which a real MPI's ranks learn each other's
// addresses, the names of ports, and fences. As on a real machine, these are not on the network.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "protocol/calls.hpp"
#include "protocol/frame.hpp"
#include "weft/sim/machine.hpp"

namespace weft::mpi {

// A node goes on serving while its rank waits here.
class KeyStore {
 public:
  explicit KeyStore(Machine& machine) : machine_{machine} {}

  // Adds to `results`, as Call describes.
  void make(Call call, Node& node, Frame& arguments, Frame& results);
  void fence(Node& node, std::vector<int> ranks);

 private:
  struct Published {
    std::string value;
    bool read_once = false;
  };

  void look_up(Node& node, std::deque<Published>& values, bool waits, Frame& results);
  void wait_until(Node& node, const std::function<bool()>& condition);
  void wake_all();

  Machine& machine_;
  std::map<std::string, std::string> values_;
  std::map<std::string, std::deque<Published>> names_;  // oldest first
  std::map<std::vector<int>, std::size_t> arrivals_;    // ever, at the fence of each set of ranks
  std::vector<NodeId> waiting_;
};

}  // namespace weft::mpi

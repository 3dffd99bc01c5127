// What other nodes wait for from this one. A restart discards it, and they must then be told.
#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "weft/topology/types.hpp"

namespace weft::driver {

class Obligations {
 public:
  using Ticket = std::pair<NodeId, std::uint32_t>;  // with the peer that issued it

  void owe_taken(Ticket ticket) { takens_.insert(ticket); }
  void owe_reply(Ticket ticket) { replies_.insert(ticket); }
  void taken_arrived(Ticket ticket) { takens_.erase(ticket); }
  void reply_arrived(Ticket ticket) { replies_.erase(ticket); }
  // This node and `peer` share something that outlasts any one message, such as a counter.
  void add_partner(NodeId peer) { partners_.insert(peer); }

  // Whether either node has restarted since this request was made, so that nobody awaits its reply.
  bool is_stale(Ticket request) const { return stale_.contains(request); }

  // The peer's tickets from before `time` no longer mean anything to it.
  void on_peer_restart(NodeId peer, Cycles time);
  // Drops everything, and returns the peers that it concerned.
  std::vector<NodeId> restart();

 private:
  std::set<Ticket> takens_;
  std::set<Ticket> replies_;
  std::set<Ticket> stale_;
  std::set<NodeId> partners_;
};

}  // namespace weft::driver

#include "obligations.hpp"

#include <algorithm>
#include <iterator>

#include "protocol.hpp"

namespace weft::driver {

void Obligations::on_peer_restart(NodeId peer, Cycles time) {
  const auto is_old = [&](const Ticket& ticket) {
    return ticket.first == peer && issued_before(ticket.second, time);
  };
  std::ranges::copy_if(replies_, std::inserter(stale_, stale_.end()), is_old);
  std::erase_if(replies_, is_old);
  std::erase_if(takens_, is_old);
}

std::vector<NodeId> Obligations::restart() {
  std::set<NodeId> peers = std::exchange(partners_, {});
  for (const Ticket& ticket : std::exchange(takens_, {})) peers.insert(ticket.first);
  for (const Ticket& ticket : std::exchange(replies_, {})) {
    peers.insert(ticket.first);
    stale_.insert(ticket);
  }
  return {peers.begin(), peers.end()};
}

}  // namespace weft::driver

// Reads the packets that reach each node, and tells the drivers when a peer fetches their bytes or
// refuses their messages. With that, they can tell moving bytes from waiting for a late peer.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "record/link_tap.hpp"
#include "weft/host_driver/node.hpp"
#include "weft/sim/network.hpp"

namespace weft {

class TransferTap {
 public:
  using Drivers = std::map<NodeId, std::unique_ptr<Node>>;  // of the nodes that have one

  TransferTap(const Topology& topology, const Drivers& drivers);

  void watch(const Network& network);  // before each clock edge

 private:
  struct Inlet {
    LinkId link;
    LinkTap reader{};
  };

  void on_packet(NodeId node, const LinkTap& reader);

  const Drivers& drivers_;
  std::vector<Inlet> inlets_;
  // The sequence number of a get's last packet, by the node that has the bytes and the one that
  // asks. The data that answers it has the same number.
  std::map<std::pair<NodeId, NodeId>, std::uint32_t> last_of_get_;
};

}  // namespace weft

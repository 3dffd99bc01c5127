// Tells a node's driver what the network's links show and its processor cannot know. That changes
// only the Activity that the driver reports, and never what it does.
#pragma once

#include <optional>

#include "weft/host_driver/node.hpp"

namespace weft::driver {

// These take no time, and may be called while the node's program is suspended. They concern the
// user channel, and peers have their real numbers.
class LinkNews {
 public:
  explicit LinkNews(Node& node) : engine_{*node.engine_} {}

  // Promises that all of the following will be reported from now on.
  void begin();

  // An acknowledgment from `peer` says whether its full queue refuses this node's next message.
  void on_acknowledgment(NodeId peer, bool refused);
  // A get from `peer` asks for this node's bytes at `address`.
  void on_get(NodeId peer, Address address);
  // The last bytes of that get have reached `peer`.
  void on_get_answered(NodeId peer);

  // The address at `peer` that this node's oldest request to it asks for, if that is a get.
  std::optional<Address> get_under_way(NodeId peer) const;

 private:
  Engine& engine_;
};

}  // namespace weft::driver

// The two ways in which a node joins a router.
#pragma once

#include <memory>

#include "engine/part.hpp"
#include "weft/topology/routes.hpp"

namespace weft {

// For a testbench's source and sink.
std::unique_ptr<Part> make_terminal(const NodeSocket& socket, const Routes& routes,
                                    TerminalPins& pins);

// For a node that has a byte-wide link, whose own part is at `node_slots`. The gearbox belongs to
// the network, so it obeys the router's `reset`. Throws InputError unless the routes are ordered.
std::unique_ptr<Part> make_gearbox(const NodeSocket& socket, const Routes& routes,
                                   PortSlots node_slots, const bool& reset);

}  // namespace weft

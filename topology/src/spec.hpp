// From what a user types to a network.
#pragma once

#include <optional>
#include <string_view>

#include "graph.hpp"

namespace weft::topo {

// With no `routers`, only a network that needs them gets them. Throws InputError.
Graph build(std::string_view spec, const std::optional<RouterOptions>& routers);

}  // namespace weft::topo

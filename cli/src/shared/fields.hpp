// The settings and figures that several subcommands report alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/reporting.hpp"
#include "weft/sim/options.hpp"
#include "weft/topology/topology.hpp"

namespace weft::cli {

Field algorithm_setting(const std::optional<std::string>& algorithm);
std::vector<Field> network_settings(const std::string& topology, const std::string& routing,
                                    const std::optional<std::string>& algorithm);
std::vector<Field> network_summary(int nodes, int switches, bool of_routers = false);

// Programs find these keys on every kind of switch, and people see them only on routers.
Field switch_setting(const std::optional<std::string>& kind);
std::vector<Field> router_settings(const std::optional<RouterOptions>& routers, bool ordered,
                                   std::optional<int> packet_flits = {});

std::string load_unit(bool of_routers);

std::optional<int> queue_bytes_of(const Topology& topology, const SimOptions& options);
Field queue_setting(std::optional<int> queue_bytes);
Field queue_setting(const Topology& topology, const SimOptions& options);
Field seed_setting(std::uint64_t seed);

void append(std::vector<Field>& fields, const std::vector<Field>& more);

}  // namespace weft::cli

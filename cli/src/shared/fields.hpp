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
std::vector<Field> network_summary(int nodes, int elements);

std::optional<int> queue_bytes_of(const Topology& topology, const SimOptions& options);
Field queue_setting(std::optional<int> queue_bytes);
Field queue_setting(const Topology& topology, const SimOptions& options);
Field seed_setting(std::uint64_t seed);

void append(std::vector<Field>& fields, const std::vector<Field>& more);

}  // namespace weft::cli

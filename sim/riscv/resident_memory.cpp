#include "riscv/resident_memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <weft_resident.hpp>

#include "fabric/switch_kind.hpp"
#include "weft/firmware/registers.hpp"

namespace weft {
namespace {

std::vector<std::uint8_t> route_table(const Topology& topology, const Routes& routes,
                                      NodeId source) {
  constexpr std::size_t kLongest = 4 * adapter::reg::Route::Word::kEntries - 1;
  constexpr std::size_t kRoom =
      riscv::kProgramAddress - riscv::kConfigurationAddress - sizeof(riscv::Configuration);
  std::vector<std::uint8_t> table;
  for (NodeId peer; peer.value < topology.nodes(); ++peer.value) {
    const Route route = routes.route(source, peer);
    if (route.size() > kLongest) {
      throw InputError{fmt::format(
          "the route from node {} to node {} crosses {} elements, and an adapter holds at most {}",
          source.value, peer.value, route.size(), kLongest)};
    }
    table.push_back(route.size());
    table.insert(table.end(), route.begin(), route.end());
    table.resize((table.size() + 3) / 4 * 4);
  }
  if (table.size() > kRoom) {
    throw InputError{
        fmt::format("node {}'s routes take {} bytes, and a RISC-V node has room for {}: use a "
                    "smaller network, or native nodes",
                    source.value, table.size(), kRoom)};
  }
  return table;
}

}  // namespace

std::vector<std::byte> resident_memory(const Topology& topology, const Routes& routes,
                                       riscv::Configuration configuration) {
  configuration.nodes = topology.nodes();
  if (switch_kind(topology).is_matrix) configuration.flags |= riscv::Configuration::kCrossbar;
  const auto table = route_table(topology, routes, NodeId{static_cast<int>(configuration.number)});

  std::vector<std::byte> memory(riscv::kProgramAddress);
  std::ranges::copy(images::weft_resident(), memory.begin());
  const auto after = std::ranges::copy(std::as_bytes(std::span{&configuration, 1}),
                                       memory.begin() + riscv::kConfigurationAddress);
  std::ranges::copy(std::as_bytes(std::span{table}), after.out);
  return memory;
}

}  // namespace weft

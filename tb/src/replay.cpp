#include "weft/tb/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "weft/tb/testbench.hpp"

namespace weft {

ReplayResult replay(const Topology& topology, const Routes& routes,
                    const std::vector<Packet>& packets, std::uint64_t seed,
                    const SimOptions& options) {
  std::vector<std::size_t> by_time(packets.size());
  std::iota(by_time.begin(), by_time.end(), 0);
  std::stable_sort(by_time.begin(), by_time.end(), [&](std::size_t a, std::size_t b) {
    return packets[a].created < packets[b].created;
  });
  if (!packets.empty() && packets[by_time.front()].created.value < 0) {
    throw InputError{"a packet cannot be created before cycle 0"};
  }

  ReplayResult result;
  result.deliveries.resize(packets.size());
  Testbench bench{topology, routes, options, seed};
  bench.on_delivery(
      [&](const Delivery& delivery) { result.deliveries[by_time[delivery.serial]] = delivery; });
  for (const std::size_t index : by_time) {
    bench.run_until(packets[index].created);
    bench.send(packets[index]);
  }
  bench.drain();
  result.cycles = bench.now();
  bench.check_health();
  result.cpu_seconds = bench.network().cpu_seconds();
  return result;
}

}  // namespace weft

// weft replay: sends the packets of a trace, and times each.
#include "weft/tb/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "input/trace.hpp"
#include "report/charts.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"

namespace weft::cli {
namespace {

// When idle time is not skipped, every cycle up to the last packet's has to be simulated.
constexpr std::int64_t kMaxUnskippedCycle = 100'000'000;

Table packets_table(const std::vector<Delivery>& deliveries) {
  return {"packets",
          "Packets",
          {{"source", "Source", "node"},
           {"destination", "Destination", "node"},
           {"bytes", "Size", "bytes"},
           {"created", "Created", "cycle"},
           {"injected", "Injected", "cycle"},
           {"delivered", "Delivered", "cycle"},
           {"hops", "Hops"},
           {"latency", "Latency", "cycles"}},
          deliveries.size(),
          [&deliveries](std::size_t index) -> std::vector<Value> {
            const Delivery& delivery = deliveries[index];
            const Packet& packet = delivery.packet;
            return {packet.source.value,  packet.destination.value, packet.bytes,
                    packet.created.value, delivery.injected.value,  delivery.delivered.value,
                    delivery.hops,        delivery.latency().value};
          }};
}

std::vector<Field> summarise(const ReplayResult& result) {
  double latency_sum = 0;
  double network_latency_sum = 0;
  Cycles worst;
  for (const Delivery& delivery : result.deliveries) {
    latency_sum += static_cast<double>(delivery.latency().value);
    network_latency_sum += static_cast<double>(delivery.network_latency().value);
    worst = std::max(worst, delivery.latency());
  }
  const auto count = static_cast<std::int64_t>(result.deliveries.size());
  return {
      {{"packet_count", "Packets"}, count},
      {{"cycles", "Simulated", "cycles"}, result.cycles.value},
      {{"latency_mean", "Mean latency", "cycles", 1}, latency_sum / count},
      {{"latency_max", "Worst latency", "cycles"}, worst.value},
      {{"network_latency_mean", "Mean network latency", "cycles", 1}, network_latency_sum / count},
      {{"cpu_seconds", ""}, result.cpu_seconds}};
}

void run_replay(const Arguments& arguments) {
  if (arguments.operands.size() != 1) {
    throw InputError{
        "replay takes one TRACE.csv, with the columns cycle, source, destination and bytes"};
  }
  const std::string& trace = arguments.operands.front();
  const RoutedTopology network = chosen_topology(arguments);
  const std::uint64_t seed = chosen_seed(arguments);
  SimOptions options = chosen_sim_options(arguments);
  notice_meaningless_flags(arguments, network.topology);
  Outputs outputs{arguments, network.inputs({trace})};
  outputs.watch(arguments, network.topology, options);

  const TraceLimits limits{.nodes = network.topology.nodes(),
                           .smallest_bytes = smallest_packet_bytes(network.routes),
                           .last_cycle = options.skip_idle ? kMaxTraceCycle : kMaxUnskippedCycle,
                           .largest_bytes = largest_packet_bytes(network.routes)};
  const ReplayResult result =
      replay(network.topology, network.routes, read_trace(trace, limits), seed, options);

  Results results;
  results.command = "replay";
  results.title = trace + " on " + network.topology.name();
  results.explanation = fmt::format(
      "Latency runs from a packet's creation to the arrival of its last {}; network latency "
      "starts when it is injected. Packets created close together share a point of the first "
      "chart.",
      network.of_routers() ? "flit" : "byte");
  results.settings = {{{"trace", "Trace"}, trace}};
  append(results.settings, network.settings());
  append(results.settings, {queue_setting(network.topology, options), seed_setting(seed)});
  results.summary = network.summary();
  append(results.summary, summarise(result));
  results.table = packets_table(result.deliveries);
  if (arguments.has("--report")) results.charts = replay_charts(result.deliveries);
  outputs.publish(results);
}

}  // namespace

Command replay_command() {
  return {"replay",
          "Send the packets of a trace, and time each",
          "TRACE",
          "A CSV file with the columns cycle, source, destination and bytes",
          with_common_flags({}),
          run_replay};
}

}  // namespace weft::cli

// weft bench: times messages and booting, from program to program.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "bench/benchmarks.hpp"
#include "commands/commands.hpp"
#include "shared/common_flags.hpp"
#include "shared/outputs.hpp"
#include "shared/text.hpp"

namespace weft::cli {
namespace {

constexpr std::size_t kMaxBenchSizes = 64;
constexpr const char* kDefaultBenchSizes = "8,32,128,512,2048,8192,32768,65536";

struct BenchKind {
  std::string_view name;
  Benchmark benchmark;
  std::string_view timed;
};

constexpr std::array<BenchKind, 4> kBenchKinds{{
    {"latency", Benchmark::kLatency, "half a round trip"},
    {"bandwidth", Benchmark::kBandwidth, "from the call to the last byte in the far memory"},
    {"exchange", Benchmark::kExchange, "from both calls to the last byte in either memory"},
    {"boot", Benchmark::kBoot, "from the call to the last byte in the last node's memory"},
}};

const BenchKind& chosen_benchmark(const Arguments& arguments) {
  std::vector<std::string_view> names;
  names.reserve(kBenchKinds.size());
  for (const BenchKind& kind : kBenchKinds) names.push_back(kind.name);
  if (arguments.operands.size() != 1) {
    throw InputError{"bench takes one benchmark; choose from " + join(names)};
  }
  for (const BenchKind& kind : kBenchKinds) {
    if (kind.name == lower_case(arguments.operands.front())) return kind;
  }
  throw InputError{fmt::format("unknown benchmark {}; choose from {}",
                               in_quotes(arguments.operands.front()), join(names))};
}

Cpu chosen_cpu(const Arguments& arguments) {
  const std::string name = lower_case(arguments.value("--cpu").value_or("native"));
  if (name == "native") return Cpu::kNative;
  if (name == "riscv") return Cpu::kRiscv;
  throw InputError{"--cpu: unknown processor " + in_quotes(name) + "; choose from native, riscv"};
}

std::vector<std::uint32_t> chosen_sizes(const Arguments& arguments, const BenchSetup& setup) {
  std::vector<std::string> lists = arguments.values("--bytes");
  if (lists.empty()) lists = {kDefaultBenchSizes};
  const int least = setup.benchmark == Benchmark::kBoot ? 1 : 0;
  std::vector<std::uint32_t> sizes;
  for (const std::string& list : lists) {
    for (const std::string_view untrimmed : split(list, ',')) {
      const std::string_view item = trim(untrimmed);
      if (item.size() > 1 && item.starts_with('0')) {
        throw InputError{"--bytes: commas separate sizes, so write " + in_quotes(list) +
                         " with no leading zeros or thousands marks"};
      }
      sizes.push_back(parse_whole(item, least, most_bytes(setup.options.cpu), "--bytes"));
    }
  }
  if (sizes.size() > kMaxBenchSizes) {
    throw InputError{fmt::format("--bytes takes at most {} sizes", kMaxBenchSizes)};
  }
  if (const auto flag = watching_flag(arguments); flag && sizes.size() > 1) {
    throw InputError{*flag + " records one run: give one size with --bytes"};
  }
  return sizes;
}

MachineOptions chosen_machine(const Arguments& arguments) {
  MachineOptions options{.seed = chosen_seed(arguments), .cpu = chosen_cpu(arguments)};
  options.cluster.network = chosen_program_sim_options(arguments);
  return options;
}

std::vector<Field> assumed_timing(const MachineOptions& options) {
  const BusTiming& bus = options.cluster.bus;
  const bool native = options.cpu == Cpu::kNative;
  const std::string memory = native
                                 ? fmt::format("32 bits a cycle; read latency {}, write latency {}",
                                               bus.read_latency.value, bus.write_latency.value)
                                 : "the RISC-V node's own RAM, in RTL";
  const std::string processor =
      native ? "1 cycle a word of memory, 2 a register read, 3 a write; instructions are free"
             : "every instruction of the RV32 core is counted";
  return {{{"cpu", "Processor"}, std::string{native ? "native" : "riscv"}},
          {{"processor_timing", "Processor timing"}, processor},
          {{"memory_timing", "Adapter's memory bus"}, memory}};
}

std::vector<Field> fields_of(const Measurement& point) {
  return {{{"bytes", "Size", "bytes"}, std::int64_t{point.bytes}},
          {{"cycles", "Time", "cycles", 1}, point.cycles},
          {{"link_utilisation", "Link utilisation", "B/cycle", 3}, point.link_utilisation()},
          {{"verified", "Verified"}, point.verified}};
}

std::vector<Chart> bench_charts(const std::string& name, std::vector<Measurement> points) {
  std::erase_if(points, [](const Measurement& point) { return point.bytes == 0; });  // for log axes
  if (points.empty()) return {};
  std::ranges::sort(points, {}, &Measurement::bytes);
  Curve time{name};
  Curve share{name};
  for (const Measurement& point : points) {
    time.points.push_back({static_cast<double>(point.bytes), point.cycles});
    share.points.push_back({static_cast<double>(point.bytes), point.link_utilisation()});
  }
  const double least = points.front().bytes;
  const double most = points.back().bytes;
  const char* link = "the link's rate";
  const Curve link_time{link, CurveStyle::kReference, 0, {{least, least}, {most, most}}};
  const Curve link_share{link, CurveStyle::kReference, 0, {{least, 1.0}, {most, 1.0}}};
  const char* size = "Size (bytes)";
  return {{"Latency against size", size, "Time (cycles)", {time, link_time}, true, true},
          {"Bandwidth against size", size, "Payload (bytes per cycle)", {share, link_share}, true}};
}

void run_bench(const Arguments& arguments) {
  const BenchKind& kind = chosen_benchmark(arguments);
  const RoutedTopology network = chosen_network_in_order(arguments);
  BenchSetup setup{kind.benchmark, network.topology, chosen_machine(arguments),
                   farthest_pair(network.topology, network.routes)};
  setup.options.routing = network.routing;
  setup.options.routes = network.routes_to_load();
  if (setup.options.cpu == Cpu::kRiscv && network.routing != Routing::kFixed) {
    throw InputError{"--routing: --cpu riscv takes only fixed"};
  }
  const std::vector<std::uint32_t> sizes = chosen_sizes(arguments, setup);
  notice_meaningless_flags(arguments, network.topology);
  Outputs outputs{arguments, network.inputs()};
  outputs.watch(arguments, network.topology, setup.options.cluster.network);

  const std::clock_t began = std::clock();
  std::vector<Measurement> points;
  std::vector<std::vector<Field>> rows;
  rows.reserve(sizes.size());
  for (const std::uint32_t bytes : sizes) {
    rows.push_back(fields_of(points.emplace_back(measure(setup, bytes))));
  }
  const bool verified = std::ranges::all_of(points, &Measurement::verified);

  Results results;
  results.command = "bench";
  results.title = fmt::format("{} on {}", kind.name, network.topology.name());
  results.explanation = fmt::format(
      "Time is {}. Link utilisation is payload bytes over that time, in each direction.",
      kind.timed);
  results.settings = {{{"benchmark", "Benchmark"}, std::string{kind.name}}};
  append(results.settings, network.settings());
  append(results.settings, {queue_setting(network.topology, setup.options.cluster.network),
                            seed_setting(setup.options.seed)});
  append(results.settings, assumed_timing(setup.options));

  const bool is_boot = kind.benchmark == Benchmark::kBoot;
  results.summary = network.summary();
  append(results.summary,
         {{{"from", "From node"}, is_boot ? 0 : setup.pair.from.value},
          is_boot ? Field{{"to", ""}, {}} : Field{{"to", "To node"}, setup.pair.to.value},
          {{"timed", "Timed"}, std::string{kind.timed}}});
  append(results.summary,
         points.size() == 1 ? rows.front() : std::vector<Field>{{{"verified", ""}, verified}});
  results.summary.push_back(
      {{"cpu_seconds", ""}, static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC});
  results.table = table_of("points", "Sizes", rows);
  results.print_table = points.size() > 1;
  results.charts = bench_charts(network.topology.name(), points);
  outputs.publish(results);
  if (!verified) throw HardwareError{"the bytes that arrived are not those that were sent"};
}

}  // namespace

Command bench_command() {
  const std::vector<Flag> flags = with_program_flags(
      {{"--bytes", "LIST", "Sizes of the payload, separated by commas [8 to 65536]", true},
       {"--cpu", "NAME", "native, or riscv to count every instruction [native]"}});
  return {"bench",     "Time messages or booting, from program to program",
          "BENCHMARK", "latency, bandwidth, exchange or boot",
          flags,       run_bench};
}

}  // namespace weft::cli

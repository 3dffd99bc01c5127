#include "report/wave_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "fabric/switch_kind.hpp"

namespace weft::report {
namespace {

constexpr std::string_view kLayoutMark = "[*] Written by Weft, format ";
constexpr int kLayoutFormat = 1;

// GTKWave's flags for the traces that follow.
constexpr std::string_view kByName = "@100000028";
constexpr std::string_view kInHex = "@22";
constexpr std::string_view kInDecimal = "@24";
constexpr std::string_view kGroupBegins = "@800200";
constexpr std::string_view kGroupEnds = "@1000200";

constexpr int kWavePixels = 1000;
constexpr Cycles kWaveMargin{4};

class LayoutWriter {
 public:
  LayoutWriter(std::ostream& out, const Topology& topology) : out_{out}, topology_{topology} {}

  void packet(const RecordedPacket& packet) {
    for (const Crossing& crossing : packet.crossings) {
      const Link& link = topology_.links()[crossing.link.value];
      if (crossing.previous < 0) {
        if (const auto* input = std::get_if<ElementPort>(&link.to)) {
          group("leaving " + to_string(link.from), [&] { wires(*input, "rx"); });
        }
        continue;
      }
      const Link& before = topology_.links()[packet.crossings[crossing.previous].link.value];
      hop(std::get<ElementPort>(before.to), link);
    }
    const Link& last = topology_.links()[packet.crossings.back().link.value];
    if (const auto* input = std::get_if<ElementPort>(&last.to)) {
      group("ends in " + to_string(last.to), [&] { input_state(*input); });
    }
  }

 private:
  void hop(const ElementPort& input, const Link& onward) {
    const auto& output = std::get<ElementPort>(onward.from);
    group(fmt::format("{} to port {}", to_string(input), output.port.value), [&] {
      input_state(input);
      if (switch_kind(topology_).central_queue) {
        trace(kInDecimal, "queue_chunks", scope(input) + ".queue_used_o[8:0]");
      }
      trace(kByName, "output", port_scope(output) + ".output_state[2:0]");
      wires(output, "tx");
    });
  }

  void input_state(const ElementPort& input) {
    trace(kByName, "input", port_scope(input) + ".input_state[2:0]");
  }

  void wires(const ElementPort& port, std::string_view direction) {
    const std::string link = fmt::format("{}.{}.", port_scope(port), direction);
    trace(kByName, "symbol", link + "symbol[2:0]");
    trace(kInHex, "data", link + "data_i[7:0]");
    trace(kByName, "credit", link + "credit[1:0]");
  }

  std::string scope(const ElementPort& port) const {
    const SwitchKind& kind = switch_kind(topology_);
    return fmt::format("{}.weft_sim_{}", kind.instance_name(port.element), kind.name);
  }

  std::string port_scope(const ElementPort& port) const {
    return fmt::format("{}.g_port[{}]", scope(port), port.port.value);
  }

  void trace(std::string_view style, std::string_view alias, const std::string& signal) {
    out_ << fmt::format("{}\n+{{{}}} {}\n", style, alias, signal);
  }

  template <typename Traces>
  void group(const std::string& name, Traces traces) {
    out_ << fmt::format("{}\n-{}\n", kGroupBegins, name);
    traces();
    out_ << fmt::format("{}\n-{}\n", kGroupEnds, name);
  }

  std::ostream& out_;
  const Topology& topology_;
};

}  // namespace

void write_wave_layout(std::ostream& out, const Recording& recording,
                       const std::filesystem::path& wave) {
  const RecordedPacket& packet = recording.followed_packet();
  const Cycles began = packet.crossings.front().first();
  const Cycles ended = std::ranges::max(packet.crossings, {}, &Crossing::last).last();
  const Cycles left = std::max(began - kWaveMargin, Cycles{0});
  const double cycles = static_cast<double>((ended + kWaveMargin - left).value);

  out << fmt::format("{}{}\n", kLayoutMark, kLayoutFormat);
  // The format has no escapes. Without these lines, GTKWave needs to be given both files.
  const std::string name = wave.filename().string();
  if (std::ranges::none_of(name, [](unsigned char c) { return c < ' ' || c == '"'; })) {
    out << fmt::format("[dumpfile] \"{}\"\n[savefile] \"{}\"\n", name,
                       wave.filename().replace_extension(".gtkw").string());
  }
  // At a zoom of -z, 200 pixels hold the whole part of 2^z time steps.
  const double zoom = -std::log2(std::ceil(cycles * 200 / kWavePixels) + 0.5);
  out << fmt::format("[timestart] {}\n[size] 1400 800\n[signals_width] 300\n[sst_expanded] 0\n",
                     left.value)
      << fmt::format("*{:.3f} {}\n", zoom, began.value)
      << fmt::format("@200\n-packet {}\n", packet.number);
  LayoutWriter{out, recording.topology}.packet(packet);
}

bool is_weft_wave_layout(const std::filesystem::path& file) {
  std::string start(kLayoutMark.size(), '\0');
  std::ifstream{file}.read(start.data(), std::ssize(start));
  return start == kLayoutMark;
}

}  // namespace weft::report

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
  LayoutWriter(std::ostream& out, const Topology& topology)
      : out_{out}, topology_{topology}, kind_{switch_kind(topology)} {}

  void packet(const RecordedPacket& packet) {
    for (const Crossing& crossing : packet.crossings) {
      const Link& link = link_of(crossing);
      if (crossing.previous < 0) {
        if (const auto* input = std::get_if<ElementPort>(&link.to)) {
          group("leaving " + to_string(link.from), [&] { wires(*input, "rx"); });
        }
        continue;
      }
      hop(packet.crossings[crossing.previous], crossing);
    }
    const Crossing& last = packet.crossings.back();
    if (const auto* input = std::get_if<ElementPort>(&link_of(last).to)) {
      group("ends in " + name(*input, last.vc), [&] { input_state(*input, last.vc); });
    }
  }

 private:
  const Link& link_of(const Crossing& crossing) const {
    return topology_.links()[crossing.link.value];
  }

  void hop(const Crossing& in, const Crossing& out) {
    const auto& input = std::get<ElementPort>(link_of(in).to);
    const auto& output = std::get<ElementPort>(link_of(out).from);
    group(fmt::format("{} to {}", name(input, in.vc), name(output.port, out.vc)), [&] {
      input_state(input, in.vc);
      if (kind_.central_queue) {
        trace(kInDecimal, "queue_chunks", scope(input) + ".queue_used_o[8:0]");
      }
      if (kind_.carries_flits) {
        trace(kInDecimal, "credits", channel_scope(output, out.vc) + ".output_credits[8:0]");
      } else {
        trace(kByName, "output", port_scope(output) + ".output_state[2:0]");
      }
      wires(output, "tx");
    });
  }

  void input_state(const ElementPort& input, int vc) {
    trace(kByName, "input", channel_scope(input, vc) + ".input_state[2:0]");
  }

  void wires(const ElementPort& port, std::string_view direction) {
    const std::string link = fmt::format("{}.{}.", port_scope(port), direction);
    if (kind_.carries_flits) {
      trace(kByName, "flit", link + "flit[2:0]");
      trace(kInDecimal, "vc", link + "vc[7:0]");
      trace(kInHex, "tag", link + "tag[31:0]");
      trace(kInHex, "data", link + "data[31:0]");
      trace(kInHex, "credit", link + "credit_i[15:0]");
    } else {
      trace(kByName, "symbol", link + "symbol[2:0]");
      trace(kInHex, "data", link + "data_i[7:0]");
      trace(kByName, "credit", link + "credit[1:0]");
    }
  }

  std::string name(PortId port, int vc) const {
    return fmt::format("port {}{}", port.value,
                       kind_.carries_flits ? fmt::format(" vc {}", vc) : "");
  }

  std::string name(const ElementPort& port, int vc) const {
    return fmt::format("{} {} {}", kind_.carries_flits ? "router" : "element", port.element.value,
                       name(port.port, vc));
  }

  std::string scope(const ElementPort& port) const {
    return fmt::format("{}.weft_sim_{}", kind_.instance_name(port.element), kind_.name);
  }

  std::string port_scope(const ElementPort& port) const {
    return fmt::format("{}.{}[{}]", scope(port), kind_.carries_flits ? "g_named" : "g_port",
                       port.port.value);
  }

  std::string channel_scope(const ElementPort& port, int vc) const {
    return port_scope(port) + (kind_.carries_flits ? fmt::format(".g_vc[{}]", vc) : "");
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
  const SwitchKind& kind_;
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
      << fmt::format("@200\n-packet {}{}\n", packet.number,
                     recording.topology.routers() ? fmt::format(", tag {:08X}", packet.tag) : "");
  LayoutWriter{out, recording.topology}.packet(packet);
}

bool is_weft_wave_layout(const std::filesystem::path& file) {
  std::string start(kLayoutMark.size(), '\0');
  std::ifstream{file}.read(start.data(), std::ssize(start));
  return start == kLayoutMark;
}

}  // namespace weft::report

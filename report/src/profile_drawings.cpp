#include "profile_drawings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace weft::report {
namespace {

// The plot's place in a picture of 560 by 440.
constexpr double kPlotLeft = 60;
constexpr double kPlotTop = 10;
constexpr double kPlotHeight = 360;
constexpr double kPlotBottom = kPlotTop + kPlotHeight;

constexpr std::size_t kMostSquares = 64;  // along a side
constexpr const char* kInk = "#0072b2";

struct Band {
  const char* name;
  const char* colour;
  Cycles Profile::Times::*cycles;
};
constexpr std::array<Band, 4> kBands = {{{"computing", kInk, &Profile::Times::computing},
                                         {"sending", "#d55e00", &Profile::Times::sending},
                                         {"receiving", "#009e73", &Profile::Times::receiving},
                                         {"waiting", "#cbd2d9", &Profile::Times::waiting}}};

struct Box {
  double x, y, width, height;
};

std::string rectangle(Box box, const char* colour, const std::string& tip, double opacity = 1) {
  return fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}" )"
                     R"(fill-opacity="{:.2f}"><title>{}</title></rect>)"
                     "\n",
                     box.x, box.y, box.width, box.height, colour, opacity, tip);
}

std::string label(double x, double y, const std::string& text, const char* anchor = "middle") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" dy="4" text-anchor="{}">{}</text>)", x, y,
                     anchor, text);
}

std::string framed(const std::string& contents, double width, const char* across, const char* up) {
  return R"(<svg viewBox="0 0 560 440" role="img" font-size="12" fill="#52606d" )"
         R"(shape-rendering="crispEdges">)" +
         contents + label(kPlotLeft + width / 2, kPlotBottom + 32, across) +
         R"svg(<g transform="rotate(-90)">)svg" + label(-kPlotTop - kPlotHeight / 2, 12, up) +
         "</g></svg>";
}

// Of the bars or squares, only every so many have room for their node's number.
std::size_t label_step(double pitch, NodeId highest) {
  const double width = 8 * static_cast<double>(std::to_string(highest.value).size()) + 6;
  std::size_t step = 1;
  while (pitch * static_cast<double>(step) < width) step *= 2;
  return step;
}

// Logarithmic, so that light traffic shows beside heavy.
double shade(std::int64_t bytes, std::int64_t most) {
  return bytes == 0 ? 0 : 0.1 + 0.9 * std::pow(std::log1p(bytes) / std::log1p(most), 2);
}

std::string draw_scale(std::int64_t most) {
  constexpr double kLeft = kPlotLeft + kPlotHeight + 20;
  std::string svg = label(kLeft, kPlotTop + 6, "Bytes", "start");
  double y = kPlotTop + 20;
  std::int64_t power = 1;  // of ten, above the next entry
  while (power < most) power *= 10;
  for (std::int64_t bytes = most; bytes > 0; bytes = power /= 10, y += 22) {
    svg += rectangle({kLeft, y, 16, 16}, kInk, "", shade(bytes, most)) +
           label(kLeft + 22, y + 8, std::to_string(bytes), "start");
  }
  return svg;
}

}  // namespace

std::string draw_times(const Profile& profile, const std::vector<NodeId>& nodes) {
  constexpr double kWidth = 490;
  const double pitch = kWidth / static_cast<double>(nodes.size());
  const double gap = pitch > 4 ? pitch / 10 : 0;
  std::string svg;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const double x = kPlotLeft + pitch * static_cast<double>(i);
    if (i % label_step(pitch, nodes.back()) == 0) {
      svg += label(x + pitch / 2, kPlotBottom + 12, std::to_string(nodes[i].value));
    }
    const auto times = profile.times.find(nodes[i]);
    if (times == profile.times.end() || profile.cycles == Cycles{0}) continue;
    double y = kPlotBottom;
    for (const Band& band : kBands) {
      const std::int64_t cycles = (times->second.*band.cycles).value;
      const double share = static_cast<double>(cycles) / static_cast<double>(profile.cycles.value);
      y -= share * kPlotHeight;
      svg += rectangle({x + gap, y, pitch - 2 * gap, share * kPlotHeight}, band.colour,
                       fmt::format("node {} {}: {} cycles, {:.1f}%", nodes[i].value, band.name,
                                   cycles, 100 * share));
    }
  }
  for (int percent = 0; percent <= 100; percent += 20) {
    svg += label(kPlotLeft - 6, kPlotBottom - kPlotHeight * percent / 100,
                 fmt::format("{}%", percent), "end");
  }
  double x = kPlotLeft + 55;
  for (const Band& band : kBands) {
    svg += rectangle({x, 422, 12, 12}, band.colour, "") + label(x + 17, 428, band.name, "start");
    x += 100;
  }
  return framed(svg, kWidth, "Node", "Share of the run");
}

std::string draw_traffic(const Profile& profile, const std::vector<NodeId>& nodes) {
  const std::size_t run = (nodes.size() + kMostSquares - 1) / kMostSquares;
  const std::size_t side = (nodes.size() + run - 1) / run;
  const auto square_of = [&](NodeId node) -> std::size_t {
    return (std::ranges::lower_bound(nodes, node) - nodes.begin()) / run;
  };
  const auto name_of = [&](std::size_t square) {
    const int first = nodes[square * run].value;
    const int last = nodes[std::min(nodes.size(), (square + 1) * run) - 1].value;
    return first == last ? fmt::format("node {}", first) : fmt::format("nodes {}-{}", first, last);
  };
  std::vector<std::int64_t> bytes(side * side);
  for (const auto& [pair, flow] : profile.traffic) {
    bytes[square_of(pair.first) * side + square_of(pair.second)] += flow.payload_bytes;
  }

  const std::int64_t most = std::ranges::max(bytes);
  const double pitch = kPlotHeight / static_cast<double>(side);
  const auto offset = [&](std::size_t square) { return pitch * static_cast<double>(square); };
  std::string svg = rectangle({kPlotLeft, kPlotTop, kPlotHeight, kPlotHeight}, "#f5f7fa", "");
  for (std::size_t from = 0; from < side; ++from) {
    for (std::size_t to = 0; to < side; ++to) {
      const std::int64_t sent = bytes[from * side + to];
      if (sent == 0) continue;
      svg += rectangle({kPlotLeft + offset(to), kPlotTop + offset(from), pitch, pitch}, kInk,
                       fmt::format("{} to {}: {} bytes", name_of(from), name_of(to), sent),
                       shade(sent, most));
    }
    if (from % label_step(pitch, nodes.back()) != 0) continue;
    const std::string number = std::to_string(nodes[from * run].value);
    svg += label(kPlotLeft - 6, kPlotTop + offset(from) + pitch / 2, number, "end") +
           label(kPlotLeft + offset(from) + pitch / 2, kPlotBottom + 12, number);
  }
  return framed(svg + draw_scale(most), kPlotHeight, "To node", "From node");
}

}  // namespace weft::report

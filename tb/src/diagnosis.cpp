#include "diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fabric/switch_kind.hpp"

namespace weft {
namespace {

using Findings = std::vector<std::string>;
using Step = std::function<void()>;

std::string listed(const Findings& findings) {
  constexpr std::size_t kMostShown = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(findings.size(), kMostShown); ++i) {
    text += "\n  " + findings[i];
  }
  if (findings.size() > kMostShown) {
    text += fmt::format("\n  and {} more", findings.size() - kMostShown);
  }
  return text;
}

auto reading(ServiceAddress address) {
  return [address](ElementId) { return ServiceRequest{address}; };
}

constexpr std::array<std::pair<PortFlag, const char*>, 7> kErrors{{
    {PortFlag::kCrcError, "saw a CRC error"},
    {PortFlag::kFramingError, "saw a framing error"},
    {PortFlag::kLinkLost, "lost its link"},
    {PortFlag::kDropped, "dropped a packet"},
    {PortFlag::kInputTimedOut, "timed out waiting for bytes"},
    {PortFlag::kOutputTimedOut, "timed out waiting for credit"},
    {PortFlag::kCircuitTimedOut, "timed out"},
}};

std::vector<ElementPort> flagged(Network& network, PortFlag flag, const Step& step) {
  const SwitchKind& kind = switch_kind(network.topology());
  std::vector<ElementPort> ports;
  if (!kind.flags.contains(flag)) return ports;
  const FlagBits& bits = kind.flags.at(flag);
  std::vector<std::uint16_t> words;  // of each switch
  for (PortId port; port.value < network.topology().ports(); ++port.value) {
    if (words.empty() || bits.word_of(port) != bits.word_of({port.value - 1})) {
      words = network.service_all(reading(bits.word_of(port)), step);
    }
    for (int e = 0; e < std::ssize(words); ++e) {
      if (bits.is_set(words[e], port)) ports.push_back({{e}, port});
    }
  }
  std::ranges::sort(ports);
  return ports;
}

Findings refusals(Network& network, const Step& step) {
  Findings findings;
  const auto& service = switch_kind(network.topology()).service;
  for (PortId port; service && port.value < network.topology().ports(); ++port.value) {
    const ServiceAddress counter = service->refusals.of(port);
    const auto counts = network.service_all(reading(counter), step);
    for (int e = 0; e < std::ssize(counts); ++e) {
      if (counts[e] == 0) continue;
      findings.push_back(
          fmt::format("{} has refused packets: {}", to_string(ElementPort{{e}, port}), counts[e]));
    }
  }
  return findings;
}

// As with stalled ports, the likeliest causes come first: channels into nodes, and those of a
// cycle.
Findings full_channels(const Network& network, const RouteTables& tables) {
  const Topology& topology = network.topology();
  const auto far_end = [&](VirtualChannel channel) {
    return topology.links()[channel.link.value].to;
  };
  const auto in_cycle = [&](VirtualChannel channel) {
    return std::ranges::count(tables.dependency_cycle(), channel) > 0;
  };
  std::vector<VirtualChannel> channels = network.channels_without_credit();
  std::stable_partition(channels.begin(), channels.end(), [&](VirtualChannel channel) {
    return std::holds_alternative<NodeId>(far_end(channel)) || in_cycle(channel);
  });
  Findings findings;
  for (const VirtualChannel channel : channels) {
    findings.push_back(fmt::format("{} has no credit{}", to_string(topology, channel),
                                   in_cycle(channel) ? ", and is in a cycle of dependencies" : ""));
  }
  return findings;
}

}  // namespace

std::string describe_errors(Network& network, bool drained, const Step& step) {
  Findings findings;
  for (const auto& [flag, meaning] : kErrors) {
    for (const ElementPort& port : flagged(network, flag, step)) {
      findings.push_back(fmt::format("{} {}", to_string(port), meaning));
    }
  }

  for (int e = 0; e < network.topology().elements(); ++e) {
    if (!network.pins(ElementId{e}).mismatch) continue;
    findings.push_back(fmt::format("element {} differs from its shadow", e));
  }
  if (const auto& queue = switch_kind(network.topology()).central_queue) {
    const auto chunks = network.service_all(reading(queue->used), step);
    for (int e = 0; e < network.topology().elements(); ++e) {
      if (drained && chunks[e] != 0) {
        findings.push_back(fmt::format("element {} still holds {} chunks", e, chunks[e]));
      }
    }
  }
  for (int n = 0; n < network.topology().nodes(); ++n) {
    const NodePins& pins = network.pins(NodeId{n});
    if (pins.crc_errors > 0) findings.push_back(fmt::format("node {} saw a CRC error", n));
    if (pins.framing_errors > 0) findings.push_back(fmt::format("node {} saw a framing error", n));
    if (pins.links_lost > 0) findings.push_back(fmt::format("node {} lost its link", n));
  }
  return listed(findings);
}

std::string describe_blockage(Network& network, const Routes& routes, const Scoreboard& scoreboard,
                              const Step& step) {
  const Topology& topology = network.topology();
  Findings findings;
  if (const auto flights = scoreboard.flights(); !flights.empty()) {
    const Packet& oldest = flights.front().packet;
    findings.push_back(fmt::format(
        "packets in flight: {}; the oldest left node {} for node {} at cycle {}", flights.size(),
        oldest.source.value, oldest.destination.value, flights.front().injected.value));
  }
  for (int n = 0; n < topology.nodes(); ++n) {
    if (!network.pins(NodeId{n}).link_up)
      findings.push_back(fmt::format("node {}'s link is down", n));
  }

  // A port that waits for a node is a cause; those that wait for elements are mostly its effects.
  auto stalled = flagged(network, PortFlag::kStalled, step);
  const auto far_end = [&](const ElementPort& port) {
    return topology.links()[topology.link_from(port).value().value].to;
  };
  std::stable_partition(stalled.begin(), stalled.end(), [&](const ElementPort& port) {
    return std::holds_alternative<NodeId>(far_end(port));
  });
  for (const ElementPort& port : stalled) {
    findings.push_back(
        fmt::format("{} waits for credit from {}", to_string(port), to_string(far_end(port))));
  }
  for (NodeId node; node.value < topology.nodes(); ++node.value) {
    const NodePins& pins = network.pins(node);
    if (!pins.receive_valid || pins.receive_ready) continue;
    const LinkEnd& sender = topology.links()[topology.link_to(node).value().value].from;
    findings.push_back(
        fmt::format("{} does not take what {} sent", to_string(node), to_string(sender)));
  }
  if (routes.tables()) return listed(findings) + listed(full_channels(network, *routes.tables()));
  return listed(findings) + listed(refusals(network, step)) +
         describe_errors(network, /*drained=*/false, step);
}

}  // namespace weft

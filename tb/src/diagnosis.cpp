#include "diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>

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

std::vector<std::uint16_t> read_all(Network& network, ElementRegister address, const Step& step) {
  std::vector<Network::ServiceAccess> accesses;
  accesses.reserve(network.topology().elements());
  for (int e = 0; e < network.topology().elements(); ++e) accesses.push_back({{e}, {address}});
  return network.service(accesses, step);
}

// The ports whose bit is set in the low or high byte of a register.
std::vector<ElementPort> flagged(const std::vector<std::uint16_t>& values, bool high) {
  std::vector<ElementPort> ports;
  for (int e = 0; e < std::ssize(values); ++e) {
    for (int p = 0; p < kElementPorts; ++p) {
      if ((values[e] >> (p + (high ? kElementPorts : 0)) & 1U) != 0) ports.push_back({{e}, {p}});
    }
  }
  return ports;
}

Findings refusals(Network& network, const Step& step) {
  Findings findings;
  for (PortId port; port.value < kElementPorts; ++port.value) {
    const auto counts = read_all(network, of_port(ElementRegister::kRefusedCount, port), step);
    for (int e = 0; e < std::ssize(counts); ++e) {
      if (counts[e] == 0) continue;
      findings.push_back(
          fmt::format("{} has refused packets: {}", to_string(ElementPort{{e}, port}), counts[e]));
    }
  }
  return findings;
}

}  // namespace

std::string describe_errors(Network& network, bool drained, const Step& step) {
  Findings findings;
  const auto report = [&](ElementRegister address, const char* low, const char* high) {
    const auto values = read_all(network, address, step);
    for (const auto& port : flagged(values, false)) findings.push_back(to_string(port) + low);
    for (const auto& port : flagged(values, true)) findings.push_back(to_string(port) + high);
  };
  report(ElementRegister::kInputErrors, " saw a CRC error", " saw a framing error");
  report(ElementRegister::kOutputErrors, " lost its link", " dropped a packet");
  report(ElementRegister::kTimedOut, " timed out waiting for bytes",
         " timed out waiting for credit");

  const auto chunks = read_all(network, ElementRegister::kQueueUsed, step);
  for (int e = 0; e < network.topology().elements(); ++e) {
    if (network.pins(ElementId{e}).mismatch) {
      findings.push_back(fmt::format("element {} differs from its shadow", e));
    }
    if (drained && chunks[e] != 0) {
      findings.push_back(fmt::format("element {} still holds {} chunks", e, chunks[e]));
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

std::string describe_blockage(Network& network, const Scoreboard& scoreboard, const Step& step) {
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
  auto stalled = flagged(read_all(network, ElementRegister::kOutputs, step), /*high=*/true);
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
  return listed(findings) + listed(refusals(network, step)) +
         describe_errors(network, /*drained=*/false, step);
}

}  // namespace weft

#include "graph.hpp"

#include <fmt/core.h>

#include <bit>
#include <utility>

namespace weft::topo {
namespace {

bool within(int value, int count) { return value >= 0 && value < count; }

}  // namespace

Graph::Graph(std::string name, Shape shape, int nodes)
    : name_{std::move(name)}, shape_{shape}, node_sockets_(nodes) {}

int Graph::ports() const {
  switch (fabric()) {
    case Fabric::kWormhole:
      return kElementPorts;
    case Fabric::kCrossbar:
      return nodes();
  }
  throw std::logic_error{"not a Fabric"};
}

int Graph::add_element(const Place& place) {
  places_.push_back(place);
  element_sockets_.emplace_back(ports());
  return elements() - 1;
}

void Graph::add_link(const Link& link, Leg leg) {
  auto& outgoing = socket_to_cable(link.from).outgoing;
  auto& incoming = socket_to_cable(link.to).incoming;
  if (outgoing || incoming) {
    throw std::logic_error{
        fmt::format("{}: {} is cabled twice", name_, to_string(outgoing ? link.from : link.to))};
  }
  outgoing = incoming = LinkId{static_cast<int>(links_.size())};
  links_.push_back(link);
  legs_.push_back(leg);
}

void Graph::add_cable(const LinkEnd& a, const LinkEnd& b, Leg leg) {
  add_link({a, b, Cycles{0}}, leg);
  add_link({b, a, Cycles{0}}, leg);
}

std::optional<LinkId> Graph::link_from(const LinkEnd& end) const { return socket(end).outgoing; }

std::optional<LinkId> Graph::link_to(const LinkEnd& end) const { return socket(end).incoming; }

ElementPort Graph::entry(NodeId node) const {
  return std::get<ElementPort>(link(link_from(node).value()).to);
}

ElementPort Graph::exit(NodeId node) const {
  return std::get<ElementPort>(link(link_to(node).value()).from);
}

std::uint8_t Graph::route_byte(PortSet outputs) const {
  switch (fabric()) {
    case Fabric::kWormhole:
      return outputs;
    case Fabric::kCrossbar:
      return std::countr_zero(outputs);
  }
  throw std::logic_error{"not a Fabric"};
}

PortSet Graph::outputs_of(std::uint8_t byte) const {
  switch (fabric()) {
    case Fabric::kWormhole:
      return byte;
    case Fabric::kCrossbar:
      return byte < ports() ? only_port(byte) : 0;
  }
  throw std::logic_error{"not a Fabric"};
}

void Graph::require(NodeId node) const {
  if (!within(node.value, nodes())) {
    throw InputError{
        fmt::format("{} has no node {}: its nodes are 0 to {}", name_, node.value, nodes() - 1)};
  }
}

Graph::Socket Graph::socket(const LinkEnd& end) const {
  if (const auto* node = std::get_if<NodeId>(&end)) {
    return within(node->value, nodes()) ? node_sockets_[node->value] : Socket{};
  }
  const auto [element, port] = std::get<ElementPort>(end);
  if (!within(element.value, elements()) || !within(port.value, ports())) return {};
  return element_sockets_[element.value][port.value];
}

Graph::Socket& Graph::socket_to_cable(const LinkEnd& end) {
  if (const auto* node = std::get_if<NodeId>(&end)) return node_sockets_.at(node->value);
  const auto [element, port] = std::get<ElementPort>(end);
  return element_sockets_.at(element.value).at(port.value);
}

}  // namespace weft::topo

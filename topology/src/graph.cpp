#include "graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::topo {
namespace {

bool within(int value, int count) { return value >= 0 && value < count; }

}  // namespace

Graph::Graph(std::string name, Shape shape, int nodes)
    : name_{std::move(name)},
      shape_{shape},
      ports_{shape == Shape::kMatrix ? nodes : kElementPorts},
      node_sockets_(nodes) {}

Fabric Graph::fabric() const {
  if (routers_) return Fabric::kRouter;
  return shape_ == Shape::kMatrix ? Fabric::kCrossbar : Fabric::kWormhole;
}

void Graph::use_routers(const RouterOptions& options) {
  routers_ = options;
  ports_ = 2;
  for (const auto& sockets : element_sockets_) {
    ports_ = std::max(ports_, static_cast<int>(sockets.size()));
  }
}

int Graph::add_element(const Place& place) {
  places_.push_back(place);
  element_sockets_.emplace_back();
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
  return shape_ == Shape::kMatrix ? std::countr_zero(outputs) : outputs;
}

PortSet Graph::outputs_of(std::uint8_t byte) const {
  if (shape_ != Shape::kMatrix) return byte;
  return byte < ports() ? only_port(byte) : 0;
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
  if (!within(element.value, elements())) return {};
  const auto& sockets = element_sockets_[element.value];
  return within(port.value, static_cast<int>(sockets.size())) ? sockets[port.value] : Socket{};
}

Graph::Socket& Graph::socket_to_cable(const LinkEnd& end) {
  if (const auto* node = std::get_if<NodeId>(&end)) return node_sockets_.at(node->value);
  const auto [element, port] = std::get<ElementPort>(end);
  auto& sockets = element_sockets_.at(element.value);
  if (port.value >= std::ssize(sockets)) sockets.resize(port.value + 1);
  return sockets.at(port.value);
}

}  // namespace weft::topo

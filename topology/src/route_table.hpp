// Every route of a network, stored so that routes share their common tails.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "weft/topology/routes.hpp"

namespace weft::topo {

// A tail is a set of route suffixes: the ways in which a route may go on. It says nothing of where
// the packet is, so two outputs share the rest of a route exactly when they have the same tail.
using TailId = std::uint32_t;
inline constexpr TailId kEmptyTail = 0;

// One way to start a tail. A choice that is listed twice is drawn twice as often.
struct Choice {
  std::uint8_t byte;
  TailId rest;  // always below the id of the tail that holds it
  friend bool operator==(const Choice&, const Choice&) = default;
};

class RouteTable {
 public:
  TailId start(NodeId source, NodeId destination) const {
    return starts_[destination.value * nodes_ + source.value];
  }
  std::span<const Choice> choices(TailId tail) const {
    return {choices_.data() + tails_[tail].first_choice, tails_[tail].choice_count};
  }
  int length(TailId tail) const { return tails_[tail].length; }  // of its longest string

  bool offers_a_choice() const;
  bool joins_outputs() const;  // whether any route byte is a mask of several outputs
  Route draw_route(TailId tail, std::uint64_t draw) const;
  std::vector<Route> list_routes(TailId tail) const;  // up to kMaxListed

 private:
  friend class RouteTableBuilder;

  struct Tail {
    std::uint32_t first_choice = 0;
    std::uint16_t choice_count = 0;
    std::uint16_t length = 0;
  };

  explicit RouteTable(int nodes) : nodes_{nodes}, starts_(nodes * nodes, kEmptyTail), tails_(1) {}
  void extend(Route& head, TailId tail, std::vector<Route>& found) const;

  int nodes_;
  std::vector<TailId> starts_;
  std::vector<Tail> tails_;
  std::vector<Choice> choices_;
};

class RouteTableBuilder {
 public:
  explicit RouteTableBuilder(int nodes) : table_{nodes} {}

  TailId tail_of(std::span<const Choice> choices);  // equal choices give equal ids
  void set_start(NodeId source, NodeId destination, TailId tail);
  RouteTable finish() &&;

 private:
  RouteTable table_;
  std::unordered_multimap<std::uint64_t, TailId> tails_by_hash_;
};

}  // namespace weft::topo

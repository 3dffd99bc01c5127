// The rows of a route file, indexed for look-up.
#pragma once

#include <vector>

#include "channels.hpp"

namespace weft::topo {

struct Range {
  int first;
  int last;

  bool contains(int value) const { return value >= first && value <= last; }
};

struct Row {
  int line;
  Range routers;
  PortSet in_ports;
  VcMask in_vcs;
  Range destinations;
  OutputChannels outputs;
};

// The first row that matches a packet decides.
class Rows {
 public:
  static constexpr int kMaxChain = 4096;

  Rows(int routers, int nodes) : nodes_{nodes}, first_((routers + 1) * (nodes + 1), kNone) {}

  bool empty() const { return rows_.empty(); }

  bool has_room_for(const Row& row) const {
    int length = 0;
    for (int id = first_[chain_of(row)]; id != kNone; id = next_[id]) ++length;
    return length < kMaxChain;
  }

  // An earlier row that matches every packet that this one does.
  const Row* hiding(const Row& row) const {
    return first_of(row.routers.first, row.destinations.first,
                    [&](const Row& earlier) { return hides(earlier, row); });
  }

  void add(const Row& row) {
    int* last = &first_[chain_of(row)];
    while (*last != kNone) last = &next_[*last];
    *last = static_cast<int>(rows_.size());
    rows_.push_back(row);
    next_.push_back(kNone);
  }

  const Row* find(ElementPort input, int vc, NodeId destination) const {
    return first_of(input.element.value, destination.value, [&](const Row& row) {
      return row.routers.contains(input.element.value) &&
             has_port(row.in_ports, input.port.value) && has_port(row.in_vcs, vc) &&
             row.destinations.contains(destination.value);
    });
  }

 private:
  static constexpr int kNone = -1;

  template <typename Matches>
  const Row* first_of(int router, int node, Matches matches) const {
    const Row* best = nullptr;
    for (const int first :
         {chain(router, node), chain(router, kNone), chain(kNone, node), chain(kNone, kNone)}) {
      for (int id = first_.at(first); id != kNone; id = next_[id]) {
        if (best != nullptr && best->line < rows_[id].line) break;
        if (matches(rows_[id])) best = &rows_[id];
      }
    }
    return best;
  }

  static bool hides(const Row& a, const Row& b) {
    const auto covers = [](Range x, Range y) { return x.first <= y.first && x.last >= y.last; };
    return covers(a.routers, b.routers) && covers(a.destinations, b.destinations) &&
           (b.in_ports & ~a.in_ports) == 0 && (b.in_vcs & ~a.in_vcs) == 0;
  }

  // Rows are chained by their router and destination, with kNone for a range of either, so that
  // a look-up in a table of a million rows reads only a few.
  int chain(int router, int node) const { return (router + 1) * (nodes_ + 1) + node + 1; }
  int chain_of(const Row& row) const {
    const auto key = [](Range range) { return range.first == range.last ? range.first : kNone; };
    return chain(key(row.routers), key(row.destinations));
  }

  int nodes_;
  std::vector<Row> rows_;
  std::vector<int> first_;  // by chain
  std::vector<int> next_;   // by row
};

}  // namespace weft::topo

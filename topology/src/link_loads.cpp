#include "link_loads.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <utility>

namespace weft::topo {
namespace {

// Numbers of links or of elements, in rising order.
using IdSet = std::vector<int>;

IdSet id_set(std::vector<int> ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

// A link carries at most its 63 credits in each round trip, which slows a long one.
double credits_a_cycle(const Link& link) {
  return 63.0 / static_cast<double>(2 * link.extra_delay.value + 4);
}

// Follows traffic along its routes. Where elements choose among outputs, a packet's link at some
// hop is not known, but the set of links that it must take one of is.
class LinkDemands {
 public:
  LinkDemands(const Graph& graph, const RouteTable& table, int packet_bytes)
      : graph_{graph}, table_{table}, packet_bytes_{packet_bytes} {}

  void add_traffic_to(NodeId destination, const TrafficMatrix& traffic) {
    for (NodeId source; source.value < graph_.nodes(); ++source.value) {
      const double share = traffic(source, destination);
      const TailId start = table_.start(source, destination);
      if (share == 0 || start == kEmptyTail) continue;
      send({graph_.link_from(source)->value}, start, {share / packet_bytes_, share});
    }
    while (!waiting_.empty()) {
      const auto next = waiting_.extract(waiting_.begin());
      cross(next.key().second, next.key().first, next.mapped());
    }
  }

  // A set of links must carry all the traffic that is confined to it or to any subset of it.
  double busiest() const {
    double most = 0;
    for (const auto& entry : demands_) {
      const IdSet& links = entry.first;
      Flow flow;
      double credits = 0;
      for (const int first : links) {
        credits += credits_a_cycle(graph_.link(LinkId{first}));
        for (auto other = demands_.lower_bound({first});
             other != demands_.end() && other->first.front() == first; ++other) {
          if (std::ranges::includes(links, other->first)) flow += other->second;
        }
      }
      const double spent = flow.bytes - 2 * flow.packets;  // the CRC needs no credit
      most = std::max({most, flow.bytes / static_cast<double>(links.size()), spent / credits});
    }
    return most;
  }

 private:
  struct Flow {  // in each cycle
    double packets = 0;
    double bytes = 0;

    void operator+=(const Flow& more) {
      packets += more.packets;
      bytes += more.bytes;
    }
  };

  void send(const IdSet& links, TailId tail, Flow flow) {
    demands_[links] += flow;
    if (tail == kEmptyTail) return;
    std::vector<int> elements;
    for (const int link : links) {
      elements.push_back(std::get<ElementPort>(graph_.link(LinkId{link}).to).element.value);
    }
    waiting_[{tail, id_set(std::move(elements))}] += flow;
  }

  void cross(const IdSet& elements, TailId tail, Flow flow) {
    const auto choices = static_cast<double>(table_.choices(tail).size());
    const Flow each{flow.packets / choices, (flow.bytes - flow.packets) / choices};
    for (const auto& [byte, rest] : table_.choices(tail)) {
      const PortSet outputs = graph_.outputs_of(byte);
      std::vector<int> links;
      for (int port = 0; port < graph_.ports(); ++port) {
        if (!has_port(outputs, port)) continue;
        for (const int element : elements) {
          links.push_back(graph_.link_from(port_of(element, port))->value);
        }
      }
      send(id_set(std::move(links)), rest, each);
    }
  }

  const Graph& graph_;
  const RouteTable& table_;
  int packet_bytes_;
  std::map<IdSet, Flow> demands_;  // what must take one of these links
  // Traffic still to follow, by tail and possible elements. Tail ids fall along a route.
  std::map<std::pair<TailId, IdSet>, Flow, std::greater<>> waiting_;
};

}  // namespace

double busiest_link_load(const Graph& graph, const RouteTable& table, const TrafficMatrix& traffic,
                         int packet_bytes) {
  LinkDemands demands{graph, table, packet_bytes};
  for (NodeId destination; destination.value < graph.nodes(); ++destination.value) {
    demands.add_traffic_to(destination, traffic);
  }
  return demands.busiest();
}

std::vector<double> uniform_link_loads(const Graph& graph, const RouteTable& table) {
  std::vector<double> loads(graph.links().size());
  // Tail ids fall along a route, so the highest has already received all its traffic.
  std::map<std::pair<TailId, int>, double, std::greater<>> waiting;
  const auto send = [&](const LinkEnd& from, TailId tail, double load) {
    const LinkId link = graph.link_from(from).value();
    loads[link.value] += load;
    if (const auto* input = std::get_if<ElementPort>(&graph.link(link).to)) {
      waiting[{tail, input->element.value}] += load;
    }
  };

  for (NodeId destination; destination.value < graph.nodes(); ++destination.value) {
    for (NodeId source; source.value < graph.nodes(); ++source.value) {
      const TailId start = table.start(source, destination);
      if (start != kEmptyTail) send(source, start, 1.0 / graph.nodes());
    }
    while (!waiting.empty()) {
      const auto [tail, element] = waiting.begin()->first;
      const double load = waiting.begin()->second / table.choices(tail).size();
      waiting.erase(waiting.begin());
      for (const auto& [byte, rest] : table.choices(tail)) {
        const PortSet outputs = graph.outputs_of(byte);
        const double share = load / std::popcount(outputs);
        for (int port = 0; port < graph.ports(); ++port) {
          if (has_port(outputs, port)) send(port_of(element, port), rest, share);
        }
      }
    }
  }
  return loads;
}

}  // namespace weft::topo

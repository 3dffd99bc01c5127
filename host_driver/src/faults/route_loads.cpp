#include "route_loads.hpp"

#include <map>

#include "weft/firmware/tables.hpp"

namespace weft::faults {
namespace {

using RouteWords = std::map<std::uint32_t, std::uint32_t>;  // by ROUTE_INDEX

// Catches the words that the node's own firmware would write.
struct RouteRecorder {
  void write_register(std::uint32_t offset, std::uint32_t value) const {
    (*words)[(offset - adapter::reg::Route::kOffset) / sizeof value] = value;
  }

  RouteWords* words;
};

RouteWords route_words(const Topology& topology, NodeId node, const Routes& routes, int longest) {
  RouteWords words;
  for (NodeId peer; peer.value < topology.nodes(); ++peer.value) {
    Route route = routes.route(node, peer);
    const bool fits =
        std::ssize(route) <= longest && std::ssize(routes.route(peer, node)) <= longest;
    if (!fits || !routes.connect(node, peer)) route.clear();
    firmware::write_route(RouteRecorder{&words}, peer.value, route.data(), route.size());
  }
  return words;
}

}  // namespace

std::vector<ServiceRequest> route_loads(const Topology& topology, NodeId node, const Routes& routes,
                                        const std::optional<Routes>& holds, int longest) {
  namespace service = adapter::service;
  const RouteWords held = holds ? route_words(topology, node, *holds, longest) : RouteWords{};
  std::vector<ServiceRequest> requests;
  std::optional<std::uint32_t> next;
  for (const auto& [index, word] : route_words(topology, node, routes, longest)) {
    if (const auto old = held.find(index); old != held.end() && old->second == word) continue;
    if (index != next) requests.push_back({ServiceAddress{service::RouteIndex::kOffset}, index});
    requests.push_back({ServiceAddress{service::RouteLow::kOffset}, word});
    requests.push_back({ServiceAddress{service::RouteHigh::kOffset}, word >> 16});
    next = index + 1;
  }
  return requests;
}

}  // namespace weft::faults

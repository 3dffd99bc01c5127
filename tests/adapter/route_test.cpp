// The route table's bounds, from the service port, and packets that have no way out.
#include "far_end.hpp"

namespace weft::adapter_test {
namespace {

using enum Operation;
using enum Outcome;

class RouteTable : public FarEnd {
 protected:
  static constexpr int kEntryWords = 4;  // of the 16 that the index has room for

  RouteTable() {
    rig.each_cycle.emplace_back([this, tap = Tap{}]() mutable {
      const LinkWires wires = rig.cluster.network().wires(rig.link_from(kPort));
      tap.watch(wires);
      if (tap.byte() >= 0) on_the_link.push_back(wires.data);
    });
  }

  void store(int peer, int word, std::uint32_t value) {
    service_write(adapter::service::RouteIndex::kOffset, 16 * peer + word);
    service_write(adapter::service::RouteLow::kOffset, value);
    service_write(adapter::service::RouteHigh::kOffset, value >> 16U);
  }

  // Its first byte names an uncabled port, so the element throws the packet away.
  static Route longest_route(int peer) {
    Route route{0x80};
    while (route.size() < 15) route.push_back(peer + route.size());
    return route;
  }
  Route route_taken_to(int peer) {
    on_the_link.clear();
    EXPECT_EQ(host().perform({kDatagram, peer}), kOk);
    listen();
    constexpr int kEmptyDatagram = 20;
    on_the_link.resize(std::max<int>(std::ssize(on_the_link) - kEmptyDatagram, 0));
    return on_the_link;
  }

  Route on_the_link;
};

TEST_F(RouteTable, TheServicePortReachesEveryWordOfTheFirstAndLastEntries) {
  for (const int peer : {0, kPeers / 2, kPeers - 1}) {
    Route bytes = longest_route(peer);
    bytes.insert(bytes.begin(), bytes.size());
    for (int word = 0; word < kEntryWords; ++word) {
      std::uint32_t value = 0;
      for (int byte = 3; byte >= 0; --byte) value = value << 8U | bytes[4 * word + byte];
      store(peer, word, value);
    }
    EXPECT_EQ(route_taken_to(peer), longest_route(peer));
  }
}

TEST_F(RouteTable, AnIndexBeyondTheTableOrAnEntryChangesNoRoute) {
  for (const int peer : {0, kPeers - 1}) {
    rig.load_route(kPort, peer, longest_route(peer));
    for (const int beyond : {kPeers, 2 * kPeers, 4 * kPeers}) store(peer + beyond, 0, 0);
    for (int word = kEntryWords; word < 16; ++word) store(peer, word, 0);
    EXPECT_EQ(route_taken_to(peer), longest_route(peer));
  }
  EXPECT_EQ(route_taken_to(1), rig.routes.route({kPort}, {0}));
}

TEST_F(RouteTable, ARouteOfAnyLengthIsSentWhole) {
  Route route = longest_route(0);
  for (; !route.empty(); route.pop_back()) {
    rig.load_route(kPort, kPeer, route);
    EXPECT_EQ(route_taken_to(kPeer), route);
  }
}

TEST_F(RouteTable, PacketsThatFindTheLinkDownAreThrownAwayAndNotSentLater) {
  Network& network = rig.cluster.network();
  network.break_link(rig.link_from(kPort), {.stuck_low = {.credit = true, .credit_n = true}});
  EXPECT_EQ(host().perform({kDatagram, kPeer, 3000}), kOk);
  EXPECT_EQ(exchange({.kind = Kind::kOpen}), Frames{});
  listen_for({2000});
  network.mend_link(rig.link_from(kPort));
  EXPECT_EQ(listen_for({1000}), Frames{});
  EXPECT_EQ(exchange({.kind = Kind::kOpen}).size(), 1);
  EXPECT_EQ(marked, 0);
}

}  // namespace
}  // namespace weft::adapter_test

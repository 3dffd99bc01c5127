// Adapters on routers. The driver's own tests run on a torus too.
#include <gtest/gtest.h>

#include "router/builds.hpp"
#include "weft/firmware/tables.hpp"
#include "weft/sim/machine.hpp"

namespace weft::router_test {
namespace {

Bytes counting(int size) {
  Bytes bytes(size);
  for (int index = 0; index < size; ++index) bytes[index] = std::byte(size + index);
  return bytes;
}

TEST(Gearbox, CarriesPacketsOfEveryLengthInFlitsOfAnyWidth) {
  for (const Design& design : {Design{"torus:3x3", kUsual}, Design{"mesh:3x1", kWormhole}}) {
    Machine machine{design.topology()};
    machine.run({0, 2}, [](Node& node) {
      const NodeId peer{2 - node.id().value};
      for (int size = 0; size < 40; ++size) node.send(peer, Tag{size}, counting(size));
      for (int size = 0; size < 40; ++size) {
        EXPECT_EQ(node.receive(peer, Tag{size}).bytes, counting(size));
      }
    });
  }
}

TEST(Gearbox, DropsAPacketThatNamesNoNode) {
  Machine machine{Topology::parse("torus:3x3")};
  machine.run({0, 2}, [&](Node& node) {
    if (node.id() == NodeId{2}) {
      EXPECT_EQ(node.receive(NodeId{0}, Tag{1}).text(), "not blocked");
      return;
    }
    // Each word is a count of two bytes, and then the number 9 or 258, as the route to node 1.
    for (const std::uint32_t route : {0x00'09'02U, 0x01'02'02U}) {
      machine.cluster().device(node.id()).write_register(adapter::reg::Route::at(1), route,
                                                         Privilege::kSystem);
      (void)node.start_send(NodeId{1}, Tag{1}, bytes_of("lost"));
      node.compute(Cycles{5000});
    }
    node.send(NodeId{2}, Tag{1}, bytes_of("not blocked"));
  });
}

TEST(Gearbox, MoreNodesThanAnAdapterTakesAreRefusedBeforeAnyBuild) {
  EXPECT_THROW(Machine{Topology::parse("torus:23x23")}, InputError);
}

TEST(Gearbox, NeedsOrderedRoutes) {
  const Topology torus = Topology::parse("torus:3x3");
  EXPECT_THROW((Machine{torus, {.routing = Routing::kDuato}}), InputError);
  EXPECT_THROW((Machine{torus, {.routes = Routes{torus, Routing::kFixed}}}), InputError);
  EXPECT_THROW((Machine{torus, {.fault_manager = FaultManagerOptions{}}}), InputError);
}

}  // namespace
}  // namespace weft::router_test

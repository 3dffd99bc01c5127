#include "native_node.hpp"

namespace weft::test {
namespace {

TEST(Endpoint, ANewOneIsNotGivenTheTailOfAMessageThatBeganBeforeIt) {
  const Topology topology = Topology::parse("crossbar:2");
  const Routes routes{topology, Routing::kFixed};
  Cluster cluster{topology, routes, {.time_limit = kLimit}};
  std::vector<uint32_t> tags;
  const auto note_tag = [&](const auto& piece) { tags.push_back(piece.tag); };
  cluster.run({{0}, {1}}, [&](NodeId id, Device& device) {
    NativeNode node{cluster, id};
    node.start_up(routes);
    const DeviceBus bus{&device, Privilege::kUser};
    Endpoint first{bus, {kRingsAddress}};
    if (id.value == 0) {
      EXPECT_EQ(first.send(1, /*tag=*/1, kSource, 4 * kPacketPayload), Outcome::kOk);
      EXPECT_EQ(first.send(1, /*tag=*/2, kSource, 2 * kPacketPayload), Outcome::kOk);
      return;
    }
    first.receive(note_tag);
    Mailbox<DeviceBus, Channel::kUser>{bus, {}}.close();
    await_writes(bus);
    Endpoint second{bus, {kRingsAddress}};
    second.receive(note_tag);
    second.receive(note_tag);
  });
  EXPECT_THAT(tags, testing::ElementsAre(1, 2, 2));
}

}  // namespace
}  // namespace weft::test

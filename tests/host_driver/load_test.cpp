// Whole machines at work.
#include <algorithm>

#include "host_driver/fixture.hpp"

namespace weft::driver_test {
namespace {

// The receiver first fills its own queue, so that every sender is held back from the start. The
// bystanders are two of the senders, since crossbar:62 has no node to spare.
TEST_P(FullMachine, SixtyOneSendersFloodASlowReceiver) {
  constexpr int kSenders = 61;
  constexpr int kEach = 3;
  constexpr int kFillers = 16384 / 528;
  constexpr std::size_t kSize = 60;
  constexpr Tag kChat{kEach};
  constexpr Cycles kFloodBegins{32'000};
  // Until each first message has been refused, they queue in the fabric and hold their links.
  constexpr Cycles kFirstRush{8000};
  std::vector<int> order;
  Cycles slowest_chat;

  const auto receive_slowly = [&](Node& node) {
    const Cycles wake = node.now() + kFloodBegins + kFirstRush;
    for (int i = 0; i < kFillers; ++i) (void)node.start_send(kFirst, kChat, Bytes(512));
    node.compute(wake - node.now());
    std::vector<int> next(kSenders + 1);
    for (int i = 0; i < kFillers + kSenders * kEach; ++i) {
      const Message message = node.receive();
      node.compute(Cycles{200});
      const int source = message.source.value;
      if (source == 0) continue;
      ASSERT_EQ(message.tag, Tag{next[source]++}) << "from " << source;
      ASSERT_EQ(message.bytes, pattern(kSize, source * kEach + message.tag.value));
      order.push_back(source);
    }
    EXPECT_THROW(node.receive(kAnyNode, kAnyTag, Cycles{1000}), TimeoutError);
  };
  const auto chat = [&](Node& node) {
    node.compute(kFirstRush);
    for (int i = 0; i < 30; ++i) {
      if (node.id().value == kSenders) {
        node.reply(node.receive(kAnyNode, kChat), {});
        continue;
      }
      const Cycles start = node.now();
      node.request(NodeId{kSenders}, kChat, {});
      if (i > 0) slowest_chat = std::max(slowest_chat, node.now() - start);
    }
  };

  make().run([&](Node& node) {
    const int self = node.id().value;
    if (self == 0) return receive_slowly(node);
    if (self > kSenders) return;
    node.compute(kFloodBegins);
    std::array<Pending<void>, kEach> sends;
    for (int i = 0; i < kEach; ++i) {
      sends[i] = node.start_send(kFirst, Tag{i}, pattern(kSize, self * kEach + i));
    }
    if (self == 1 || self == kSenders) {
      chat(node);
      EXPECT_FALSE(sends.back().ready()) << "the chat must overlap the flood";
    }
    for (auto& send : sends) send.wait();
  });

  EXPECT_LT(slowest_chat, Cycles{600});
  ASSERT_EQ(order.size(), kSenders * kEach);
  for (int round = 1; round < kEach; ++round) {
    for (int sender = 1; sender <= kSenders; ++sender) {
      EXPECT_EQ(std::count(order.begin(), order.begin() + round * kSenders, sender), round)
          << "turns of node " << sender;
    }
  }
}

TEST_P(Driver, BystandersKeepMovingWhileOthersSaturateALink) {
  bool chatting = true;
  int flooded = 0;
  make().run([&](Node& node) {
    const int self = node.id().value;
    if (self == 0) {
      for (int left = 5; left > 0; ++flooded) left -= node.receive().tag.value;
    } else if (self <= 5) {
      while (chatting) node.send(kFirst, Tag{0}, pattern(200));
      node.send(kFirst, Tag{1}, {});
    } else {
      for (int i = 0; i < 30; ++i) {
        if (self == 6) node.request(kLast, {}, {}, Cycles{400});
        if (self == 7) node.reply(node.receive(), {});
      }
      chatting = false;
    }
  });
  EXPECT_GT(flooded, 20);
}

TEST_P(FullMachine, AllNodesPutAndGetToAllOthersAtOnce) {
  constexpr std::size_t kSlice = 37;
  Machine machine = make();
  const int nodes = machine.topology().nodes();
  const auto slice = [&](int from, int to) { return pattern(kSlice, from * nodes + to); };
  std::vector<std::optional<Region>> regions(nodes);
  machine.run([&](Node& node) { regions[node.id().value] = node.register_memory(nodes * kSlice); });

  const Cycles start = machine.now();
  std::vector<std::int64_t> durations;
  machine.run([&](Node& node) {
    const int self = node.id().value;
    std::vector<Bytes> read(nodes, Bytes(kSlice));
    std::vector<Pending<void>> operations;
    for (int step = 1; step < nodes; ++step) {
      const int peer = (self + step) % nodes;
      const RegionHandle far = regions[peer]->handle();
      operations.push_back(node.start_put(far, self * kSlice, slice(self, peer)));
      operations.push_back(node.start_get(far, self * kSlice, read[peer]));
    }
    for (auto& operation : operations) operation.wait();
    durations.push_back((node.now() - start).value);
    for (int peer = 0; peer < nodes; ++peer) {
      EXPECT_EQ(read[peer], peer == self ? Bytes(kSlice) : slice(self, peer));
    }
  });

  for (int owner = 0; owner < nodes; ++owner) {
    Bytes expected(nodes * kSlice);
    for (int from = 0; from < nodes; ++from) {
      if (from != owner) std::ranges::copy(slice(from, owner), &expected[from * kSlice]);
    }
    const RegionHandle handle = regions[owner]->handle();
    EXPECT_EQ(machine.cluster().memory(handle.node).read({handle.address, handle.bytes}), expected);
  }
  const auto [fastest, slowest] = std::ranges::minmax(durations);
  // Round-robin is fair only at each router, and a path on the torus crosses up to nine.
  EXPECT_LT(slowest, on_routers() ? fastest * 2 : fastest * 3 / 2) << "every node gets its share";
}

}  // namespace
}  // namespace weft::driver_test

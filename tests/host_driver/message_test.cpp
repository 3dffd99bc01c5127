#include "host_driver/fixture.hpp"

namespace weft::driver_test {
namespace {

TEST(BytesOf, OnlyALiteralLosesItsFinalZero) {
  EXPECT_EQ(bytes_of("abc").size(), 3U);
  EXPECT_EQ(bytes_of("a\0b").size(), 3U);
  EXPECT_EQ(bytes_of("").size(), 0U);
  for (const char last : {'\0', '\4'}) {
    const char data[4] = {1, 2, 3, last};
    EXPECT_EQ(bytes_of(data).size(), 4U);
  }
  const char fixed[4] = {1, 2, 3, 0};
  EXPECT_EQ(bytes_of(fixed).size(), 4U);
  struct Record {
    char name[8];
  };
  static Record record{"ab"};
  EXPECT_EQ(bytes_of(record.name).size(), 8U);
  EXPECT_EQ(bytes_of(std::as_const(record).name).size(), 8U);
}

TEST_P(Driver, CrossingSendsBothArrive) {
  make().run({0, 7}, [](Node& node) {
    const NodeId peer{7 - node.id().value};
    node.send(peer, Tag{1}, bytes_of("hello"));
    EXPECT_EQ(node.receive(peer, Tag{1}).text(), "hello");
  });
}

TEST_P(Driver, MessagesOfEveryLengthKeepTheirOrder) {
  const std::vector<std::size_t> sizes{0, 5000, 1, 513, 512, 3, 1025, 511, 0, 2, 1024, 8};
  run_pair(
      [&](Node& node) {
        std::vector<Pending<void>> sends;
        sends.reserve(sizes.size());
        for (const auto size : sizes) sends.push_back(node.start_send(kLast, {}, pattern(size)));
        for (auto& send : sends) send.wait();
      },
      [&](Node& node) {
        for (const auto size : sizes) {
          const Message message = node.receive();
          EXPECT_EQ(message.length, size);
          EXPECT_EQ(message.bytes, pattern(size));
        }
      });
}

TEST_P(Driver, ARingOfLargeSendsBeforeReceivesDoesNotDeadlock) {
  make().run({0, 1, 2}, [](Node& node) {
    const int self = node.id().value;
    for (int tag : {1, 2}) node.send(NodeId{(self + 1) % 3}, Tag{tag}, pattern(kLarge + tag, self));
    for (int tag : {2, 1}) {
      EXPECT_EQ(node.receive(kAnyNode, Tag{tag}).bytes, pattern(kLarge + tag, (self + 2) % 3));
    }
  });
}

TEST_P(Driver, ANodeCanSendToItself) {
  make().run({3}, [](Node& node) {
    for (const std::size_t size : {std::size_t{4}, kLarge}) {
      node.send(node.id(), Tag{1}, pattern(size));
      EXPECT_EQ(node.receive(node.id()).bytes, pattern(size));
    }
  });
}

TEST_P(Driver, ReceivesChooseBySourceTagAndContext) {
  constexpr Context kOther{65535};
  constexpr int kLastTag = std::numeric_limits<int>::max();
  make().run({0, 1, 2}, [&](Node& node) {
    const int self = node.id().value;
    if (self != 0) {
      node.compute(Cycles{1500 * self});
      node.send(kFirst, Tag{5, kOther}, bytes_of(10 * self));
      node.send(kFirst, Tag{5}, bytes_of(10 * self + 1));
      node.send(kFirst, Tag{kLastTag}, bytes_of(10 * self + 2));
      return;
    }
    EXPECT_EQ(node.receive(NodeId{2}, Tag{kLastTag}).as<int>(), 22);
    EXPECT_EQ(node.receive(NodeId{2}, kAnyTag).as<int>(), 21);
    EXPECT_EQ(node.receive(kAnyNode, Tag{kLastTag}).as<int>(), 12);
    EXPECT_EQ(node.receive().as<int>(), 11);
    EXPECT_FALSE(node.try_probe());
    const Message other = node.receive(kAnyNode, Tag::any(kOther));
    EXPECT_EQ(other.source, NodeId{1});
    EXPECT_EQ(other.tag, (Tag{5, kOther}));
    EXPECT_EQ(node.receive(kAnyNode, Tag{5, kOther}).as<int>(), 20);
  });
}

TEST_P(Driver, ProbeDescribesAMessageAndLeavesIt) {
  run_pair(
      [](Node& node) {
        node.send(kLast, Tag{4}, pattern(kLarge));
        node.send(kLast, Tag{6}, pattern(9));
      },
      [](Node& node) {
        EXPECT_FALSE(node.try_probe());
        const Envelope large = node.probe();
        EXPECT_EQ(large.source, kFirst);
        EXPECT_EQ(large.tag, Tag{4});
        EXPECT_EQ(large.length, kLarge);
        while (!node.try_probe(kFirst, Tag{6})) node.compute(Cycles{200});
        EXPECT_EQ(node.receive().bytes, pattern(kLarge));
        EXPECT_EQ(node.receive().bytes, pattern(9));
      });
}

TEST_P(Driver, AMessageLongerThanItsBufferIsFlaggedAndSparesTheNext) {
  const std::vector<std::size_t> sizes{40, 50, 51, 8, kLarge, 7};
  for (const bool arrive_first : {false, true}) {
    run_pair(
        [&](Node& node) {
          for (const auto size : sizes) node.send(kLast, Tag{1}, pattern(size));
          node.send(kLast, Tag{2}, {});
        },
        [&](Node& node) {
          if (arrive_first) node.receive(kFirst, Tag{2});
          for (const auto size : sizes) {
            Bytes memory(60, std::byte{0xee});
            Bytes expected = memory;
            std::copy_n(pattern(size).begin(), std::min<std::size_t>(size, 50), &expected[5]);
            const Envelope got = node.receive_into(kFirst, Tag{1}, {&memory[5], 50});
            EXPECT_EQ(got.length, size);
            EXPECT_EQ(got.truncated, size > 50);
            EXPECT_EQ(memory, expected);
          }
        });
  }
}

// The second case goes round the driver's own rings, of 32 entries and 16 KB.
TEST_P(Driver, SlowMemoryGivesEachMessageOnce) {
  MachineOptions slow;
  slow.cluster.bus = {.write_latency = Cycles{60}, .late_writes = true};
  Machine machine = make(slow);
  for (const std::size_t count : {9, 80}) {
    run_pair(
        machine,
        [&](Node& node) {
          for (std::size_t i = 0; i < count; ++i) node.send(kLast, Tag{1}, pattern(3 * i + 100, i));
        },
        [&](Node& node) {
          for (std::size_t i = 0; i < count; ++i) {
            EXPECT_EQ(node.receive().bytes, pattern(3 * i + 100, i));
          }
          EXPECT_THROW(node.receive(kAnyNode, kAnyTag, Cycles{1000}), TimeoutError);
        });
  }
}

TEST_P(Driver, ASynchronousSendEndsOnlyOnceItIsReceived) {
  for (const std::size_t size : {std::size_t{0}, std::size_t{508}, std::size_t{509}}) {
    Cycles received;
    run_pair(
        [&](Node& node) {
          node.start_send(kLast, Tag{1}, pattern(size), SendMode::kSynchronous).wait();
          EXPECT_GT(received, Cycles{0});
        },
        [&](Node& node) {
          EXPECT_THROW(node.receive(kFirst, Tag{2}, Cycles{3000}), TimeoutError);
          received = node.now();
          EXPECT_EQ(node.receive().bytes, pattern(size));
        });
  }
}

TEST_P(Driver, DatagramsArriveOrAreDroppedWhenTheQueueIsFull) {
  constexpr int kSent = 36;
  run_pair(
      [](Node& node) {
        for (int i = 0; i < kSent; ++i) node.send_datagram(kLast, Tag{i}, pattern(512, i));
        EXPECT_THROW(node.send_datagram(kLast, Tag{0}, pattern(513)), UsageError);
      },
      [](Node& node) {
        node.compute(Cycles{40'000});
        int count = 0;
        for (; node.try_probe(); ++count) {
          const Message message = node.receive();
          EXPECT_TRUE(message.datagram);
          EXPECT_EQ(message.bytes, pattern(512, count));
        }
        EXPECT_EQ(count, 16384 / 528);
      });
}

TEST_P(Driver, RepliesFindTheirOwnRequests) {
  run_pair(
      [](Node& node) {
        auto small = node.start_request(kLast, Tag{1}, bytes_of("small"));
        auto large = node.start_request(kLast, Tag{1}, pattern(kLarge));
        EXPECT_EQ(node.receive().text(), "no reply");
        EXPECT_EQ(small.wait().bytes, pattern(kLarge, 1));
        const Message reply = large.wait();
        EXPECT_EQ(reply.text(), "large");
        EXPECT_EQ(reply.tag, Tag{1});
      },
      [](Node& node) {
        const Message small = node.receive();
        const Message large = node.receive();
        EXPECT_TRUE(small.wants_reply());
        EXPECT_EQ(small.text(), "small");
        EXPECT_EQ(large.bytes, pattern(kLarge));
        node.reply(large, bytes_of("large"));
        node.reply(small, pattern(kLarge, 1));
        node.send(kFirst, Tag{1}, bytes_of("no reply"));
      });
}

TEST_P(Driver, ALateReplyIsNotTakenForTheNext) {
  run_pair(
      [](Node& node) {
        EXPECT_THROW(node.request(kLast, Tag{1}, {}, Cycles{500}), TimeoutError);
        EXPECT_EQ(node.request(kLast, Tag{1}, {}).text(), "second");
        EXPECT_FALSE(node.try_probe());
      },
      [](Node& node) {
        node.compute(Cycles{2000});
        node.reply(node.receive(), pattern(kLarge));
        node.reply(node.receive(), bytes_of("second"));
      });
}

TEST_P(Driver, OnlyAMessageThatCameBeforeItsReceiveCostsACopy) {
  constexpr std::size_t kSize = 4000;
  run_pair(
      [](Node& node) {
        for (int tag : {1, 2, 3}) node.send(kLast, Tag{tag}, pattern(kSize));
        node.send(kLast, Tag{4}, {});
      },
      [&](Node& node) {
        auto expected = node.start_receive(kFirst, Tag{1});
        node.receive(kFirst, Tag{4});
        const Cycles start = node.now();
        expected.wait();
        EXPECT_EQ(node.now(), start);
        node.receive(kFirst, Tag{2});
        EXPECT_EQ(node.now() - start, Cycles{kSize / 4});
      });
}

TEST(BytesOf, TakesTextObjectsAndContainers) {
  const char* pointer = "four";
  char array[6] = "ab";
  std::vector<std::uint16_t> numbers(5);
  EXPECT_EQ(bytes_of("hello").size(), 5U);
  EXPECT_EQ(bytes_of(pointer).size(), 4U);
  EXPECT_EQ(bytes_of(array).size(), 6U);
  EXPECT_EQ(bytes_of(std::string{"abc"}).size(), 3U);
  EXPECT_EQ(bytes_of(1.0).size(), 8U);
  EXPECT_EQ(writable_bytes_of(numbers).size(), 10U);
  EXPECT_EQ(bytes_of(std::span{numbers}.first(2)).size(), 4U);
}

}  // namespace
}  // namespace weft::driver_test

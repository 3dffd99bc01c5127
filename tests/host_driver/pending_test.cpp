// Operations that do not block, time out, or are given up.
#include "host_driver/fixture.hpp"

namespace weft::driver_test {
namespace {

TEST_P(Driver, ReceivesAreMatchedInTheOrderThatTheyStarted) {
  run_pair(
      [](Node& node) {
        node.send(kLast, Tag{1}, pattern(kLarge));
        node.send(kLast, Tag{1}, bytes_of(2));
      },
      [](Node& node) {
        int number = 0;
        auto first = node.start_receive();
        auto second = node.start_receive_into(kFirst, Tag{1}, writable_bytes_of(number));
        EXPECT_FALSE(second.ready());
        while (!second.ready()) node.compute(Cycles{100});
        EXPECT_EQ(number, 0) << "only wait() writes the buffer";
        EXPECT_EQ(second.wait().length, sizeof number);
        EXPECT_EQ(number, 2);
        EXPECT_EQ(first.wait().bytes, pattern(kLarge));
        EXPECT_THROW(first.wait(), UsageError);
      });
}

TEST_P(Driver, WaitAnyGivesOperationsAsTheyEnd) {
  make().run({0, 1, 2}, [](Node& node) {
    if (node.id() != kFirst) {
      node.compute(Cycles{6000 - 2000 * node.id().value});
      return node.send(kFirst, Tag{1}, {});
    }
    auto one = node.start_receive(NodeId{1});
    auto two = node.start_receive(NodeId{2});
    EXPECT_THAT(complaint<TimeoutError>([&] {
                  node.wait_any({&one, &two}, Cycles{10});
                }),
                HasSubstr("from node 1 with any tag, or a message from node 2"));
    EXPECT_EQ(node.wait_any({&one, &two}), 1U);
    two.wait();
    EXPECT_EQ(node.wait_any({&one, &two}), 0U);
    one.wait();
    EXPECT_THROW(node.wait_any({&one, &two}), UsageError);
  });
}

TEST_P(Driver, ALargeMessageMovesWhileBothProgramsCompute) {
  run_pair(
      [](Node& node) {
        auto send = node.start_send(kLast, Tag{1}, pattern(kLarge));
        node.compute(Cycles{2 * kLarge});
        send.wait(Cycles{0});
      },
      [](Node& node) {
        auto receive = node.start_receive();
        node.compute(Cycles{2 * kLarge});
        EXPECT_EQ(receive.wait(Cycles{0}).bytes, pattern(kLarge));
      });
}

TEST_P(Driver, AReceiveThatTimesOutLosesNothing) {
  run_pair(
      [](Node& node) {
        node.compute(Cycles{1000});
        node.send(kLast, Tag{1}, pattern(kLarge));
      },
      [](Node& node) {
        const Cycles start = node.now();
        EXPECT_THAT(complaint<TimeoutError>([&] { node.receive(kFirst, Tag{1}, Cycles{700}); }),
                    HasSubstr("700 cycles for a message from node 0 with tag 1"));
        EXPECT_THAT((node.now() - start).value, testing::AllOf(testing::Ge(700), testing::Le(720)));
        EXPECT_THAT(complaint<TimeoutError>([&] { node.receive(kFirst, Tag{1}, Cycles{1500}); }),
                    HasSubstr("the bytes of a message"));
        EXPECT_EQ(node.receive(kFirst, Tag{1}, Cycles{INT64_MAX}).bytes, pattern(kLarge));
      });
}

TEST_P(Driver, ASynchronousSendOutlastsAReceiveThatTimesOutHalfway) {
  bool receiving_again = false;
  run_pair(
      [&](Node& node) {
        node.start_send(kLast, {}, pattern(kLarge), SendMode::kSynchronous).wait();
        EXPECT_TRUE(receiving_again);
      },
      [&](Node& node) {
        EXPECT_THAT(complaint<TimeoutError>([&] { node.receive(kFirst, {}, Cycles{1000}); }),
                    HasSubstr("the bytes of a message"));
        node.compute(Cycles{2 * kLarge});
        receiving_again = true;
        EXPECT_EQ(node.receive().bytes, pattern(kLarge));
      });
}

TEST_P(Driver, ADroppedReceiveLeavesItsMessageInItsPlace) {
  run_pair(
      [](Node& node) {
        for (int i = 0; i < 3; ++i) node.send(kLast, Tag{i}, {});
      },
      [](Node& node) {
        {
          auto dropped = node.start_receive();
          node.receive(kFirst, Tag{2});
        }
        EXPECT_EQ(node.receive().tag, Tag{0});
        EXPECT_EQ(node.receive().tag, Tag{1});
      });
}

TEST_P(Driver, OnlyAReceiveThatNothingHasMatchedIsCancelled) {
  run_pair(
      [](Node& node) {
        auto send = node.start_send(kLast, {}, pattern(kLarge), SendMode::kSynchronous);
        EXPECT_FALSE(send.try_cancel());
        send.wait();
      },
      [](Node& node) {
        auto unmatched = node.start_receive();
        EXPECT_TRUE(unmatched.try_cancel());
        EXPECT_FALSE(unmatched.active());
        node.probe();
        auto matched = node.start_receive();
        EXPECT_FALSE(matched.ready());
        EXPECT_FALSE(matched.try_cancel());
        EXPECT_EQ(matched.wait().bytes, pattern(kLarge));
      });
}

TEST_P(Driver, SendsGoOnAfterTheirBuffersHandlesAndProgramAreGone) {
  run_pair(
      [](Node& node) {
        const Cycles start = node.now();
        for (int i = 0; i < 6; ++i)
          (void)node.start_send(kLast, {}, pattern(i % 2 * kLarge + 9, i));
        node.compute({});
        EXPECT_GT(node.now() - start, Cycles{3 * kLarge / 4}) << "the copies are paid for";
      },
      [](Node& node) {
        node.compute(Cycles{5000});
        for (int i = 0; i < 6; ++i) EXPECT_EQ(node.receive().bytes, pattern(i % 2 * kLarge + 9, i));
      });
}

TEST_P(Driver, AGetCutShortByAnExceptionWritesNoMemoryThatIsReused) {
  run_pair(
      [](Node& node) {
        const auto far = node.receive().as<RegionHandle>();
        Bytes buffer(kLarge);
        try {
          auto get = node.start_get(far, 0, buffer);
          node.compute(Cycles{1000});
          throw std::runtime_error{"unwind"};
        } catch (const std::runtime_error&) {
          const Region next = node.register_memory(2 * kLarge);
          node.compute(Cycles{2 * kLarge});
          EXPECT_EQ(next.read(), Bytes(2 * kLarge));
        }
        EXPECT_EQ(buffer, Bytes(kLarge));
        node.send(kLast, {}, {});
      },
      [](Node& node) {
        const Region region = node.register_memory(pattern(kLarge));
        node.send(kFirst, {}, bytes_of(region.handle()));
        node.receive();
      });
}

TEST_P(Driver, ASlowPeerDelaysNoOtherPeer) {
  make().run({0, 1, 2}, [](Node& node) {
    constexpr int kBacklog = 80;  // fills the peer's queue, and would fill every slot
    if (node.id() == NodeId{1}) {
      node.compute(Cycles{100'000});
      for (int i = 0; i < kBacklog; ++i) EXPECT_EQ(node.receive().tag, Tag{i});
    } else if (node.id() == NodeId{2}) {
      node.reply(node.receive(), {});
    } else {
      for (int i = 0; i < kBacklog; ++i) (void)node.start_send(NodeId{1}, Tag{i}, pattern(500));
      node.compute(Cycles{30'000});
      node.request(NodeId{2}, {}, {}, Cycles{500});
    }
  });
}

TEST_P(Driver, HandlesMayOutliveTheirMachine) {
  Pending<Message> receive;
  std::optional<Region> region;
  std::optional<Partition> partition;
  make().run({0}, [&](Node& node) {
    receive = node.start_receive();
    region = node.register_memory(8);
    partition = node.allocate(1);
  });
  EXPECT_THROW(receive.wait(), UsageError);
  EXPECT_THROW(region->read(), UsageError);
  EXPECT_THROW(partition->halt(), UsageError);
}

}  // namespace
}  // namespace weft::driver_test

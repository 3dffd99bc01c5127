#include <gmock/gmock.h>

#include <algorithm>

#include "weft/tb/fault.hpp"

namespace weft::fault_text_test {
namespace {

std::string refusal(const std::string& text, const char* spec = "sp2:16") {
  try {
    return "took " + to_string(parse_fault(text, Topology::parse(spec)));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(FaultText, EveryFormIsReadBackAsItIsWritten) {
  for (const char* text :
       {"flip:3:data7", "burst:63:1000", "stuck-0:0:credit_n", "stuck-1:5:control", "dead-link:9",
        "state:7:shadow:queue.banks.g_bank[3].memory_q:231:2", "dead-element:4", "dead-node:15",
        "node-reset:0"}) {
    EXPECT_EQ(refusal(text), std::string{"took "} + text);
  }
  EXPECT_EQ(refusal(" Stuck-1 : 5 : Control"), "took stuck-1:5:control");
}

TEST(FaultText, AMistakeIsNamedWithTheChoices) {
  using testing::HasSubstr;
  EXPECT_THAT(refusal(""), testing::HasSubstr("dead-link:LINK"));
  EXPECT_THAT(refusal("flip:3"), testing::HasSubstr("flip:LINK:WIRE"));
  EXPECT_THAT(refusal("flip:3:data8"), testing::HasSubstr("data7, control"));
  EXPECT_THAT(refusal("flip:x:data0"), testing::HasSubstr("'x' is not a whole number"));
  EXPECT_THAT(refusal("dead-link:64"), testing::HasSubstr("links 0 to 63"));
  EXPECT_THAT(refusal("dead-node:-1"), testing::HasSubstr("nodes 0 to 15"));
  EXPECT_THAT(refusal("burst:1:1001"), testing::HasSubstr("1 to 1000"));
  EXPECT_THAT(refusal("state:0:master:tx.ready_o:0:0"),
              testing::HasSubstr("no register or memory"));
  EXPECT_THAT(refusal("state:0:master:tx.link_data_o:0:64"),
              testing::HasSubstr("1 words of 64 bits"));
  EXPECT_THAT(refusal("state:0:master:tx.link_data_o:0:0", "crossbar:4"),
              testing::HasSubstr("no shadow"));
}

TEST(FaultText, AFormerSignalNameGetsItsPresentOne) {
  const std::pair<std::string, std::string> renamed[] = {
      {"queue.turn_q", "queue.slot_q"},
      {"queue.last_turn_q", "queue.last_slot_q"},
      {"queue.banks.g_bank[5].item_q", "queue.banks.g_bank[5].flit_q"},
      {"router.luck_q", "router.random_q"},
      {"rx.answering_q", "rx.resync_ack_q"}};
  for (const auto& [former, present] : renamed) {
    EXPECT_THAT(refusal("state:0:master:" + former + ":0:0"), testing::HasSubstr("use " + present));
  }
  EXPECT_THAT(refusal("state:0:master:queue.pool.none_q:0:0"),
              testing::HasSubstr("no register or memory"));
}

TEST(ElementState, HasEveryQueueByteAndFifoAndNoWire) {
  const std::vector<StateSignal> state = element_state();
  const auto bits_in = [&](std::string_view start, std::string_view end) {
    int bits = 0;
    for (const StateSignal& signal : state) {
      const bool chosen = signal.name.starts_with(start) && signal.name.ends_with(end);
      bits += chosen ? signal.words * signal.bits : 0;
    }
    return bits;
  };
  EXPECT_GE(bits_in("queue.banks.", "memory_q"), 8 * kQueueBytes);
  EXPECT_EQ(bits_in("rx.fifo.", "memory_q"), kElementPorts * 64 * 9);
  EXPECT_EQ(bits_in("", "timeout_o"), 16);
  EXPECT_EQ(bits_in("tx.", "ready_o"), 0);
}

}  // namespace
}  // namespace weft::fault_text_test

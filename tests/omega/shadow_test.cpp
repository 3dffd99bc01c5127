// Bits flipped inside one copy of a shadowed pair.
#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

constexpr ElementId kPair{0};

class Shadow : public testing::TestWithParam<Copy> {
 protected:
  Shadow() { rig.expect_faults(); }

  NodePins& pins(int node) { return rig.network().pins(NodeId{node}); }
  bool mismatch() { return rig.network().pins(kPair).mismatch; }
  void flip(const std::string& signal, int bit, int word = 0) {
    rig.network().flip(kPair, {GetParam(), signal, word, bit});
  }

  // A broken master can deliver anything, so the nodes are held in reset meanwhile.
  void restart() {
    rig.cancel_queued();
    for (int n = 0; n < 8; ++n) pins(n).reset = true;
    for (int n = 0; n < 8; ++n) {
      rig.reset({n});
      pins(n).reset = true;
    }
    rig.write(kPair, Register::kRestart, 0);
    rig.run(10);
    for (int n = 0; n < 8; ++n) pins(n) = {};
    rig.write_off();
    rig.run(150);
  }

  void expect_in_step() {
    EXPECT_EQ(rig.read(kPair, Register::kControl), 0);
    rig.load(500, random);
    rig.drain();
    rig.check_health();
  }

  bool caught_within(int cycles) {
    for (int cycle = 0; cycle < cycles && !mismatch(); ++cycle) rig.step();
    return mismatch();
  }

  Rig rig{star(), {}, {.injectable = {kPair}}};
  Random random{1};
};
INSTANTIATE_TEST_SUITE_P(Pair, Shadow, testing::Values(Copy::kMaster, Copy::kShadow),
                         [](const auto& copy) { return copy.index == 0 ? "Master" : "Shadow"; });

TEST_P(Shadow, AnyOutputWireIsCaughtTwoCyclesLater) {
  const std::vector<std::pair<std::string, int>> outputs{
      {"tx.link_data_o", 0},   {"tx.link_data_o", 63},    {"tx.link_control_o", 5},
      {"rx.link_credit_o", 7}, {"rx.link_credit_n_o", 0}, {"registers.port.reply_q", 15}};
  for (const auto& [signal, bit] : outputs) {
    SCOPED_TRACE(signal);
    flip(signal, bit);
    if (signal.starts_with("registers")) rig.run(1);  // to shift it to the wire
    rig.run(1);
    EXPECT_FALSE(mismatch());
    rig.run(1);
    EXPECT_TRUE(mismatch());
    rig.run(100);
    EXPECT_EQ(rig.read(kPair, Register::kControl), 2);
    restart();
    expect_in_step();
  }
}

TEST_P(Shadow, AByteDamagedInTheQueueIsCaughtAsItLeaves) {
  rig.send(packet(0, 2, 300));
  rig.run(5);
  rig.send(packet(1, 2, 100));
  rig.run(200);
  flip("queue.banks.g_bank[3].memory_q", 6, /*word=*/4);
  EXPECT_FALSE(caught_within(100));
  EXPECT_TRUE(caught_within(100));

  // The link CRC is made after the damage.
  EXPECT_THAT(failure_of([&] { rig.drain(); }),
              testing::HasSubstr(GetParam() == Copy::kMaster ? "byte 35 changed" : "no failure"));
  restart();
  expect_in_step();
}

TEST_P(Shadow, DamagedControlStateIsCaughtAndRestartMendsIt) {
  const std::vector<std::pair<std::string, int>> victims{
      {"crossbar.refused_q", 2},       {"tx.credits.g_lane[2].credits_q", 5},
      {"tx.generate_crc.low_q", 9},    {"rx.fifo.g_lane[4].read_q", 1},
      {"crossbar.output_joined_o", 6}, {"queue.slot_q", 1},
      {"queue.free_list.used_o", 8},   {"queue.lists.filled_q", 20},
      {"registers.disabled_o", 3}};
  for (const auto& [signal, bit] : victims) {
    SCOPED_TRACE(signal);
    for (int n = 0; n < 8; ++n) rig.set_sink_stalls({n}, 0.3);
    rig.load(1000, random);
    rig.run(300);
    flip(signal, bit);
    EXPECT_TRUE(caught_within(1000));
    restart();
    expect_in_step();
  }
}

// Reset leaves these alone, so a restarted pair must not depend on them.
TEST_P(Shadow, StateThatSurvivesARestartDoesNotMatter) {
  const std::vector<std::pair<std::string, int>> survivors{{"crossbar.source_q", 24},
                                                           {"crossbar.target_o", 24},
                                                           {"queue.write_lists_q", 36},
                                                           {"queue.given_chunk_q", 8},
                                                           {"queue.banks.ended_q", 7},
                                                           {"queue.banks.ended_early_q", 1},
                                                           {"queue.banks.write_chunks_q", 56},
                                                           {"queue.banks.read_chunks_q", 56},
                                                           {"queue.lists.remove_lists_q", 18},
                                                           {"queue.lists.emptied_q", 2},
                                                           {"queue.lists.append_offset_q", 8},
                                                           {"queue.lists.list_cursor_q", 11},
                                                           {"queue.scheduler.needed_q", 2},
                                                           {"queue.scheduler.offset_o", 8},
                                                           {"queue.scheduler.next_mask_q", 8},
                                                           {"queue.scheduler.was_filled_q", 8},
                                                           {"tx.bad_q", 8},
                                                           {"counters.count_o", 16}};
  for (int round = 0; round < 8; ++round) {
    for (const auto& [signal, bits] : survivors) {
      for (int bit = 0; bit < bits; ++bit) {
        if (random.chance(0.5)) flip(signal, bit);
      }
    }
    restart();
    expect_in_step();
  }
}

}  // namespace
}  // namespace weft::hardware_test

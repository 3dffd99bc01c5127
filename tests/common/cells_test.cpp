#include <CellsModel.h>
#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <vector>

#include "weft/tb/random.hpp"

namespace weft {
namespace {

class Cells : public testing::Test {
 protected:
  Cells() {
    cells.priority_mask_i = cells.period_i = cells.waiting_i = cells.push_valid_i = 0;
    reset();
  }

  void reset() {
    cells.rst_i = 1;
    clock();
    cells.rst_i = 0;
  }

  void clock() {
    for (const int level : {0, 1}) {
      cells.clk_i = level;
      cells.eval();
    }
  }

  VerilatedContext context;
  CellsModel cells{&context};
  Random random{1};
};

TEST_F(Cells, AFifoThatIsAlwaysReadyIsOneRegister) {
  for (int cycle = 0; cycle < 200; ++cycle) {
    cells.push_valid_i = random.chance(0.5);
    cells.push_data_i = random.next();
    clock();
    ASSERT_EQ(cells.bare_valid_o, cells.push_valid_i);
    ASSERT_TRUE(!cells.bare_valid_o || cells.bare_data_o == cells.push_data_i);
  }
}

class RoundRobin : public Cells {
 protected:
  static constexpr std::array kCounts{2, 3, 5, 8, 62};

  // The position granted. The arbiter moves on only if the grant is `used`.
  int pick(std::size_t arbiter, std::uint64_t requests, bool used = true) {
    cells.request_i = requests;
    cells.eval();
    const int index = cells.index_o[arbiter];
    EXPECT_EQ(cells.grant_o[arbiter], requests == 0 ? 0 : std::uint64_t{1} << index);
    if (used) cells.priority_mask_i = cells.priority_mask_o[arbiter];
    return index;
  }

  static std::uint64_t all(int count) { return (std::uint64_t{1} << count) - 1; }
};

TEST_F(RoundRobin, GrantsTheFirstRequestAfterTheLastServed) {
  for (std::size_t arbiter = 0; arbiter < kCounts.size(); ++arbiter) {
    const int count = kCounts[arbiter];
    cells.priority_mask_i = 0;
    int expected = count - 1;
    for (int round = 0; round < 2000; ++round) {
      std::uint64_t requests = all(count);
      for (int thinning = random.below(6); thinning >= 0; --thinning) requests &= random.next();
      const int granted = pick(arbiter, requests, requests != 0);
      if (requests == 0) continue;
      do {
        expected = (expected + 1) % count;
      } while ((requests >> expected & 1U) == 0);
      ASSERT_EQ(granted, expected) << "of " << count;
    }
  }
}

TEST_F(RoundRobin, GivesEqualShares) {
  for (std::size_t arbiter = 0; arbiter < kCounts.size(); ++arbiter) {
    const int rivals = kCounts[arbiter] - 1;
    std::vector<int> grants(rivals);
    for (int round = 0; round < 10 * rivals; ++round) ++grants.at(pick(arbiter, all(rivals)));
    EXPECT_EQ(grants, std::vector<int>(rivals, 10));
  }
}

TEST_F(RoundRobin, AlternatesTheFirstAndLastWhileTheOutputStalls) {
  for (std::size_t arbiter = 0; arbiter < kCounts.size(); ++arbiter) {
    const int last = kCounts[arbiter] - 1;
    cells.priority_mask_i = 0;
    int served = 0;
    for (int round = 0; round < 100; ++round) {
      const bool used = random.chance(0.3);
      ASSERT_EQ(pick(arbiter, std::uint64_t{1} << last | 1U, used), served % 2 * last);
      served += used ? 1 : 0;
    }
  }
}

using Fifo = Cells;

TEST_F(Fifo, HoldsExactlyItsDepthInOrderAtEverySize) {
  std::array<std::deque<std::uint16_t>, 9> contents;
  std::array<bool, 9> was_full{};
  // Fills, drifts, empties, streams and idles.
  const std::vector<std::array<double, 2>> phases{{1, 0},     {0.6, 0.5}, {0.1, 0.9}, {1, 1},
                                                  {0.5, 0.5}, {0.9, 0.2}, {1, 1},     {0, 1}};
  for (const auto& [pushes, pops] : phases) {
    for (int cycle = 0; cycle < 1600; ++cycle) {
      cells.push_valid_i = random.chance(pushes);
      cells.push_data_i = static_cast<std::uint16_t>(random.next());
      cells.pop_ready_i = random.chance(pops);
      for (std::size_t n = 0; n < contents.size(); ++n) {
        std::deque<std::uint16_t>& words = contents[n];
        const bool full = words.size() == std::size_t{4} << n;
        was_full[n] |= full;
        ASSERT_EQ(cells.push_ready_o >> n & 1U, !full) << "DEPTH_BITS " << n + 2;
        ASSERT_EQ(cells.pop_valid_o >> n & 1U, !words.empty()) << "DEPTH_BITS " << n + 2;
        if (!words.empty()) {
          ASSERT_EQ(cells.pop_data_o[n], words.front()) << "DEPTH_BITS " << n + 2;
          if (cells.pop_ready_i) words.pop_front();
        }
        if (cells.push_valid_i && !full) words.push_back(cells.push_data_i);
      }
      clock();
    }
  }
  for (const bool full : was_full) EXPECT_TRUE(full);
}

TEST_F(Fifo, WithAFastOutputKeepsOrderAndCapacityUnderStalls) {
  std::deque<std::uint16_t> words;
  std::size_t most = 0;
  int headless = 0;
  for (int cycle = 0; cycle < 20'000; ++cycle) {
    const int phase = cycle / 200;
    cells.push_valid_i = random.chance(phase % 5 * 0.25);
    cells.push_data_i = static_cast<std::uint16_t>(random.next());
    cells.pop_ready_i = random.chance(phase / 5 % 5 * 0.25);
    ASSERT_EQ(cells.fast_empty_o, words.empty()) << cycle;
    ASSERT_TRUE(cells.fast_ready_o || words.size() >= 16) << cycle;
    headless = cells.fast_valid_o || words.empty() ? 0 : headless + 1;
    ASSERT_LE(headless, 1) << cycle;
    if (cells.fast_valid_o) {
      ASSERT_EQ(cells.fast_data_o, words.at(0)) << cycle;
      if (cells.pop_ready_i) words.pop_front();
    }
    if (cells.push_valid_i && cells.fast_ready_o) words.push_back(cells.push_data_i);
    most = std::max(most, words.size());
    clock();
  }
  EXPECT_EQ(most, 16 + 1);
}

using Mux = Cells;

TEST_F(Mux, SelectsEveryLaneAndZeroPastTheLast) {
  for (int round = 0; round < 20; ++round) {
    for (int lane = 0; lane < 63; ++lane) cells.lanes_i[lane] = random.below(256);
    for (int select = 0; select < 64; ++select) {
      cells.select_i = select;
      cells.eval();
      for (const int count : {62, 63}) {
        ASSERT_EQ(cells.lane_o[count - 62], select < count ? cells.lanes_i[select] : 0)
            << select << " of " << count;
      }
    }
  }
}

class StallTimer : public Cells {
 protected:
  // A neighbour's wait first sets the timer's phase.
  bool expires(int wait, int neighbours_wait) {
    bool expired = false;
    for (int cycle = -neighbours_wait; cycle < wait + 4; ++cycle) {
      cells.waiting_i = cycle < 0 ? 2 : cycle < wait ? 1 : 0;
      clock();
      expired |= (cells.expired_o & 1U) != 0;
    }
    return expired;
  }
};

TEST_F(StallTimer, SparesLessThanAPeriodAndCatchesMoreThanTwo) {
  for (const int period : {1, 2, 7, 20}) {
    cells.period_i = period;
    reset();
    for (int phase = 0; phase < 3 * period; ++phase) {
      EXPECT_FALSE(expires(period - 1, phase)) << period << " at " << phase;
      EXPECT_TRUE(expires(2 * period + 1, phase)) << period << " at " << phase;
    }
  }
}

TEST_F(StallTimer, NeverExpiresWithAPeriodOfZero) { EXPECT_FALSE(expires(140'000, 0)); }

using Queue = Cells;

TEST_F(Queue, KeepsOrderHoldsItsDepthAndShowsAWordAfterTwoCycles) {
  struct Pushed {
    std::uint16_t word;
    int cycle;
  };
  std::deque<Pushed> expected;
  std::size_t fullest = 0;
  for (int cycle = 0; cycle < 4000; ++cycle) {
    const bool filling = cycle / 200 % 2 == 0;
    cells.push_valid_i = random.below(4) < (filling ? 3 : 1);
    cells.pop_ready_i = random.below(4) < (filling ? 1 : 3);
    cells.push_data_i = static_cast<std::uint16_t>(random.next());

    ASSERT_EQ(cells.queue_level_o, expected.size());
    ASSERT_EQ(cells.queue_ready_o, expected.size() < 16);
    ASSERT_EQ(cells.queue_valid_o, !expected.empty() && expected.front().cycle + 2 <= cycle);
    if (cells.queue_valid_o) {
      ASSERT_EQ(cells.queue_data_o, expected.front().word);
      if (cells.pop_ready_i) expected.pop_front();
    }
    if (cells.push_valid_i && cells.queue_ready_o) expected.push_back({cells.push_data_i, cycle});
    fullest = std::max(fullest, expected.size());
    clock();
  }
  EXPECT_EQ(fullest, 16U);
}

using Crc32 = Cells;

TEST_F(Crc32, GivesTheStandardCheckValue) {
  cells.push_valid_i = 1;
  for (std::uint8_t digit = '1'; digit <= '9'; ++digit) {
    cells.push_data_i = digit;
    clock();
  }
  EXPECT_EQ(~cells.crc_o, 0xcbf43926U);
}

}  // namespace
}  // namespace weft

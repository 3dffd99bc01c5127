// The AXI checker can fail, and the memory model keeps its stated timing.
#include <gmock/gmock.h>

#include "axi/axi_checker.hpp"
#include "axi/axi_slave.hpp"

namespace weft::axi_test {
namespace {

using Trace = std::vector<AxiWires>;

AxiWires ar(std::uint32_t address, std::uint8_t length = 0) {
  return {.ar = {true, true, {address, length}}};
}
AxiWires aw(std::uint32_t address, std::uint8_t length = 0) {
  return {.aw = {true, true, {address, length}}};
}
AxiWires r(bool last, std::uint32_t data = 0) {
  return {.r = {true, true, {.data = data, .last = last}}};
}
AxiWires w(bool last, std::uint32_t data = 0) {
  return {.w = {true, true, {.data = data, .last = last}}};
}
AxiWires b(AxiResponse response = AxiResponse::kOkay) { return {.b = {true, true, response}}; }

AxiWires stalled(AxiWires wires) {
  wires.aw.ready = wires.w.ready = wires.b.ready = wires.ar.ready = wires.r.ready = false;
  return wires;
}

std::string first_broken(const Trace& trace, AxiPromises promises = {}) {
  AxiChecker checker{promises};
  for (const AxiWires& wires : trace) {
    if (const char* rule = checker.check(wires, false)) return rule;
  }
  return "";
}

TEST(AxiChecker, PassesWhatAxiAllows) {
  EXPECT_EQ(first_broken({stalled(ar(0xff8, 1)),
                          ar(0xff8, 1),
                          ar(0),
                          {},
                          stalled(r(false)),
                          r(false),
                          r(true),
                          r(true)}),
            "");
  EXPECT_EQ(first_broken({w(false), w(true), w(true), aw(0, 1), b(), aw(8), stalled(b()), b()}),
            "");
}

TEST(AxiChecker, NamesEachBrokenRule) {
  AxiWires wrapping = ar(0);
  wrapping.ar.payload.burst = 2;
  AxiWires hasty = w(true);
  hasty.b.valid = true;
  const std::vector<std::pair<Trace, std::string>> cases{
      {{stalled(aw(0)), aw(4)}, "AW changed"},
      {{stalled(aw(0)), {}}, "AW changed"},
      {{stalled(w(true, 1)), w(true, 2)}, "W changed"},
      {{stalled(ar(0, 1)), ar(0, 2)}, "AR changed"},
      {{ar(0), stalled(r(true, 1)), r(true, 2)}, "R changed"},
      {{aw(0), w(true), stalled(b()), {}}, "B changed"},
      {{aw(0, 1), w(true)}, "WLAST"},
      {{w(false), aw(0)}, "WLAST"},
      {{ar(0, 1), r(true)}, "RLAST"},
      {{ar(0), r(false)}, "RLAST"},
      {{ar(0xffc, 1)}, "a burst crosses"},
      {{aw(0x1c04, 255)}, "a burst crosses"},
      {{wrapping}, "a burst is not an INCR"},
      {{r(true)}, "R came before"},
      {{ar(0), r(true), r(true)}, "R came before"},
      {{aw(0), hasty}, "B came before"},
      {{w(true), b()}, "B came before"},
      {{aw(0), w(true), b(), b()}, "B came before"},
      {{aw(0), w(true), b(AxiResponse::kExclusiveOkay)}, "B is EXOKAY"}};
  for (const auto& [trace, rule] : cases)
    EXPECT_THAT(first_broken(trace), testing::StartsWith(rule));
}

TEST(AxiChecker, HoldsAPortToItsOwnPromises) {
  const AxiPromises strict{1024, true};
  EXPECT_EQ(first_broken({ar(0x3fc, 1)}, strict), "a burst crosses a boundary");
  EXPECT_EQ(first_broken({ar(0), ar(4)}, strict), "two reads are open");
  EXPECT_EQ(first_broken({aw(0), w(true), aw(4)}, strict), "two writes are open");
}

TEST(AxiChecker, AResetSilencesThePortAndForgetsItsBursts) {
  AxiChecker checker;
  EXPECT_STREQ(checker.check(ar(0), false), nullptr);
  EXPECT_STREQ(checker.check(stalled(aw(0)), true), nullptr);
  EXPECT_STREQ(checker.check(stalled(aw(0)), true), "VALID is high in reset");
  EXPECT_STREQ(checker.check({}, false), nullptr);
  EXPECT_STREQ(checker.check(r(true), false), "R came before its address");
}

// Offers a three-beat read and a three-beat write from cycle 0, and notes when things happen.
struct Timeline final : MemoryPort {
  explicit Timeline(const BusTiming& timing) {
    std::mt19937_64 seeds{timing.seed};
    AxiSlave slave{*this, timing, {timing.stall_chance, seeds}};
    AxiChecker checker;
    AxiWires wires{.aw = aw(0, 2).aw, .w = w(false).w, .ar = ar(0, 2).ar};
    for (int sent = 0; now < 1000; ++now) {
      EXPECT_STREQ(checker.check(wires, false), nullptr);
      if (wires.r.fires()) beats.push_back(now);
      if (wires.b.fires()) response = now;
      slave.sample(wires, {now});
      wires.ar.valid &= !wires.ar.ready;
      wires.aw.valid &= !wires.aw.ready;
      sent += wires.w.fires() ? 1 : 0;
      wires.w.valid = sent < 3;
      wires.w.payload.last = sent == 2;
      slave.drive(wires, {now});
    }
    EXPECT_TRUE(slave.resting());
    last_write = slave.last_write().value().value;
  }

  Reply read(std::uint32_t /*address*/, std::span<std::byte> /*bytes*/) override { return {}; }
  Reply write(std::uint32_t /*address*/, std::span<std::byte> /*bytes*/) override {
    stores.push_back(now);
    return {};
  }

  int now = 0;
  std::vector<int> beats;
  std::vector<int> stores;
  int response = 0;
  std::int64_t last_write = 0;
};

TEST(AxiSlave, KeepsTheDefaultTiming) {
  const Timeline seen{{}};
  EXPECT_EQ(seen.beats, (std::vector{2, 3, 4}));
  EXPECT_EQ(seen.stores, (std::vector{0, 1, 2}));
  EXPECT_EQ(seen.response, 3);
  EXPECT_EQ(seen.last_write, 3);
}

TEST(AxiSlave, LateWritesLandWithTheirResponse) {
  const Timeline seen{{.read_latency = {7}, .write_latency = {20}, .late_writes = true}};
  EXPECT_EQ(seen.beats, (std::vector{7, 8, 9}));
  EXPECT_EQ(seen.stores, (std::vector{21, 21, 21}));
  EXPECT_EQ(seen.response, 22);
  EXPECT_EQ(seen.last_write, 22);
}

TEST(AxiSlave, StallsFollowTheirSeed) {
  const auto seen = [](std::uint64_t seed) {
    const Timeline timeline{{.stall_chance = 0.8, .seed = seed}};
    return std::tuple{timeline.beats, timeline.stores, timeline.response};
  };
  EXPECT_EQ(seen(1), seen(1));
  EXPECT_NE(seen(1), seen(2));
}

}  // namespace
}  // namespace weft::axi_test

// The traffic designs' registers, runs and self-test, with the test in the place of 16 nodes.
#include <ControlModel.h>

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "common/clocked.hpp"

namespace weft {
namespace {

class Control : public Clocked<ControlModel> {
 protected:
  // docs/board_registers.md
  enum Register {
    kLength = 0x20,
    kRate = 0x24,
    kCycles = 0x28,
    kMode = 0x2c,
    kDestination = 0x30,
    kRun = 0x34,
    kStatus = 0x40,
    kArrived = 0x44,
    kInTime = 0x48,
    kFar = 0x4c,
    kLatency = 0x50,
    kNetworkLatency = 0x58
  };
  static constexpr unsigned kHotspot = 1, kListed = 2, kSingle = 0x10, kFlip = 0x20;
  static constexpr unsigned kAlways = 1U << 20U;
  static constexpr int kQuietCycles = 4096;
  static constexpr int kWaitAtSource = 3, kFlight = 20;

  // The nodes report a packet's first byte, and its end, this long after it is created.
  static constexpr int kReportDelay = 3;

  Control() {
    dut.write_i = dut.address_i = dut.data_i = dut.sent_i = dut.arrived_i = dut.far_i = 0;
    dut.waiting_i = dut.full_i = dut.marked_i = dut.wrong_i = dut.link_error_i = dut.mismatch_i = 0;
    dut.all_assigned_i = 1;
    dut.power_up_i = 1;
    pulse(dut.restart_i, 8);
    dut.power_up_i = 0;
  }

  // A sound fabric: a packet with a flipped bit arrives marked, and any other whole.
  void step() {
    created.push_front(dut.create_o ? (dut.flip_o ? 2 : 1) : 0);
    created.pop_back();
    const int arriving = created[kReportDelay + kWaitAtSource + kFlight];
    dut.sent_i = created[kReportDelay + kWaitAtSource] != 0;
    dut.arrived_i = arriving == 1;
    dut.marked_i = arriving == 2;
    if (dut.create_o) sources.push_back(dut.source_o);
    if (dut.arrived_i) last_arrival = now;
    each_cycle();
    tick();
    ++now;
  }
  void run(int cycles) {
    while (cycles-- > 0) step();
  }
  void run_until(const std::function<bool()>& done) {
    for (int cycle = 0; cycle < 50'000 && !done(); ++cycle) step();
    ASSERT_TRUE(done());
  }
  void await_verdict() {
    run_until([&] { return dut.passed_o || dut.failed_o; });
  }
  void await_end() {
    run_until([&] { return !dut.busy_o; });
  }

  void write(int address, std::uint32_t value) {
    dut.address_i = address;
    dut.data_i = value;
    dut.write_i = 1;
    step();
    dut.write_i = 0;
  }
  std::uint32_t read(int address) {
    dut.address_i = address;
    dut.eval();
    return dut.data_o;
  }
  void restart() {
    dut.restart_i = 1;
    step();
    dut.restart_i = 0;
    sources.clear();
  }
  // Gives the source of each packet.
  std::vector<int> perform(std::uint32_t seed = 1) {
    sources.clear();
    write(kRun, seed);
    await_end();
    return sources;
  }

  std::function<void()> each_cycle = [] {};
  std::deque<int> created = std::deque<int>(32);  // in each of the last cycles: 1, or 2 if flipped
  std::vector<int> sources;
  int now = 0;
  int last_arrival = 0;
};

using SelfTest = Control;

TEST_F(SelfTest, SendsTrafficThenOneFlippedPacketThenResetsTheFabric) {
  run(1);
  std::string story;
  int resetting = 0;
  int flipped = 0;
  each_cycle = [&] {
    const char event = dut.rst_o ? 'r' : !dut.create_o ? ' ' : dut.flip_o ? 'f' : 't';
    if (event != ' ' && !story.ends_with(event)) story += event;
    resetting += dut.rst_o;
    flipped += event == 'f';
    EXPECT_EQ(dut.length_o, 61);
    EXPECT_TRUE(dut.busy_o);
  };
  run(kQuietCycles);
  EXPECT_EQ(story, "");  // the fabric starts meanwhile
  await_verdict();
  EXPECT_EQ(story, "tfr");
  EXPECT_EQ(flipped, 1);
  EXPECT_EQ(resetting, 16);
  EXPECT_NEAR(sources.size(), 16 * 4096 * 0.25 / 64, 40);
  EXPECT_TRUE(dut.passed_o && !dut.failed_o && !dut.busy_o && !dut.trouble_o && !dut.flip_o);
}

TEST_F(SelfTest, FailsForEachFaultInThePartThatLooksForIt) {
  struct Fault {
    const char* name;
    std::function<void()> in_traffic;
    std::function<void()> in_flip_test;
  };
  const auto nothing = [] {};
  const auto raise = [](std::uint8_t& pin) { return [&pin] { pin = 1; }; };
  bool lost_one = false;
  const std::vector<Fault> faults{
      {"silence", [&] { dut.sent_i = dut.arrived_i = 0; }, [&] { dut.arrived_i = dut.marked_i; }},
      {"a loss", [&] { dut.arrived_i = dut.arrived_i && std::exchange(lost_one, true); }, nothing},
      {"a stuck source", raise(dut.waiting_i), nothing},
      {"a mark", raise(dut.marked_i), nothing},
      {"no mark", nothing, [&] { dut.marked_i = 0; }},
      {"a wrong packet", raise(dut.wrong_i), nothing},
      {"a late wrong packet", nothing, raise(dut.wrong_i)},
      {"a link error", raise(dut.link_error_i), nothing},
      {"a late link error", nothing, raise(dut.link_error_i)},
      {"a mismatch", raise(dut.mismatch_i), nothing},
      {"a late mismatch", nothing, raise(dut.mismatch_i)}};
  for (const Fault& fault : faults) {
    restart();
    bool flipped = false;
    each_cycle = [&] {
      dut.waiting_i = dut.wrong_i = dut.link_error_i = dut.mismatch_i = 0;
      flipped = flipped || (dut.flip_o && dut.create_o);
      if (!flipped && !dut.flip_o && !sources.empty()) fault.in_traffic();
      if (flipped && dut.flip_o) fault.in_flip_test();
    };
    await_verdict();
    EXPECT_TRUE(dut.failed_o && !dut.passed_o) << fault.name;
  }
  each_cycle = nothing;
  restart();
  await_verdict();
  EXPECT_TRUE(dut.passed_o);
}

TEST_F(SelfTest, IsNotFailedByWhatComesBeforeOrAfterItOrPassesAway) {
  each_cycle = [&] {
    const bool over = !dut.flip_o && !sources.empty() && now > 4 * kQuietCycles;
    dut.mismatch_i = now < kQuietCycles + 2 || (now > 5000 && now < 5010) || over;
    dut.marked_i |= now < kQuietCycles;
  };
  await_verdict();
  EXPECT_TRUE(dut.passed_o);
  perform();
  EXPECT_TRUE(dut.passed_o);
}

TEST_F(SelfTest, ReportsNothingFromBeforePowerUp) {
  run_until([&] { return read(kArrived) > 10; });
  dut.full_i = dut.marked_i = dut.wrong_i = dut.link_error_i = dut.far_i = 1;
  tick();
  dut.power_up_i = 1;
  pulse(dut.restart_i, 8);
  for (int address = kArrived; address < kNetworkLatency + 8; address += 4) {
    EXPECT_EQ(read(address), 0) << address;
  }
  EXPECT_EQ(read(kStatus), 1) << "only busy";
  EXPECT_FALSE(dut.trouble_o);
}

TEST_F(SelfTest, RestoresEverySettingAndIgnoresARun) {
  await_verdict();
  for (const int setting : {kLength, kRate, kCycles, kMode}) write(setting, 0xfff2);
  restart();
  write(kRun, 5);
  run(kQuietCycles - 2);
  EXPECT_TRUE(sources.empty());
  await_verdict();
  EXPECT_TRUE(dut.passed_o && dut.forget_used_o);
  EXPECT_EQ(dut.length_o, 61);
  EXPECT_EQ(sources.back(), 0);
  write(kRate, kAlways);
  EXPECT_EQ(perform().size(), 4096);
}

class TrafficRun : public Control {
 protected:
  TrafficRun() {
    await_verdict();
    write(kRate, kAlways);
    write(kCycles, 100);
  }
};

TEST_F(TrafficRun, CreatesForItsCyclesAndEnds4096CyclesAfterTheLastArrival) {
  for (const int cycles : {1, 2, 100, 5000}) {
    write(kCycles, cycles);
    EXPECT_EQ(perform().size(), cycles);
    EXPECT_EQ(now - last_arrival, kQuietCycles + 2);  // one to count the arrival, and one to stop
  }
  write(kRate, 0);
  const int start = now;
  EXPECT_TRUE(perform().empty());
  EXPECT_EQ(now - start, 4 + 5000 + kQuietCycles + 1);  // the first four write, clear and aim
  EXPECT_FALSE(dut.rst_o || dut.trouble_o);
}

TEST_F(TrafficRun, CountsItsOwnPacketsAndSumsTheirLatencies) {
  each_cycle = [&] { dut.far_i = dut.arrived_i && now % 4 == 0; };
  for (const unsigned packets : {100, 60}) {
    write(kCycles, packets);
    perform();
    EXPECT_EQ(read(kStatus), 0);
    EXPECT_EQ(read(kArrived), packets);
    EXPECT_EQ(read(kInTime), packets - (1 + kReportDelay + kWaitAtSource + kFlight));
    EXPECT_EQ(read(kFar), packets / 4);
    EXPECT_EQ(read(kLatency), packets * (kWaitAtSource + kFlight));
    EXPECT_EQ(read(kNetworkLatency), packets * kFlight);
    for (const int zero : {kLatency + 4, kNetworkLatency + 4, 0x60, 0x7c, +kLength})
      EXPECT_EQ(read(zero), 0);
  }
  each_cycle = [&] { dut.arrived_i = 0; };
  perform();
  EXPECT_EQ(read(kStatus), 60 << 16);
}

TEST_F(TrafficRun, EachFaultHasItsStatusBitUntilTheNextRunAndLightsTheLedForLonger) {
  const std::map<int, std::uint8_t*> pins{{1, &dut.full_i},       {2, &dut.waiting_i},
                                          {3, &dut.marked_i},     {4, &dut.wrong_i},
                                          {5, &dut.link_error_i}, {6, &dut.mismatch_i}};
  for (const auto& [bit, pin] : pins) {
    SCOPED_TRACE(bit);
    perform();
    const bool live = pin == &dut.waiting_i || pin == &dut.mismatch_i;
    pulse(*pin);
    tick(3);
    EXPECT_EQ(read(kStatus), live ? 0 : 1U << bit);
    *pin = 1;
    EXPECT_EQ(read(kStatus), 1U << bit);
    *pin = 0;
    write(kRun, 1);
    run(2);
    EXPECT_EQ(read(kStatus), 1);
    EXPECT_EQ(dut.trouble_o, bit >= 3);
    restart();
    await_verdict();
  }
}

TEST_F(TrafficRun, ASingleOneIsOnePacketAtItsSource) {
  write(kRate, 0);
  for (const unsigned source : {5, 10}) {
    write(kMode, source << 8U | kSingle | (source == 5 ? kFlip : 0));
    EXPECT_EQ(perform(), std::vector<int>(1, source));
    EXPECT_EQ(dut.flip_o, source == 5);
  }
}

TEST_F(TrafficRun, ItsSeedAloneDecidesItsSources) {
  const std::vector<int> first = perform(7);
  EXPECT_NE(perform(8), first);
  write(kLength, 9);
  EXPECT_EQ(perform(7), first);
}

TEST_F(TrafficRun, WaitsUntilEveryNodeHasADestinationAndIsNotStartedAgain) {
  dut.all_assigned_i = 0;
  sources.clear();
  write(kRun, 1);
  run(2 * kQuietCycles);
  EXPECT_TRUE(sources.empty());
  dut.all_assigned_i = 1;
  run(50);
  write(kRun, 1);
  await_end();
  EXPECT_EQ(sources.size(), 100);
}

TEST_F(TrafficRun, DrawnDestinationsAreForgottenAtEachStartAndAHotspotGetsATenthMore) {
  int forgotten = 0;
  int offers = 0;
  int zeros = 0;
  each_cycle = [&] {
    forgotten += dut.forget_all_o;
    offers += dut.offer_o;
    zeros += dut.destination_o == 0;
  };
  for (const unsigned pattern : {kHotspot, 0U}) {
    forgotten = offers = zeros = 0;
    const int start = now;
    write(kMode, pattern);
    perform();
    EXPECT_TRUE(dut.forget_used_o);
    EXPECT_EQ(forgotten, 2);
    EXPECT_EQ(offers, now - start);
    EXPECT_NEAR(1.0 * zeros / offers, pattern == kHotspot ? 0.1 + 0.9 / 16 : 1.0 / 16, 0.02);
  }
}

TEST_F(TrafficRun, ListedDestinationsAreOfferedAsWrittenAndOnlyTheRestAreDrawn) {
  write(kMode, kListed);
  EXPECT_TRUE(dut.forget_all_o);
  run(1);
  std::vector<int> offered;
  each_cycle = [&] {
    if (dut.offer_o) offered.push_back(dut.destination_o);
    EXPECT_FALSE(dut.forget_all_o || dut.forget_used_o);
  };
  for (const int node : {9, 0, 15}) write(kDestination, node);
  write(kLength, 7);
  run(3);
  EXPECT_EQ(std::exchange(offered, {}), (std::vector{9, 0, 15}));
  dut.all_assigned_i = 0;
  write(kRun, 0);
  run(100);
  EXPECT_GT(std::set(offered.begin(), offered.end()).size(), 10);
}

TEST_F(TrafficRun, OnlyAWriteToASettingsOwnAddressChangesIt) {
  for (int bit = 0; bit < 11; ++bit) {
    write(kLength, 1U << bit);
    EXPECT_EQ(dut.length_o, (1U << bit) % 1024);
  }
  for (int address = 0; address < 0x80; address += 4) {
    if (address < kLength || address > kRun) write(address, ~0U);
    read(address);
    run(1);
  }
  EXPECT_FALSE(dut.busy_o || dut.flip_o);
  EXPECT_EQ(dut.length_o, 0);
  EXPECT_EQ(perform().size(), 100);
}

}  // namespace
}  // namespace weft

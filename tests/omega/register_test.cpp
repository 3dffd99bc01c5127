// The service registers, as docs/element.md lists them.
#include <map>

#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

using Values = std::map<int, int>;

class Registers : public testing::Test {
 protected:
  int read(Register address) { return rig.read({0}, address); }
  int write(Register address, int value) { return rig.write({0}, address, value); }
  int count(Register first, int port) { return read(of_port(first, {port})); }

  // Every register that is not zero.
  Values dump() {
    Values values;
    for (int address = 0; address < 64; ++address) {
      if (const int value = read(static_cast<Register>(address))) values[address] = value;
    }
    return values;
  }

  void damage_a_packet_from(int source) {
    rig.expect_faults();
    rig.send(packet(source, 0, 40));
    rig.run(10);
    rig.flip_for_a_cycle(rig.link_from(NodeId{source}), wire(0));
    rig.settle();
  }

  void damage_an_idle_from(int source) {
    rig.flip_for_a_cycle(rig.link_from(NodeId{source}), wire(0));
    rig.settle();
  }

  Rig rig{star(6)};
};

TEST_F(Registers, RestartRestoresEveryResetValue) {
  damage_a_packet_from(2);
  write(Register::kQueueLimit, 3);
  write(Register::kOutputs, 0xff);
  write(Register::kControl, 1);
  for (int port = 0; port < 8; ++port) write(of_port(Register::kForbiddenTurns, {port}), 0xff);
  write(Register::kRestart, 0);
  rig.settle();

  EXPECT_EQ(dump(), (Values{{0x00, 0xe101}, {0x03, 256}, {0x05, 0xffff}, {0x07, 0x3f3f}}));
  for (int n = 0; n < 36; ++n) rig.transfer(packet(n / 6, n % 6, 8));
}

TEST_F(Registers, AWriteReturnsTheValueBeforeIt) {
  write(Register::kTimeout, 0xa5c3);
  EXPECT_EQ(write(Register::kTimeout, 0x5a3c), 0xa5c3);
  EXPECT_EQ(read(Register::kTimeout), 0x5a3c);
  EXPECT_EQ(read(Register::kTimeout), 0x5a3c);
}

TEST_F(Registers, OnlyTheWritableBitsChange) {
  rig.transfer(packet(1, 2, 8));
  Values expected = dump();
  for (int address = 0; address < 1024; ++address) {
    if (address != 0x02) write(static_cast<Register>(address), address < 64 ? 0xffff : 0x1234);
  }
  expected[0x01] = 0x0001;
  expected[0x05] = 0xffff;
  expected[0x06] = 0x00ff;
  EXPECT_EQ(dump(), expected);
}

TEST_F(Registers, UnusedAddressesReadZero) {
  rig.transfer(packet(0, 1, 8));
  for (int address = 64; address < 1024; address += 32) {
    EXPECT_EQ(read(static_cast<Register>(address)), 0) << address;
  }
}

TEST_F(Registers, TheQueueLimitStopsAt256) {
  for (const auto& [written, kept] :
       Values{{0, 0}, {255, 255}, {256, 256}, {257, 256}, {511, 256}}) {
    write(Register::kQueueLimit, written);
    EXPECT_EQ(read(Register::kQueueLimit), kept);
  }
}

TEST_F(Registers, ErrorFlagsStayUntilAOneClearsThem) {
  damage_a_packet_from(1);
  damage_an_idle_from(4);
  EXPECT_EQ(write(Register::kInputErrors, 0), 0x1002);
  EXPECT_EQ(write(Register::kInputErrors, 0x0002), 0x1002);
  EXPECT_EQ(write(Register::kInputErrors, 0x1000), 0x1000);
  EXPECT_EQ(read(Register::kInputErrors), 0);

  rig.reset(NodeId{2});
  rig.reset(NodeId{5});
  rig.settle();
  EXPECT_EQ(write(Register::kOutputErrors, 0x0004), 0x0024);
  EXPECT_EQ(read(Register::kOutputErrors), 0x0020);

  write(Register::kTimeout, 10);
  rig.send(packet(3, 0, 40));
  rig.run(10);
  rig.set_source_stalls({3}, 1);
  rig.run(100);
  EXPECT_EQ(write(Register::kTimedOut, 0x0008), 0x0008);
  EXPECT_EQ(read(Register::kTimedOut), 0);
}

TEST_F(Registers, EachInputCountsItsOwnPacketsAndErrors) {
  for (int port = 0; port < 6; ++port) {
    for (int n = 0; n < 50 + port; ++n) rig.send(packet(port, (port + 1) % 6, 8));
    for (int n = 0; n < 10 + port; ++n) rig.send(packet(port, 0, 8), {0});
  }
  // Reads share the counters' memory with the counting.
  while (rig.queued({5}) > 0) EXPECT_EQ(count(Register::kRoutedCount, 7), 0);
  rig.settle();
  for (int port = 0; port < 6; ++port) {
    for (int n = 0; n < port; ++n) damage_an_idle_from(port);
  }
  for (int port = 0; port < 6; ++port) {
    EXPECT_EQ(count(Register::kRoutedCount, port), 50 + port);
    EXPECT_EQ(count(Register::kRefusedCount, port), 10 + port);
    EXPECT_EQ(count(Register::kLinkErrorCount, port), port);
  }
}

TEST_F(Registers, ErrorsOnEveryInputAtOnceAreAllCounted) {
  for (int n = 0; n < 6; ++n) rig.network().break_link(rig.link_from(NodeId{n}), {wire(0)});
  rig.run(20);
  for (int n = 0; n < 6; ++n) EXPECT_EQ(count(Register::kLinkErrorCount, n), 1);
}

TEST(Counter, WrapsAtSixteenBits) {
  Testbench bench{star(2), Routes{star(2), Routing::kFixed}, {.shadows = false}};
  for (int n = 0; n < 65'536 + 5; ++n) bench.send(packet(0, 1, 8));
  bench.drain();
  EXPECT_EQ(bench.read({0}, Register::kRoutedCount), 5);
}

TEST_F(Registers, DiagnosticModeDiscardsPacketsAndKeepsErrors) {
  damage_a_packet_from(1);
  write(Register::kControl, 1);
  for (int n = 0; n < 10; ++n) rig.send(packet(1, 2, 100));
  EXPECT_EQ(rig.settle(), 10);
  damage_an_idle_from(1);

  EXPECT_EQ(rig.deliveries.size(), 0);
  EXPECT_EQ(count(Register::kRoutedCount, 1), 1);
  EXPECT_EQ(count(Register::kRefusedCount, 1), 0);
  EXPECT_EQ(count(Register::kLinkErrorCount, 1), 2);
  EXPECT_EQ(read(Register::kInputErrors), 0x0202);
  EXPECT_EQ(write(Register::kControl, 0), 1);
  rig.expect_all_credits(1, 2);
}

}  // namespace
}  // namespace weft::hardware_test

#if WEFT_RISCV

#include "boards/fixture.hpp"
#include "weft/host_driver/board_device.hpp"

namespace weft {
namespace {

using testing::HasSubstr;

class FpgaCluster : public WeftBoard {
 protected:
  const std::string cluster = virtual_board("ulx3s/cluster");
};

TEST_F(FpgaCluster, BootsItselfAndPassesAtPowerUp) {
  const auto result = on(cluster, "self-test --last");
  EXPECT_EQ(result.at("self_test"), "passed");
  EXPECT_EQ(result.at("nodes"), 4);
}

TEST_F(FpgaCluster, PassesWhenTheDriverBootsItOverANoisyLine) {
  EXPECT_EQ(on(cluster + "--noise 2000", "self-test").at("self_test"), "passed");
}

TEST_F(FpgaCluster, ReportsWhatEachProgramPrintedAndHowItEnded) {
  const cli::Outcome outcome =
      weft("board run '" WEFT_BUILD
           "/riscv/weft_endings_program.bin' --parameter 4000000000 --seconds 2 "
           "--timeout 60 --json",
           cluster);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("LEDs: failed"));
  EXPECT_THAT(outcome.err, HasSubstr("node 0 returned 4000000000; node 1 trapped at 0xc"));
  EXPECT_THAT(outcome.err, HasSubstr("node 2 still runs"));
  const auto programs = nlohmann::json::parse(outcome.out).at("programs");
  EXPECT_EQ(programs.at(0).at("printed"), "one\ntwo");
  EXPECT_EQ(programs.at(3).at("printed"), "<b>\n");
  EXPECT_EQ(programs.at(3).at("status"), 0);
}

TEST_F(FpgaCluster, AProgramOnSomeNodesGetsAVerdict) {
  const PoweredBoard powered{cluster};
  const std::string port = " --port " + powered.port();
  const auto result =
      on("", "run '" WEFT_BUILD "/riscv/weft_endings_program.bin' --nodes 1" + port);
  EXPECT_EQ(result.at("programs").size(), 1);
  EXPECT_EQ(on("", "info" + port).at("self_test"), "passed");
  EXPECT_EQ(on("", "errors" + port).at("link_errors"), 0);
}

TEST_F(FpgaCluster, RefusesWhatIsNotAnImageAndHasNoTraffic) {
  const auto refused = [&](const std::string& action) {
    return refusal("board --timeout 60 " + action, cluster);
  };
  folder.write("empty", "");
  folder.write("long", std::string(8193, 'x'));
  EXPECT_THAT(refused("run missing"), HasSubstr("cannot read missing"));
  EXPECT_THAT(refused("run ."), HasSubstr("cannot read ."));
  EXPECT_THAT(refused("run empty"), HasSubstr("1 to 8192 bytes"));
  EXPECT_THAT(refused("run long"), HasSubstr("too long"));
  EXPECT_THAT(refused("run '" WEFT_BUILD "/riscv/weft_endings_program.elf'"), HasSubstr("ELF"));
  EXPECT_THAT(refused("sweep"), HasSubstr("no traffic nodes"));
  EXPECT_THAT(refused("inject"), HasSubstr("no traffic nodes"));
}

TEST_F(FpgaCluster, TheDeviceKeepsTheDevicesContract) {
  const PoweredBoard powered{cluster};
  Bridge bridge{powered.port(), kPatience};
  Board board{bridge};
  BoardDevice device{board, Cycles{50'000}};

  const Address last = device.memory_bytes() - 12;
  std::string text = "abcdefghijkl";
  device.write_memory(last, std::as_bytes(std::span{text}));
  device.write_memory(last + 3, std::as_bytes(std::span{"123456", 6}));
  device.read_memory(last + 1, std::as_writable_bytes(std::span{text}.first(11)));
  EXPECT_EQ(text.substr(0, 11), "bc123456jkl");
  EXPECT_THROW(device.read_memory(last + 1, std::as_writable_bytes(std::span{text})), BusError);

  constexpr std::uint32_t kNodeRegister = 0xc;
  device.write_register(kNodeRegister, 4, Privilege::kSystem);
  EXPECT_THROW(device.write_register(kNodeRegister, 3, Privilege::kUser), BusError);
  EXPECT_EQ(device.read_register(kNodeRegister, Privilege::kSystem), 4);

  struct Nothing final : WaitReason {
    std::string describe() const override { return "nothing"; }
  };
  const Cycles deadline = device.now() + Cycles{80'000};
  EXPECT_FALSE(device.wait_for_interrupt(deadline, Nothing{}));
  EXPECT_GE(device.now(), deadline);
  EXPECT_THAT([&] { device.wait_for_interrupt(std::nullopt, Nothing{}); },
              testing::ThrowsMessage<BoardError>(HasSubstr("waited for nothing")));
}

TEST_F(FpgaCluster, EachWindowReachesOnlyItsOwnPart) {
  const PoweredBoard powered{cluster};
  Bridge bridge{powered.port(), kPatience};
  // The adapter's TIMEOUT, and the words of memory that have the same low bits.
  constexpr std::uint32_t kUser = 0x1'0010, kSystem = 0x2'0010, kMemory = 0x4'0010;
  constexpr std::uint32_t kMemoryEnd = 0x4'0000 + 114'688;
  for (const std::uint32_t address : {kMemory, kMemory + 0x1'0000, kMemoryEnd - 4, kSystem})
    bridge.write(address, address);
  for (const std::uint32_t address :
       {0x4010U, 0x8010U, 0x3'0010U, kUser, kMemoryEnd, kMemory + 0x2'0000}) {
    EXPECT_THROW(bridge.read(address), BusError) << std::hex << address;
    EXPECT_THROW(bridge.write(address, 0), BusError) << std::hex << address;
  }
  EXPECT_THROW(bridge.write(0x30, 0), BusError);  // the monitor's registers can only be read
  for (const std::uint32_t address :
       {kMemory, kMemory + 0x1'0000, kMemoryEnd - 4, kSystem, kMemory}) {
    EXPECT_EQ(bridge.read(address), address);
  }
  EXPECT_EQ(bridge.read(kUser - 0x10), 0xb5a0'0001);
}

}  // namespace
}  // namespace weft

#endif

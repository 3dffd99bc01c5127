// The core and its memory map, on programs of a few instructions. The test stands for the RAM and
// the adapter.
#include <ProcessorModel.h>

#include <map>
#include <string>
#include <vector>

#include "common/clocked.hpp"

namespace weft {
namespace {

class Processor : public Clocked<ProcessorModel> {
 protected:
  using Word = std::uint32_t;
  using Words = std::vector<Word>;
  static constexpr Word kHandler = 0x10, kProgram = 0xc000, kCode = 0xd000, kRamEnd = 0x1'0000;
  static constexpr Word kAdapter = 0x4000'0000, kPorts = 0x5000'0000, kMark = kPorts + 0x180;
  static constexpr Word kStored = 0x1234'560b, kRegister = 0x600d'f00d, kNoRegister = 0x100;

  // The instruction under test has an address in x1, and kStored in x2.
  static constexpr Word kLoad = 0x0000'a103;       // lw x2, 0(x1)
  static constexpr Word kStore = 0x0020'a023;      // sw x2, 0(x1)
  static constexpr Word kStoreByte = 0x0020'8023;  // sb x2, 0(x1)
  static constexpr Word kJump = 0x0000'8067;       // jr x1
  static constexpr Word kSpin = 0x0000'006f;       // j .
  static constexpr Word kToCode = 0x7fd0'c06f;     // j kCode, from address 4
  static constexpr Word kNothing = 0x0000'0013;    // nop
  static constexpr Word kBreak = 0x0010'0073;      // ebreak
  static constexpr Word kUnmask = 0x0600'000b;     // PicoRV32's own: maskirq x0, x0
  static constexpr Word kSetReturn = 0x0200'800b;  // setq q0, x1
  static constexpr Word kReturn = 0x0400'000b;     // retirq
  static constexpr Word kGetReturn = 0x0000'010b;  // getq x2, q0
  static constexpr Word kGetCause = 0x0000'810b;   // getq x2, q1

  static std::string gives(Word x2) { return "x2 = " + std::to_string(x2); }
  static std::string interrupt(unsigned number) {
    return "interrupts " + std::to_string(1U << number);
  }
  const std::string illegal = interrupt(1);
  const std::string refused = interrupt(4);

  // How the program ends. With privilege it runs from the reset, and without it after one
  // interrupt.
  std::string attempt(Word instruction, Word address, bool privileged) {
    ram = {{0, kUnmask},
           {4, privileged ? kToCode : kBreak},
           {kProgram - 4, kNothing},
           {kRamEnd - 4, kStored + 0x100}};
    place(kHandler, {set(1, kCode), {kSetReturn, kReturn}});
    place(kCode, {set(1, address), set(2, kStored), {instruction}, set(1, kMark), {kStore, kSpin}});
    place(kProgram, {set(2, kProgram), set(1, kMark), {kStore, kSpin}});
    stores.clear();
    addresses.clear();
    data.clear();
    answered = false;
    dut.time_i = dut.start_i = dut.adapter_irq_i = dut.bvalid_i = dut.rvalid_i = 0;
    pulse(dut.rst_i, 4);

    bool begun = false;
    Word next_address = 0;  // of an interrupted program
    for (int cycle = 0; cycle < 400; ++cycle) {
      dut.adapter_irq_i = cycle == interrupt_at;
      if (!begun && dut.ram_read_o && dut.ram_index_o == kCode / 4) {
        begun = true;
        place(kHandler, {{kGetReturn},
                         set(1, kMark + 8),
                         {kStore, kGetCause},
                         set(1, kMark + 4),
                         {kStore, kSpin}});
      }
      step();
      if (dut.halted_o) return "halted";
      if (dut.output_valid_o && dut.output_kind_o == 34) next_address = dut.output_value_o;
      if (!dut.output_valid_o || dut.output_kind_o == 34) continue;
      if (dut.output_kind_o == 33 && dut.output_value_o == 1U << 4U) {
        EXPECT_EQ(next_address, kCode + 5 * 4) << "the program ran on after a refusal";
      }
      return dut.output_kind_o == 32 ? gives(dut.output_value_o)
                                     : "interrupts " + std::to_string(dut.output_value_o);
    }
    return "hung";
  }

  int interrupt_at = -1;
  std::map<Word, Word> stores;  // to the RAM: the strobes, by address
  Words addresses;              // given to the adapter, with PROT and a write flag above them
  Words data;

 private:
  static Words set(Word x, Word value) {
    return {((value + 0x800) & ~0xfffU) | x << 7U | 0x37,
            value << 20U | x << 15U | x << 7U | 0x13};  // lui, addi
  }
  void place(Word address, const std::vector<Words>& code) {
    for (const Words& words : code) {
      for (const Word word : words) ram[(address += 4) - 4] = word;
    }
  }

  // The adapter is ready at random, and what it does not mark as valid is noise.
  void step() {
    dut.awready_i = random.chance(0.3);
    dut.wready_i = random.chance(0.3);
    dut.arready_i = random.chance(0.3);
    const bool writes = !addresses.empty() && addresses[0] >> 20U != 0;
    const bool answers =
        !answered && !addresses.empty() && (!writes || !data.empty()) && random.chance(0.3);
    const int response = answers && addresses[0] % 0x1'0000 == kNoRegister ? 2 : 0;
    answered = answered || answers;
    dut.bvalid_i = answers && writes;
    dut.rvalid_i = answers && !writes;
    dut.bresp_i = dut.bvalid_i ? response : bits(2);
    dut.rresp_i = dut.rvalid_i ? response : bits(2);
    dut.rdata_i = dut.rvalid_i ? kRegister : bits(32);
    dut.eval();

    const Word address = dut.prot_o << 16U | dut.address_o;
    if (dut.awvalid_o && dut.awready_i) addresses.push_back(1U << 20U | address);
    if (dut.arvalid_o && dut.arready_i) addresses.push_back(address);
    if (dut.wvalid_o && dut.wready_i) data.push_back(dut.data_o);
    if (dut.ram_write_o != 0) stores[4 * dut.ram_index_o] = dut.ram_write_o;
    const Word read = dut.ram_read_o ? ram[4 * dut.ram_index_o] : dut.ram_data_i;
    tick();
    dut.ram_data_i = read;
    dut.eval();
  }

  std::map<Word, Word> ram;
  bool answered = false;
};

TEST_F(Processor, TheRamEndsAtItsSizeAndForAProgramBeginsAfterTheFirmware) {
  for (const bool privileged : {false, true}) {
    const std::string fault = privileged ? "halted" : refused;
    EXPECT_EQ(attempt(kLoad, kProgram - 4, privileged), privileged ? gives(kNothing) : fault);
    EXPECT_EQ(attempt(kLoad, kRamEnd - 4, privileged), gives(kStored + 0x100));
    EXPECT_EQ(attempt(kLoad, kRamEnd, privileged), fault);
    for (const Word address : {kProgram - 1, kProgram, kRamEnd - 1, kRamEnd}) {
      const bool inside = address < kRamEnd && (privileged || address >= kProgram);
      EXPECT_EQ(attempt(kStoreByte, address, privileged), inside ? gives(kStored) : fault);
      std::map<Word, Word> expected;
      if (inside) expected[address / 4 * 4] = 1U << address % 4;
      EXPECT_EQ(stores, expected) << address;
    }
  }
}

TEST_F(Processor, AnAddressThatIsOneBitFromAWindowNamesNothing) {
  for (unsigned bit = 9; bit < 32; ++bit) {
    for (const Word near : {kCode, kAdapter + 0x8000, kMark}) {
      const Word address = near ^ 1U << bit;
      if (address < kRamEnd || address >> 16U == kAdapter >> 16U) continue;
      EXPECT_EQ(attempt(bit % 2 == 0 ? kLoad : kStore, address, false), refused)
          << std::hex << address;
      EXPECT_TRUE(stores.empty() && addresses.empty() && data.empty());
    }
  }
}

TEST_F(Processor, OnlyTheRamThatItMayReadCanBeExecuted) {
  for (const bool privileged : {false, true}) {
    EXPECT_EQ(attempt(kJump, kProgram, privileged), gives(kProgram));
    EXPECT_EQ(attempt(kJump, kProgram - 4, privileged), privileged ? gives(kProgram) : illegal);
    for (const Word address : {kRamEnd + kProgram, kAdapter, kPorts, kPorts + 0x1c}) {
      EXPECT_EQ(attempt(kJump, address, privileged), illegal) << std::hex << address;
      EXPECT_TRUE(addresses.empty());
    }
  }
}

TEST_F(Processor, OnlyPrivilegeControlsInterrupts) {
  for (const Word instruction : {kUnmask, kSetReturn, kReturn, kGetCause}) {
    EXPECT_EQ(attempt(instruction, 0, false), illegal);
  }
  EXPECT_EQ(attempt(kUnmask, 0, true), gives(kStored));
}

TEST_F(Processor, EvenOneCycleOfAttentionInterruptsAProgramButNotTheFirmware) {
  for (interrupt_at = 150; interrupt_at < 158; ++interrupt_at) {
    EXPECT_EQ(attempt(kSpin, 0, false), interrupt(3));
    EXPECT_EQ(attempt(kSpin, 0, true), "hung");
  }
}

TEST_F(Processor, EachAccessToTheAdapterIsOneTransferHoweverItStalls) {
  for (int round = 0; round < 40; ++round) {
    const bool privileged = round % 2 == 0;
    const bool exists = round % 8 < 6;
    const Word offset = exists ? 0xfffc - 4 * round : kNoRegister;
    const std::string fault = privileged ? "halted" : refused;
    EXPECT_EQ(attempt(kLoad, kAdapter + offset, privileged), exists ? gives(kRegister) : fault);
    EXPECT_EQ(addresses, Words{privileged << 16U | offset});
    EXPECT_EQ(data, Words{});
    EXPECT_EQ(attempt(kStore, kAdapter + offset, privileged), exists ? gives(kStored) : fault);
    EXPECT_EQ(addresses, Words{1U << 20U | privileged << 16U | offset});
    EXPECT_EQ(data, Words{kStored});
    EXPECT_TRUE(stores.empty());
  }
}

TEST_F(Processor, ItsOwnRegistersAnswerRefuseAndSleep) {
  EXPECT_EQ(attempt(kLoad, kPorts + 0x8, false), gives(kRamEnd));
  EXPECT_EQ(attempt(kLoad, kPorts + 0xc, false), refused);
  EXPECT_EQ(attempt(kLoad, kPorts + 0xc, true), gives(0));
  EXPECT_EQ(attempt(kStore, kPorts + 0x10, true), "hung");
  EXPECT_TRUE(dut.asleep_o);
}

}  // namespace
}  // namespace weft

// The RISC-V node's hardware, as its own code reaches it. For RV32 only.
#pragma once

#include "weft/firmware/bus.hpp"
#include "weft/firmware/riscv/memory_map.hpp"

namespace weft::riscv {

inline volatile uint32_t& word_at(uint32_t address) {
  return *reinterpret_cast<volatile uint32_t*>(address);
}
inline uint32_t address_of(const volatile void* object) {
  return reinterpret_cast<uintptr_t>(object);
}

inline volatile uint32_t& port(Port which, uint32_t index = 0) {
  return word_at(kPortsAddress + static_cast<uint32_t>(which) + 4 * index);
}
inline void output(Output kind, uint32_t value) {
  port(Port::kOutput, static_cast<uint32_t>(kind)) = value;
}

inline uint32_t ram_bytes() { return port(Port::kRamBytes); }

inline firmware::Time now() {
  for (;;) {
    const uint32_t high = port(Port::kTimeHigh);
    const uint32_t low = port(Port::kTimeLow);
    if (port(Port::kTimeHigh) == high) return firmware::Time{high} << 32 | low;
  }
}

// All of a firmware::NodeBus except sleep(). The adapter reads and writes ordinary objects, so the
// compiler must not move their accesses past a register access.
struct BusWithoutSleep {
  static uint32_t read_register(uint32_t offset) {
    const uint32_t value = word_at(kAdapterAddress + offset);
    asm volatile("" ::: "memory");
    return value;
  }
  static void write_register(uint32_t offset, uint32_t value) {
    asm volatile("" ::: "memory");
    word_at(kAdapterAddress + offset) = value;
  }
  static uint32_t load(uint32_t address) { return *reinterpret_cast<const AnyWord*>(address); }
  static void store(uint32_t address, uint32_t word) {
    *reinterpret_cast<AnyWord*>(address) = word;
  }
  static firmware::Time now() { return riscv::now(); }

 private:
  using AnyWord [[gnu::may_alias]] = uint32_t;
};

}  // namespace weft::riscv

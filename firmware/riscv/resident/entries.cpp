// What resident_start.S calls.
#include <stddef.h>

#include "resident.hpp"

inline void* operator new(size_t /*bytes*/, void* place) noexcept { return place; }

namespace weft::riscv {
namespace {

[[gnu::section(".noinit")]] alignas(Resident) uint8_t resident_bytes[sizeof(Resident)];
[[gnu::section(".noinit")]] volatile uint32_t start_mark;

// Whether this is a restart, so that other nodes may be running already. A late start shows that
// even if the RAM was reloaded, and a mark in the RAM shows it even just after power-up.
bool is_restart(const Configuration& configuration, Time started) {
  constexpr Time kPowerUp = 1024;
  const bool marked = start_mark == Configuration::kMagic;
  start_mark = Configuration::kMagic;
  return (configuration.flags & Configuration::kResetTogether) == 0 &&
         (marked || started >= kPowerUp);
}

StartUp load_routes(const Configuration& configuration) {
  using Route = firmware::reg::Route;
  if (configuration.magic != Configuration::kMagic || configuration.number >= configuration.nodes) {
    return StartUp::kNoConfiguration;
  }
  const firmware::Limits limits = firmware::read_limits(ResidentBus{});
  if (configuration.nodes > limits.peers) return StartUp::kTooManyNodes;
  const auto* word = reinterpret_cast<const uint32_t*>(&configuration + 1);
  for (uint32_t peer = 0; peer < configuration.nodes; ++peer) {
    const uint32_t count = *word & 0xff;
    if (count > limits.route_bytes) return StartUp::kRouteTooLong;
    for (uint32_t i = 0; i <= count / 4; ++i) {
      ResidentBus::write_register(Route::at(peer) + Route::Word::at(i), *word++);
    }
  }
  return StartUp::kOk;
}

}  // namespace

extern "C" [[gnu::cold]] ProcessorState* weft_resident_reset() {
  const Time started = now();
  const auto& configuration = *reinterpret_cast<const Configuration*>(kConfigurationAddress);
  if (const StartUp fault = load_routes(configuration); fault != StartUp::kOk) {
    output(Output::kReady, static_cast<uint32_t>(fault));
    for (;;) ResidentBus::sleep(firmware::kNever);
  }
  auto* resident = new (resident_bytes) Resident{configuration};
  if (is_restart(configuration, started)) resident->announce_reset(started);
  output(Output::kReady, static_cast<uint32_t>(StartUp::kOk));
  return &resident->spare_state();
}

extern "C" ProcessorState* weft_resident_interrupted(uint32_t causes) {
  return &__builtin_launder(reinterpret_cast<Resident*>(resident_bytes))->interrupted(causes);
}

}  // namespace weft::riscv

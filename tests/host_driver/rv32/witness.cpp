// Shares a region that shows which incarnation this is, greets node 0, and then echoes messages.
#include "witness.hpp"

#include "weft/firmware/riscv/program.hpp"

namespace {

using namespace weft;

[[gnu::section(".noinit")]] riscv::RingMemory<> ring_memory;
[[gnu::section(".noinit")]] uint32_t region_words[witness::kRegionBytes / 4];
[[gnu::section(".noinit")]] witness::Greeting greeting;

uint32_t slow_function(const firmware::Call& call) {
  for (uint32_t turn = 0; turn < call.arguments.words[0]; ++turn) asm volatile("");
  return call.arguments.words[1] + 1;
}

}  // namespace

uint32_t weft_main(uint32_t life) {
  const uint32_t mark = witness::region_word(life, 0);
  // From the end, which is what a get that was admitted in the last life has yet to read.
  for (uint32_t i = witness::kRegionBytes / 4; i-- > 0;) {
    region_words[i] = mark ^ witness::region_word(0, i);
  }
  const firmware::Region region{.address = riscv::address_of(region_words),
                                .bytes = witness::kRegionBytes,
                                .secret = riscv::new_secret()};
  greeting.life = life;
  greeting.address = region.address;
  greeting.key = region.key();
  greeting.slow_function = reinterpret_cast<uintptr_t>(slow_function);
  __builtin_memcpy(greeting.first_words, region_words, sizeof greeting.first_words);
  open_region(riscv::ProgramBus{}, firmware::Channel::kUser, region);

  firmware::Endpoint<riscv::ProgramBus> endpoint{{}, ring_memory.rings()};
  endpoint.send(0, witness::kGreetingTag, riscv::address_of(&greeting), sizeof greeting);
  for (;;) {
    endpoint.receive([&](const auto& piece) {
      endpoint.send(piece.source, piece.tag, piece.address, piece.bytes);
    });
  }
}

// Writes what each node of the FPGA cluster has in its RAM at power-up, for $readmemh.
// usage: weft_cluster_images STEM, which writes STEM0.hex, STEM1.hex and so on
#include <fmt/os.h>

#include <cstring>
#include <exception>
#include <iostream>
#include <weft_ring_program.hpp>

#include "riscv/resident_memory.hpp"
#include "weft/host_driver/board_registers.hpp"

int main(int argc, char** argv) try {
  using weft::riscv::Configuration;
  constexpr std::uint32_t kNodes = weft::board::cluster::Node::kEntries;
  constexpr std::size_t kRamBytes = 65536;
  if (argc != 2) return 2;

  const auto topology = weft::Topology::parse(fmt::format("crossbar:{}", kNodes + 1));
  const weft::Routes routes{topology, weft::Routing::kFixed};
  for (std::uint32_t node = 0; node < kNodes; ++node) {
    // Node 0 alone has the self-test, and boots the others with it.
    const bool leads = node == 0;
    std::vector<std::byte> memory = weft::resident_memory(
        topology, routes,
        {.number = node,
         .flags = Configuration::kWholeMachine | Configuration::kResetTogether |
                  (leads ? Configuration::kMayOrder : 0),
         .parameter = kNodes});
    const auto program = weft::images::weft_ring_program();
    if (leads) memory.insert(memory.end(), program.begin(), program.end());
    memory.resize(kRamBytes);

    auto file = fmt::output_file(fmt::format("{}{}.hex", argv[1], node));
    for (std::size_t at = 0; at < memory.size(); at += 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, &memory[at], sizeof word);
      file.print("{:08x}\n", word);
    }
  }
} catch (const std::exception& error) {
  std::cerr << "weft_cluster_images: " << error.what() << '\n';
  return 1;
}

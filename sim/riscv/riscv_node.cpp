#include "weft/sim/riscv_node.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "weft/firmware/riscv/memory_map.hpp"

namespace weft {

std::span<std::byte> RiscvNode::checked(Address address, std::size_t bytes) const {
  if (address > ram_.size() || bytes > ram_.size() - address) {
    throw BusError{fmt::format("{} bytes at {:#x} are outside a RISC-V node's {} bytes of RAM",
                               bytes, address, ram_.size())};
  }
  return ram_.subspan(address, bytes);
}

std::vector<std::byte> RiscvNode::read(AddressRange range) const {
  const auto bytes = checked(range.first, range.bytes);
  return {bytes.begin(), bytes.end()};
}

void RiscvNode::write(Address address, std::span<const std::byte> bytes) {
  std::ranges::copy(bytes, checked(address, bytes.size()).begin());
}

void RiscvNode::start(std::span<const std::byte> image, std::uint32_t parameter) {
  write(riscv::kProgramAddress, image);
  write(riscv::kConfigurationAddress + offsetof(riscv::Configuration, parameter),
        std::as_bytes(std::span{&parameter, 1}));
  exit_status_.reset();
  trap_address_.reset();
  start_pressed_ = replacing_ = true;
}

void RiscvNode::watch(AddressRange range) {
  watched_ = range;
  last_write_.reset();
}

}  // namespace weft

#include "weft/sim/node_memory.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft {

bool NodeMemory::holds(Address address, std::size_t bytes) const {
  return address <= bytes_ && bytes <= bytes_ - address;
}

void NodeMemory::check(Address address, std::size_t bytes) const {
  if (holds(address, bytes)) return;
  throw BusError{
      fmt::format("{} bytes at {:#x} do not fit in the node's memory, which ends at {:#x}", bytes,
                  address, bytes_)};
}

void NodeMemory::read(Address address, std::span<std::byte> bytes) const {
  check(address, bytes.size());
  while (!bytes.empty()) {
    const std::uint32_t offset = address % kPageBytes;
    const auto count = std::min<std::size_t>(bytes.size(), kPageBytes - offset);
    if (const auto page = pages_.find(address / kPageBytes); page != pages_.end()) {
      std::copy_n(page->second.begin() + offset, count, bytes.begin());
    } else {
      std::fill_n(bytes.begin(), count, std::byte{});
    }
    address += count;
    bytes = bytes.subspan(count);
  }
}

std::vector<std::byte> NodeMemory::read(AddressRange range) const {
  check(range.first, range.bytes);
  std::vector<std::byte> bytes(range.bytes);
  read(range.first, bytes);
  return bytes;
}

void NodeMemory::write(Address address, std::span<const std::byte> bytes) {
  check(address, bytes.size());
  while (!bytes.empty()) {
    const std::uint32_t offset = address % kPageBytes;
    const auto count = std::min<std::size_t>(bytes.size(), kPageBytes - offset);
    std::copy_n(bytes.begin(), count, pages_[address / kPageBytes].begin() + offset);
    address += count;
    bytes = bytes.subspan(count);
  }
}

bool NodeMemory::fails(AddressRange range) const {
  const auto end = [](AddressRange of) { return std::uint64_t{of.first} + of.bytes; };
  return std::ranges::any_of(failing_, [&](AddressRange bad) {
    return std::max(range.first, bad.first) < std::min(end(range), end(bad));
  });
}

}  // namespace weft

#include "heap.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "weft/host_driver/errors.hpp"
#include "weft/host_driver/partition.hpp"

namespace weft::driver {
namespace {

constexpr std::uint32_t kAlignment = 32;  // the alignment that a mailbox needs
constexpr std::uint32_t kLeastMemory = 112U << 10U;

Extent eighths(std::uint32_t memory, std::uint32_t first, std::uint32_t count) {
  if (memory < kLeastMemory) {
    throw LimitError{
        fmt::format("the driver needs {} bytes of memory on a node, not {}", kLeastMemory, memory)};
  }
  const std::uint32_t eighth = (memory - kProgramAddress) / 8 / kAlignment * kAlignment;
  return {kProgramAddress + first * eighth, count * eighth};
}

std::uint32_t room_taken(std::uint32_t bytes) {
  return (std::max(bytes, 1U) + kAlignment - 1) / kAlignment * kAlignment;
}

void add_free(std::map<Address, std::uint32_t>& free_list, Extent gap) {
  if (const auto after = free_list.find(gap.address + gap.bytes); after != free_list.end()) {
    gap.bytes += after->second;
    free_list.erase(after);
  }
  if (auto before = free_list.lower_bound(gap.address); before != free_list.begin()) {
    --before;
    if (before->first + before->second == gap.address) {
      before->second += gap.bytes;
      return;
    }
  }
  free_list.emplace(gap.address, gap.bytes);
}

}  // namespace

Heap::Heap(Extent extent) : extent_{extent}, free_{std::make_shared<FreeList>()} {
  add_free(*free_, extent);
}

Block Heap::try_allocate(std::size_t bytes) {
  if (bytes > extent_.bytes) return nullptr;
  const auto wanted = static_cast<std::uint32_t>(bytes);
  const auto gap = std::find_if(free_->begin(), free_->end(), [&](const auto& each) {
    return each.second >= room_taken(wanted);
  });
  return gap == free_->end() ? nullptr : carve(gap, {gap->first, wanted});
}

Block Heap::try_allocate_at(Address address, std::size_t bytes) {
  auto gap = free_->upper_bound(address);
  if (bytes > extent_.bytes || address % kAlignment != 0 || gap == free_->begin()) return nullptr;
  --gap;
  const auto wanted = static_cast<std::uint32_t>(bytes);
  if (std::uint64_t{address} - gap->first + room_taken(wanted) > gap->second) return nullptr;
  return carve(gap, {address, wanted});
}

Address Heap::last_place_for(std::size_t bytes) const {
  return extent_.address + extent_.bytes - room_taken(bytes);
}

Block Heap::carve(FreeList::iterator gap, Extent wanted) {
  const std::uint32_t taken = room_taken(wanted.bytes);
  const auto [start, room] = *gap;
  const std::uint32_t before = wanted.address - start;
  free_->erase(gap);
  if (before > 0) free_->emplace(start, before);
  if (room > before + taken) free_->emplace(wanted.address + taken, room - before - taken);
  return {new Extent{wanted}, [free_list = free_, taken](const Extent* block) {
            add_free(*free_list, {block->address, taken});
            delete block;
          }};
}

Block Heap::allocate(std::size_t bytes) {
  if (Block block = try_allocate(bytes)) return block;
  throw LimitError{fmt::format(
      "no room for {} bytes in the {} that this node has for such buffers; {}give the nodes more "
      "memory (memory_bytes)",
      bytes, extent_.bytes, bytes > extent_.bytes ? "" : "finish earlier operations first, or ")};
}

Memory::Memory(std::uint32_t bytes)
    : rings{{0, kProgramAddress}},
      program{eighths(bytes, 0, 1)},
      offered{eighths(bytes, 1, 2)},
      early{eighths(bytes, 3, 2)},
      general{eighths(bytes, 5, 3)} {}

void Memory::check_in_program(Address address, std::size_t bytes) const {
  const Address end = program.address + program.bytes;
  if (address >= program.address && address <= end && bytes <= end - address) return;
  throw UsageError{fmt::format(
      "{} bytes at {:#x} do not lie in a program's memory, which is from {:#x} up to {:#x}", bytes,
      address, program.address, end)};
}

}  // namespace weft::driver

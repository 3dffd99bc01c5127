// A first-fit allocator over a range of the node's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

#include "weft/host_driver/device.hpp"

namespace weft::driver {

struct Extent {
  Address address = 0;
  std::uint32_t bytes = 0;
};

// A block is freed with its last reference. Each request in the adapter holds one, so no DMA can
// outlive its buffer.
using Block = std::shared_ptr<const Extent>;

class Heap {
 public:
  explicit Heap(Extent extent);

  const Extent& extent() const { return extent_; }
  Block try_allocate(std::size_t bytes);  // null if there is no room
  Block allocate(std::size_t bytes);      // throws LimitError
  // Null unless those very bytes are free.
  Block try_allocate_at(Address address, std::size_t bytes);
  // The highest address that so many bytes could have. They must fit.
  Address last_place_for(std::size_t bytes) const;

 private:
  using FreeList = std::map<Address, std::uint32_t>;

  Block carve(FreeList::iterator gap, Extent wanted);

  Extent extent_;
  std::shared_ptr<FreeList> free_;  // a block may outlive its heap
};

// How the driver divides the node's memory.
struct Memory {
  explicit Memory(std::uint32_t bytes);

  // Throws UsageError unless the range lies in `program`.
  void check_in_program(Address address, std::size_t bytes) const;

  Heap rings;
  Extent program;
  Heap offered;  // large messages on their way out, which peers may read
  Heap early;    // large messages that came before their receives
  Heap general;
};

}  // namespace weft::driver

#include "weft/host_driver/bytes.hpp"

#include <link.h>

#include <cstdint>

namespace weft::driver {

bool lies_among_literals(const char* text) {
  const auto holds_it = [](dl_phdr_info* object, std::size_t /*size*/, void* wanted) -> int {
    const std::uintptr_t offset = *static_cast<std::uintptr_t*>(wanted) - object->dlpi_addr;
    for (const auto& segment : std::span{object->dlpi_phdr, object->dlpi_phnum}) {
      const bool read_only = segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0;
      if (read_only && offset - segment.p_vaddr < segment.p_memsz) return 1;
    }
    return 0;
  };
  auto address = reinterpret_cast<std::uintptr_t>(text);
  return dl_iterate_phdr(holds_it, &address) != 0;
}

}  // namespace weft::driver

#include "weft/tb/packet.hpp"

#include <fmt/core.h>

namespace weft {

void check_packet_bytes(int bytes, const Routes& routes) {
  const int smallest = smallest_packet_bytes(routes);
  const int largest = largest_packet_bytes(routes);
  if (bytes < smallest || bytes > largest) {
    throw InputError{fmt::format("a packet of {} bytes does not fit: this topology takes {} to {}",
                                 bytes, smallest, largest)};
  }
}

}  // namespace weft

#include "fabric/switch_kind.hpp"

namespace weft {

const SwitchKind& switch_kind(const Topology& topology) {
  switch (topology.fabric()) {
    case Fabric::kWormhole:
      return element_kind();
    case Fabric::kCrossbar:
      return crossbar_kind();
    case Fabric::kRouter:
      break;
  }
  throw std::logic_error{"not a Fabric"};
}

}  // namespace weft

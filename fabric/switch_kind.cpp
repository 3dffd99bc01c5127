#include "fabric/switch_kind.hpp"

namespace weft {

const SwitchKind& switch_kind(const Topology& topology) {
  switch (topology.fabric()) {
    case Fabric::kWormhole:
      return element_kind();
    case Fabric::kCrossbar:
      return crossbar_kind();
    case Fabric::kRouter:
      return router_kind();
  }
  throw std::logic_error{"not a Fabric"};
}

void require_faults(const Topology& topology) {
  if (switch_kind(topology).service) return;
  throw InputError{topology.name() +
                   " is built from routers, which make a lossless network on one chip: they have "
                   "no CRCs, time-outs or service ports, so faults need elements or the crossbar"};
}

}  // namespace weft

#include "parts/crossbar/crossbar_part.hpp"

#include <CrossbarModel.h>
#include <OpenCrossbarModel.h>

#include "engine/model_builder.hpp"
#include "fabric/switch_kind.hpp"
#include "parts/switch_parts.hpp"

namespace weft {
namespace {

// One build serves every size: ports that are not cabled take no part in any timing.
template <typename Model>
std::unique_ptr<Part> crossbar_of(std::unique_ptr<Model> model, const SwitchSocket& socket) {
  return std::make_unique<CrossbarPart<Model>>(std::move(model), kMaxCrossbarPorts, socket);
}

}  // namespace

std::unique_ptr<Part> make_crossbar(const SwitchOrder& order) {
  if (order.injectable) throw InputError{"only a wormhole element can be made injectable"};
  const std::string name = crossbar_kind().instance_name(order.id);
  return order.models.open()
             ? crossbar_of(order.models.build_traced<OpenCrossbarModel>(name), order.socket)
             : crossbar_of(order.models.build<CrossbarModel>(name), order.socket);
}

}  // namespace weft

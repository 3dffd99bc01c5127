// The way to the service ports of a network's switches and adapters.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "weft/fabric/service.hpp"

namespace weft {

// Requests for one service port, made in order.
struct ServiceScript {
  std::variant<ElementId, NodeId> target;
  std::vector<ServiceRequest> requests{};
};

// One for each request, up to the first that was not answered.
using ServiceReplies = std::vector<std::uint16_t>;

// A processor that is wired to the service port of every element and adapter, and to nothing else.
class ServiceProcessor {
 public:
  virtual ~ServiceProcessor() = default;

  // Runs the scripts side by side, at most one a port.
  virtual std::vector<ServiceReplies> run(const std::vector<ServiceScript>& scripts) = 0;

  virtual Cycles now() const = 0;
  virtual void pause(Cycles duration) = 0;
};

}  // namespace weft

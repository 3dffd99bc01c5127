// Finds broken parts through the service ports alone, and routes around them. docs/faults.md is
// its manual.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "weft/host_driver/service.hpp"
#include "weft/topology/routes.hpp"

namespace weft {

using Component = std::variant<LinkId, ElementId, NodeId>;

// "link 7 (node 3 to element 0 port 3)", "element 2" or "node 3".
std::string to_string(const Topology& topology, const Component& component);

// The links that stop working when `component` fails.
std::vector<LinkId> links_of(const Topology& topology, const Component& component);

struct Incident {
  Component blamed;
  bool permanent = false;  // a permanent fault takes the part out of service
  std::string evidence;
  Cycles noticed{};
  Cycles handled{};  // when the network was back in run mode
};

struct FaultManagerOptions {
  Cycles poll_interval{1000};  // between the end of one survey and the next

  // A link or element with this many transient faults in the window counts as permanently faulty.
  int strikes = 3;
  Cycles strike_window{100'000};

  // Whether nodes start with Routing::kFixed. Then only the routes that change are loaded.
  bool nodes_start_fixed = true;
  int longest_route = 63;  // the most route bytes that the adapters can store
};

class FaultManager {
 public:
  // Throws InputError.
  explicit FaultManager(const Topology& topology, const FaultManagerOptions& options = {});
  ~FaultManager();

  // Turns the switches' time-outs on, and then polls until `processor` throws.
  [[noreturn]] void run(ServiceProcessor& processor);

  // Has the next poll test a repaired part, and route through it again if it is sound.
  void restore(const Component& component);

  const std::vector<Incident>& incidents() const;
  const std::set<Component>& out_of_service() const;
  const Routes& routes() const;

  // When the latest poll that found nothing wrong and nothing to do began. Empty before the first.
  std::optional<Cycles> sound_since() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace weft

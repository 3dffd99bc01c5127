#include "weft/host_driver/fault_manager.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "diagnosis.hpp"
#include "fabric/switch_kind.hpp"
#include "route_loads.hpp"

namespace weft {
namespace {

constexpr Cycles kSwitchRestart{300};  // a switch is silent for 257 cycles after a reset
constexpr int kRestartAttempts = 3;    // another fault may strike during one
constexpr int kMostDrainChecks = 64;

// A survey only samples backpressure, so the network counts as congested for this long after any.
constexpr Cycles kCongestionMemory{65'536};

void check_component(const Topology& topology, const Component& component) {
  const int counts[] = {static_cast<int>(topology.links().size()), topology.elements(),
                        topology.nodes()};
  constexpr const char* kNames[] = {"link", "element", "node"};
  const int number = std::visit([](auto id) { return id.value; }, component);
  if (number >= 0 && number < counts[component.index()]) return;
  throw InputError{fmt::format("there is no {0} {1}: {2} has {0}s 0 to {3}",
                               kNames[component.index()], number, topology.name(),
                               counts[component.index()] - 1)};
}

}  // namespace

std::string to_string(const Topology& topology, const Component& component) {
  check_component(topology, component);
  if (const auto* node = std::get_if<NodeId>(&component)) return to_string(LinkEnd{*node});
  if (const auto* element = std::get_if<ElementId>(&component)) {
    return fmt::format("element {}", element->value);
  }
  const int id = std::get<LinkId>(component).value;
  const Link& link = topology.links()[id];
  return fmt::format("link {} ({} to {})", id, to_string(link.from), to_string(link.to));
}

std::vector<LinkId> links_of(const Topology& topology, const Component& component) {
  check_component(topology, component);
  if (const auto* link = std::get_if<LinkId>(&component)) return {*link};
  std::vector<LinkId> links;
  const auto add_links_at = [&](const LinkEnd& end) {
    for (const auto link : {topology.link_from(end), topology.link_to(end)}) {
      if (link) links.push_back(*link);
    }
  };
  if (const auto* node = std::get_if<NodeId>(&component)) {
    add_links_at(*node);
    return links;
  }
  for (PortId port; port.value < topology.ports(); ++port.value) {
    add_links_at(ElementPort{std::get<ElementId>(component), port});
  }
  return links;
}

class FaultManager::State {
 public:
  State(Topology its_topology, const FaultManagerOptions& options)
      : topology{std::move(its_topology)},
        routes{topology, Routing::kFixed},
        options_{options},
        at_start_{options.nodes_start_fixed ? std::optional{routes} : std::nullopt},
        tables_(topology.nodes(), {at_start_}),
        queue_limits_(topology.elements()) {
    for (const Link& link : topology.links()) {
      settling_ = std::max(settling_, faults::settling_time(link));
    }
  }

  [[noreturn]] void run(ServiceProcessor& processor) {
    processor_ = &processor;
    if (kind_.central_queue) {
      const auto limits = read_switches(kind_.central_queue->limit);
      for (std::size_t e = 0; e < limits.size(); ++e) {
        if (!limits[e].empty()) queue_limits_[e] = limits[e].front();
      }
    }
    configure_switches({.timeout = kind_.service->managed_timeout});
    survey();  // clears the errors from before the manager started
    for (;;) {
      poll();
      processor.pause(diagnosis_.undecided() ? faults::kLinkRecovery : options_.poll_interval);
    }
  }

  const Topology topology;
  Routes routes;
  std::set<Component> out;
  std::vector<Component> to_restore;
  std::vector<Incident> incidents;
  std::optional<Cycles> sound_since;

 private:
  struct RouteTable {
    std::optional<Routes> holds;
    bool stale = false;
    bool started = false;
    bool written_since_survey = false;
  };

  void poll() {
    readmit();
    const faults::Survey taken = survey();
    std::vector<Incident> found = diagnosis_.add(taken);
    bool blames_a_switch = false;
    for (Incident& incident : found) {
      incident.noticed = taken.ended;
      count_strikes(incident);
      blames_a_switch |= std::holds_alternative<ElementId>(incident.blamed);
      if (incident.permanent) {
        out.insert(incident.blamed);
      } else if (std::holds_alternative<NodeId>(incident.blamed)) {
        out.erase(incident.blamed);  // it may have been held in reset for long enough to seem dead
      }
    }

    if (blames_a_switch || routes_are_outdated()) {
      repair(found);
    } else if (load_routes()) {
      diagnosis_.resume(processor_->now());
    } else if (found.empty() && !diagnosis_.undecided()) {
      sound_since = taken.began;
    }
    for (Incident& incident : found) {
      incident.handled = processor_->now();
      incidents.push_back(std::move(incident));
    }
  }

  // A broken part is avoided at once, but a repaired one is used only when it is out of doubt.
  bool routes_are_outdated() const {
    return out != avoided_ && (!diagnosis_.undecided() || !std::ranges::includes(avoided_, out));
  }

  faults::Survey survey() {
    faults::Survey taken = faults::take_survey(*processor_, topology, unused_parts(out),
                                               processor_->now() < congested_until_);
    if (taken.backpressure) congested_until_ = taken.ended + kCongestionMemory;
    for (int node = 0; node < topology.nodes(); ++node) {
      RouteTable& table = tables_[node];
      // Routes loaded since the reset may or may not have been overwritten by the node's own.
      if (taken.nodes[node].was_reset) {
        table = {table.written_since_survey ? std::nullopt : at_start_, rerouted_};
      }
      table.started = taken.nodes[node].started;
      table.written_since_survey &= taken.nodes[node].silent;
    }
    return taken;
  }

  void count_strikes(Incident& incident) const {
    if (incident.permanent || std::holds_alternative<NodeId>(incident.blamed)) return;
    const auto recent = [&](const Incident& earlier) {
      return earlier.blamed == incident.blamed &&
             incident.noticed - earlier.noticed < options_.strike_window;
    };
    if (1 + std::ranges::count_if(incidents, recent) < options_.strikes) return;
    incident.permanent = true;
    incident.evidence += ", again and again";
  }

  // Lets the next surveys see the repaired parts.
  void readmit() {
    for (const Component& component : std::exchange(to_restore, {})) {
      if (out.erase(component) == 0) continue;
      if (const auto* element = std::get_if<ElementId>(&component)) restart(*element);
      // The links that were out of use with it have old errors to show, too.
      for (const Component& part : unused_parts({component})) {
        diagnosis_.suppress(part, processor_->now());
      }
    }
  }

  // Old and new routes together could deadlock, so no packet moves while they change.
  void repair(std::vector<Incident>& found) {
    configure_switches({.diagnostic = true});
    for (Incident& incident : found) {
      const auto* element = std::get_if<ElementId>(&incident.blamed);
      if (!element || incident.permanent || restart(*element)) continue;
      incident.permanent = true;
      incident.evidence += ", and a restart does not mend it";
      out.insert(*element);
    }
    if (out != avoided_ || (!at_start_ && !rerouted_)) reroute();
    if (kind_.central_queue) await_empty_queues();

    const std::set<Component> unused = unused_parts(out);
    run_on_switches([&](ElementId element) {
      return kind_.configure(topology, element,
                             {.timeout = kind_.service->managed_timeout,
                              .disabled_outputs = outputs_among(unused, element),
                              .routes = &routes});
    });
    load_routes();
    processor_->pause(settling_);
    configure_switches({.diagnostic = false});
    diagnosis_.resume(processor_->now());
  }

  void reroute() {
    std::vector<LinkId> avoided;
    for (const Component& part : broken_parts(out)) {
      if (const auto* link = std::get_if<LinkId>(&part)) avoided.push_back(*link);
    }
    routes = Routes{topology, Routing::kFixed, avoided};
    avoided_ = out;
    rerouted_ = true;
    for (RouteTable& table : tables_) table.stale = true;
  }

  // Returns whether the switch then answers. An element comes back in diagnostic mode.
  bool restart(ElementId element) {
    bool answers = false;
    for (int attempt = 0; attempt < kRestartAttempts && !answers; ++attempt) {
      answers = restart_once(element);
    }
    diagnosis_.suppress(element, processor_->now());
    return answers;
  }

  bool restart_once(ElementId element) {
    // Its port may have to finish a request that a fault made up.
    processor_->pause(faults::kLinkRecovery);
    processor_->run({{element, {{kind_.service->restart, 0}}}});
    processor_->pause(kSwitchRestart);
    const SwitchSettings settings{.timeout = kind_.service->managed_timeout,
                                  .diagnostic = true,
                                  .queue_chunks = queue_limits_[element.value]};
    const ServiceScript script{element, kind_.configure(topology, element, settings)};
    return processor_->run({script}).front().size() == script.requests.size();
  }

  void await_empty_queues() {
    const auto empty = [](const ServiceReplies& used) { return used.empty() || used[0] == 0; };
    for (int check = 0; check < kMostDrainChecks; ++check) {
      if (std::ranges::all_of(read_switches(kind_.central_queue->used), empty)) return;
    }
  }

  // Loads stale route tables, and returns whether there were any. Unstarted nodes would undo it.
  bool load_routes() {
    std::vector<ServiceScript> scripts;
    for (NodeId node; node.value < topology.nodes(); ++node.value) {
      const RouteTable& table = tables_[node.value];
      if (!table.stale || !table.started || out.contains(node)) continue;
      scripts.push_back(
          {node, faults::route_loads(topology, node, routes, table.holds, options_.longest_route)});
    }
    const std::vector<ServiceReplies> replies = processor_->run(scripts);
    for (std::size_t i = 0; i < scripts.size(); ++i) {
      const bool whole = replies[i].size() == scripts[i].requests.size();
      tables_[std::get<NodeId>(scripts[i].target).value] = {
          whole ? std::optional{routes} : std::nullopt, !whole, whole, true};
    }
    return !scripts.empty();
  }

  std::set<Component> broken_parts(const std::set<Component>& faulty) const {
    std::set<Component> parts = faulty;
    for (const Component& part : faulty) {
      for (const LinkId link : links_of(topology, part)) parts.insert(link);
    }
    return parts;
  }

  // A node that has lost one of its links has no use for the other.
  std::set<Component> unused_parts(const std::set<Component>& faulty) const {
    std::set<Component> parts = broken_parts(faulty);
    for (NodeId node; node.value < topology.nodes(); ++node.value) {
      const std::vector<LinkId> links = links_of(topology, node);
      if (parts.contains(links[0]) || parts.contains(links[1])) {
        parts.insert(links.begin(), links.end());
      }
    }
    return parts;
  }

  std::uint64_t outputs_among(const std::set<Component>& parts, ElementId element) const {
    std::uint64_t outputs = 0;
    for (PortId port; port.value < topology.ports(); ++port.value) {
      const auto output = topology.link_from(ElementPort{element, port});
      if (output && parts.contains(*output)) outputs |= std::uint64_t{1} << port.value;
    }
    return outputs;
  }

  // Runs a script on each switch that is in service.
  template <typename RequestsFor>
  std::vector<ServiceReplies> run_on_switches(RequestsFor requests_for) {
    std::vector<ServiceScript> scripts;
    for (ElementId element; element.value < topology.elements(); ++element.value) {
      if (!out.contains(element)) scripts.push_back({element, requests_for(element)});
    }
    return processor_->run(scripts);
  }

  std::vector<ServiceReplies> read_switches(ServiceAddress address) {
    return run_on_switches([&](ElementId) { return std::vector<ServiceRequest>{{address}}; });
  }

  void configure_switches(const SwitchSettings& settings) {
    run_on_switches([&](ElementId id) { return kind_.configure(topology, id, settings); });
  }

  const SwitchKind& kind_ = switch_kind(topology);
  const FaultManagerOptions options_;
  const std::optional<Routes> at_start_;  // what a node loads for itself, if that is known
  ServiceProcessor* processor_ = nullptr;
  Cycles settling_;
  faults::Diagnosis diagnosis_{topology};
  std::set<Component> avoided_;  // the parts that the present routes avoid
  Cycles congested_until_;
  std::vector<RouteTable> tables_;
  std::vector<std::optional<std::uint16_t>> queue_limits_;
  bool rerouted_ = false;
};

FaultManager::FaultManager(const Topology& topology, const FaultManagerOptions& options) {
  require_faults(topology);
  if (options.poll_interval.value < 1 || options.strikes < 1 || options.longest_route < 1) {
    throw InputError{
        "a fault manager's poll interval, strikes and longest route must be 1 or more"};
  }
  state_ = std::make_unique<State>(topology, options);
}

FaultManager::~FaultManager() = default;

void FaultManager::run(ServiceProcessor& processor) { state_->run(processor); }

void FaultManager::restore(const Component& component) {
  check_component(state_->topology, component);
  state_->to_restore.push_back(component);
}

const std::vector<Incident>& FaultManager::incidents() const { return state_->incidents; }
const std::set<Component>& FaultManager::out_of_service() const { return state_->out; }
const Routes& FaultManager::routes() const { return state_->routes; }
std::optional<Cycles> FaultManager::sound_since() const { return state_->sound_since; }

}  // namespace weft

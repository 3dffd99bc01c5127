#include "draw.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace weft::faults {
namespace {

constexpr int kLongestRandomBurst = 200;

// Memories hold nine tenths of the state, so half the draws weight signals equally, not by bits.
StateBit draw_state_bit(const std::vector<StateSignal>& state, bool shadows, Random& random) {
  const bool by_bit = random.chance(0.5);
  const auto weight = [&](const StateSignal& signal) {
    return by_bit ? signal.words * signal.bits : 1;
  };
  int total = 0;
  for (const StateSignal& signal : state) total += weight(signal);
  auto signal = state.begin();
  for (int left = random.below(total); (left -= weight(*signal)) >= 0;) ++signal;
  const Copy copy = random.chance(0.5) && shadows ? Copy::kShadow : Copy::kMaster;
  return {copy, signal->name, random.below(signal->words), random.below(signal->bits)};
}

FaultType draw_type(FaultKind kind, Random& random) {
  constexpr std::array kOnWires{FaultType::kFlip,  FaultType::kFlip,     FaultType::kBurst,
                                FaultType::kBurst, FaultType::kStuckLow, FaultType::kStuckHigh};
  constexpr std::array kOthers{FaultType::kStateFlip, FaultType::kDeadLink, FaultType::kDeadElement,
                               FaultType::kDeadNode, FaultType::kNodeReset};
  return kind == FaultKind::kLink ? kOnWires[random.below(kOnWires.size())]
                                  : kOthers[static_cast<int>(kind) - 1];
}

// The elements that a part is, or is cabled to.
std::set<ElementId> elements_at(const Topology& topology, const Component& part) {
  if (const auto* element = std::get_if<ElementId>(&part)) return {*element};
  std::set<ElementId> elements;
  for (const LinkId id : links_of(topology, part)) {
    const Link& link = topology.links()[id.value];
    for (const LinkEnd& end : {link.from, link.to}) {
      if (const auto* port = std::get_if<ElementPort>(&end)) elements.insert(port->element);
    }
  }
  return elements;
}

Component part_of(FaultKind kind, int target) {
  if (kind == FaultKind::kLink || kind == FaultKind::kDeadLink) return LinkId{target};
  if (kind == FaultKind::kElement || kind == FaultKind::kDeadElement) return ElementId{target};
  return NodeId{target};
}

// A dead part cannot fail again, and the manager rightly removes one that fails for a third time.
bool can_be_target(const Component& part, const std::vector<Injection>& earlier) {
  int hits = 0;
  for (const Injection& injection : earlier) {
    if (injection.fault.component() != part) continue;
    if (injection.fault.permanent()) return false;
    ++hits;
  }
  return hits + 1 < FaultManagerOptions{}.strikes;
}

// Roughly how long the manager takes over a fault: a poll and a verdict, and then any new routes.
int recovery_estimate(const Topology& topology, const Fault& fault) {
  int delay = 0;
  for (const LinkId link : links_of(topology, fault.component())) {
    delay = std::max<int>(delay, topology.links()[link.value].extra_delay.value);
  }
  if (fault.permanent()) return 4000 + 150 * topology.nodes() + 100 * delay;
  return (std::holds_alternative<LinkId>(fault.component()) ? 1500 : 2500) + 10 * delay;
}

}  // namespace

std::vector<int> targets_of(FaultKind kind, const Topology& topology) {
  const bool links = kind == FaultKind::kLink || kind == FaultKind::kDeadLink;
  const bool elements = kind == FaultKind::kElement || kind == FaultKind::kDeadElement;
  std::vector<int> targets(links      ? topology.links().size()
                           : elements ? topology.elements()
                                      : topology.nodes());
  std::iota(targets.begin(), targets.end(), 0);
  std::stable_partition(targets.begin(), targets.end(), [&](int id) {
    return links && std::holds_alternative<ElementPort>(topology.links()[id].from) &&
           std::holds_alternative<ElementPort>(topology.links()[id].to);
  });
  return targets;
}

Injection FaultPicker::first(int number) {
  const Cycles time =
      kEarliestFault + Cycles{random_.below((settings_.traffic - kEarliestFault).value)};
  const FaultKind kind = settings_.kinds[number % settings_.kinds.size()];
  const std::vector<int> targets = targets_of(kind, settings_.topology);
  const FaultType type = draw_type(kind, random_);
  const int target =
      settings_.each_target ? targets[number % targets.size()] : random_.below(targets.size());
  return {settings_.fault ? *settings_.fault : fault(type, target),
          settings_.fault_time.value_or(time)};
}

Injection FaultPicker::next(const std::vector<Injection>& earlier) {
  const Topology& topology = settings_.topology;
  const Injection& last = earlier.back();
  const std::set<ElementId> last_place = elements_at(topology, last.fault.component());
  const auto is_near = [&](const Component& part) {
    return std::ranges::any_of(elements_at(topology, part),
                               [&](ElementId element) { return last_place.contains(element); });
  };

  // The campaign has made sure that some part is always left.
  for (;;) {
    const FaultKind kind = settings_.kinds[random_.below(settings_.kinds.size())];
    // Faults in neighbouring parts are the hardest to tell apart, so half the draws force that.
    const bool must_be_near = random_.chance(0.5);
    std::vector<int> targets = targets_of(kind, topology);
    std::erase_if(targets, [&](int target) {
      const Component part = part_of(kind, target);
      return !can_be_target(part, earlier) || (must_be_near && !is_near(part));
    });
    if (targets.empty()) continue;
    const FaultType type = draw_type(kind, random_);
    const int target = targets[random_.below(targets.size())];
    const Cycles wait{random_.below(recovery_estimate(topology, last.fault))};
    return {fault(type, target), last.time + wait};
  }
}

Fault FaultPicker::fault(FaultType type, int target) {
  Fault drawn{type, target};
  drawn.wire = static_cast<Wire>(random_.below(kLinkWires));
  drawn.burst = {2 + random_.below(kLongestRandomBurst - 1)};
  if (type == FaultType::kStateFlip) {
    drawn.bit = draw_state_bit(state_, settings_.options.shadows, random_);
  }
  return drawn;
}

}  // namespace weft::faults

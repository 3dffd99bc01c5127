#include "record/tracker.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "record/adapter_packet.hpp"

namespace weft {
namespace {

// Far more than a switch can hold. Only packets that a busy switch dropped add up to it.
constexpr std::size_t kMostLegsInside = 2048;

// Longer than a byte takes to reach an input, and than it is in any pipeline that is not watched.
constexpr Cycles kInputCycles{3};
constexpr Cycles kSettling{24};

// Counting stops once it is past `most`.
std::size_t differences(PacketBytes sent, PacketBytes received, std::size_t most) {
  std::size_t count = sent.size() - std::min(sent.size(), received.size());
  for (std::size_t i = 0; i < std::min(sent.size(), received.size()) && count <= most; ++i) {
    count += sent[i] != received[i];
  }
  return count;
}

template <typename Action>
void for_each_port(SwitchState::Ports ports, Action action) {
  for (; ports != 0; ports &= ports - 1) action(std::countr_zero(ports));
}

}  // namespace

Tracker::Tracker(const Topology& topology, Listener listener)
    : topology_{topology},
      kind_{switch_kind(topology)},
      listener_{std::move(listener)},
      wires_(topology.links().size()),
      switches_(topology.elements()) {
  for (int element = 0; element < topology.elements(); ++element) {
    for (int port = 0; port < topology.ports(); ++port) {
      switches_[element].inputs.push_back(topology.link_to(ElementPort{{element}, {port}}));
    }
  }
}

void Tracker::on_sending(NodeId source, Cycles created) {
  wires_[topology_.link_from(source)->value].next_created = created;
}

void Tracker::on_link_fault(LinkId link, bool broken) { wires_[link.value].broken = broken; }

void Tracker::restart_numbers() { next_number_ = 0; }

void Tracker::watch(const Network& network, const std::vector<SwitchState>& switches) {
  const Cycles now = network.now();
  for (LinkId link; link.value < std::ssize(wires_); ++link.value) {
    watch_link(link, network.wires(link), now);
  }
  for (ElementId id; id.value < std::ssize(switches_); ++id.value) {
    watch_inputs(switches_[id.value], switches[id.value], now);
    retire_legs(switches_[id.value], switches[id.value], network.pins(id).reset, now);
  }
}

void Tracker::watch_link(LinkId link, const LinkWires& wires, Cycles now) {
  using Symbol = LinkTap::Symbol;
  Wire& wire = wires_[link.value];
  const Symbol symbol = wire.tap.see(wires);
  if (symbol == Symbol::kNone) return;
  if (symbol == Symbol::kFirstByte) begin_leg(link);

  Crossing& crossing = wire.leg->crossing;
  if (wire.broken) crossing.flags |= Crossing::kDamaged;
  if (symbol == Symbol::kCut) {
    crossing.flags |= Crossing::kCutShort;
    return end_leg(link, now);
  }
  if (crossing.bursts.empty() || crossing.last() + Cycles{1} != now) {
    crossing.bursts.push_back({now});
  }
  ++crossing.bursts.back().symbols;
  if (symbol != Symbol::kCrcLow) return;
  if (wire.tap.marked_bad()) crossing.flags |= Crossing::kMarkedBad;
  end_leg(link, now);
}

void Tracker::begin_leg(LinkId link) {
  Wire& wire = wires_[link.value];
  const auto& [from, to, delay] = topology_.links()[link.value];
  wire.leg = std::make_shared<Leg>(Leg{{link}});
  if (const auto* source = std::get_if<NodeId>(&from)) {
    wire.leg->packet = {.number = next_number_++,
                        .source = *source,
                        .created = std::exchange(wire.next_created, std::nullopt)};
  } else {
    ++switches_[std::get<ElementPort>(from).element.value].sending;
  }
  if (const auto* input = std::get_if<ElementPort>(&to)) {
    switches_[input->element.value].inside.push_back(wire.leg);
    wire.unread.push_back(wire.leg);
  }
}

void Tracker::end_leg(LinkId link, Cycles now) {
  Wire& wire = wires_[link.value];
  const std::shared_ptr<Leg> leg = std::exchange(wire.leg, nullptr);
  const auto& [from, to, delay] = topology_.links()[link.value];
  leg->bytes = wire.tap.bytes();
  leg->on_link = false;
  if (const auto* output = std::get_if<ElementPort>(&from)) {
    --switches_[output->element.value].sending;
    leg->previous = find_previous(*leg, *output);
    if (leg->previous) {
      leg->previous->passed_on = true;
    } else {
      leg->packet.number = next_number_++;
    }
  } else {
    read_header(*leg, std::get<NodeId>(from));
  }
  if (std::holds_alternative<NodeId>(to)) leg->bytes = std::vector<std::uint8_t>{};
  listener_(leg, now);
}

void Tracker::read_header(Leg& leg, NodeId source) const {
  RouteEnd routed = kind_.follow_route(topology_, source, leg.bytes);
  leg.packet.destinations = std::move(routed.destinations);
  leg.packet.route.assign(leg.bytes.begin(), leg.bytes.begin() + routed.route_bytes);
  if (leg.packet.created || leg.packet.destinations.empty()) return;
  leg.packet.kind = adapter_packet_kind(PacketBytes{leg.bytes}.subspan(routed.route_bytes));
}

const std::vector<std::uint8_t>& Tracker::bytes_of(const Leg& leg) const {
  return leg.on_link ? wires_[leg.crossing.link.value].tap.bytes() : leg.bytes;
}

// The closest, since a fault may have changed some bytes on the way in.
std::shared_ptr<Leg> Tracker::find_previous(const Leg& leg, ElementPort output) const {
  std::shared_ptr<Leg> best;
  std::tuple least{leg.bytes.size() / 2, true, true};
  for (const std::shared_ptr<Leg>& candidate : switches_[output.element.value].inside) {
    if (candidate->crossing.first() >= leg.crossing.first()) break;
    const PacketBytes bytes = bytes_of(*candidate);
    const bool permitted = kind_.permits(bytes, output.port);
    const std::size_t consumed = kind_.consumed_bytes(bytes);
    if (candidate->passed_on && consumed == 1) continue;  // only a broadcast goes on twice
    const std::tuple distance{differences(leg.bytes, bytes.subspan(consumed), std::get<0>(least)),
                              !permitted, (candidate->crossing.flags & Crossing::kRefused) != 0};
    if (distance >= least) continue;
    best = candidate;
    least = distance;
    if (least == std::tuple{0U, false, false}) break;
  }
  return best;
}

bool Tracker::has_arrived(const Leg& leg, Cycles by) const {
  const Cycles delay = topology_.links()[leg.crossing.link.value].extra_delay;
  return !leg.on_link && leg.crossing.last() + delay < by;
}

void Tracker::watch_inputs(const Switch& element, const SwitchState& state, Cycles now) {
  const auto at_inputs = [&](SwitchState::Ports ports, auto action) {
    for_each_port(ports, [&](int port) {
      if (port >= std::ssize(element.inputs) || !element.inputs[port]) return;
      action(wires_[element.inputs[port]->value]);
    });
  };
  const auto flag = [&](SwitchState::Ports ports, Crossing::Flag which) {
    at_inputs(ports, [&](Wire& wire) {
      if (wire.last_read) wire.last_read->crossing.flags |= which;
    });
  };
  flag(state.spilled, Crossing::kQueued);
  at_inputs(state.route_read, [&](Wire& wire) {
    wire.last_read = wire.unread.empty() ? nullptr : wire.unread.front();
    if (!wire.last_read) return;
    wire.last_read->crossing.route_read = now;
    wire.unread.pop_front();
  });
  flag(state.refused, Crossing::kRefused);
  // A link that is recovering loses packets before their routes are read.
  at_inputs(state.empty, [&](Wire& wire) {
    if (!wire.unread.empty() && has_arrived(*wire.unread.front(), now - kInputCycles)) {
      wire.unread.pop_front();
    }
  });
}

// No signal says which packet a switch has dropped, but it has dropped all that it no longer holds.
void Tracker::retire_legs(Switch& element, const SwitchState& state, bool reset, Cycles now) {
  bool drained = state.queue_bytes == 0 && element.sending == 0;
  for (int port = 0; drained && port < std::ssize(element.inputs); ++port) {
    drained = !element.inputs[port] || (state.empty >> port & 1U) != 0;
  }
  element.drained_cycles = drained ? std::min<int>(element.drained_cycles + 1, kSettling.value) : 0;

  const auto is_gone = [&](const Leg& leg) {
    if ((state.idle || reset) && element.sending == 0) return has_arrived(leg, now);
    // The broadcaster may hold a short packet, unseen, while it waits for its outputs.
    if (kind_.consumed_bytes(leg.bytes) > 1) return false;
    const bool refused = (leg.crossing.flags & Crossing::kRefused) != 0;
    return (refused || element.drained_cycles == kSettling.value) &&
           has_arrived(leg, now - kSettling);
  };
  std::size_t excess = element.inside.size() - std::min(element.inside.size(), kMostLegsInside);
  std::erase_if(element.inside, [&](const std::shared_ptr<Leg>& leg) {
    if (leg->on_link) return false;
    if (!leg->passed_on) {
      if (excess == 0 && !is_gone(*leg)) return false;
      excess -= excess > 0;
      listener_(leg, now);
    }
    std::erase(wires_[leg->crossing.link.value].unread, leg);
    leg->bytes = std::vector<std::uint8_t>{};
    return true;
  });
}

void Tracker::finish(Cycles now) {
  for (LinkId link; link.value < std::ssize(wires_); ++link.value) {
    if (!wires_[link.value].leg) continue;
    wires_[link.value].leg->crossing.flags |= Crossing::kUnfinished;
    end_leg(link, now);
  }
  for (Switch& element : switches_) {
    for (const std::shared_ptr<Leg>& leg : std::exchange(element.inside, {})) {
      if (leg->passed_on) continue;
      leg->crossing.flags |= Crossing::kUnfinished;
      listener_(leg, now);
    }
  }
}

// A leg on a link has no previous one yet, but that one is still inside the switch behind it.
bool Tracker::any_under_way(const std::function<bool(const Leg&)>& test) const {
  return std::ranges::any_of(switches_, [&](const Switch& element) {
    return std::ranges::any_of(element.inside,
                               [&](const auto& leg) { return test(leg->first_leg()); });
  });
}

}  // namespace weft

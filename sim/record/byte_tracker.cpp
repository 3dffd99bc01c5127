#include "record/byte_tracker.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "record/adapter_packet.hpp"

namespace weft {
namespace {

// Far more than a switch can hold. Only packets that a busy switch dropped add up to it.
constexpr std::size_t kMostHopsInside = 2048;

// Upper bounds on a byte's time to reach an input, and on its time in a switch's unseen pipelines.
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

ByteTracker::ByteTracker(const Topology& topology, Listener listener)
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

void ByteTracker::on_sending(NodeId source, Cycles created) {
  wires_[topology_.link_from(source)->value].next_created = created;
}

void ByteTracker::on_link_fault(LinkId link, bool broken) { wires_[link.value].broken = broken; }

void ByteTracker::watch(const Network& network, const std::vector<SwitchState>& switches) {
  const Cycles now = network.now();
  for (LinkId link; link.value < std::ssize(wires_); ++link.value) {
    watch_link(link, network.wires(link), now);
  }
  for (ElementId id; id.value < std::ssize(switches_); ++id.value) {
    watch_inputs(switches_[id.value], switches[id.value], now);
    retire_hops(switches_[id.value], switches[id.value], network.pins(id).reset, now);
  }
}

void ByteTracker::watch_link(LinkId link, const LinkWires& wires, Cycles now) {
  using Symbol = LinkTap::Symbol;
  Wire& wire = wires_[link.value];
  const Symbol symbol = wire.tap.sample(wires);
  if (symbol == Symbol::kNone) return;
  if (symbol == Symbol::kFirstByte) begin_hop(link);

  Crossing& crossing = wire.hop->crossing;
  if (wire.broken) crossing.flags |= Crossing::kDamaged;
  if (symbol == Symbol::kCut) {
    crossing.flags |= Crossing::kCutShort;
    return end_hop(link, now);
  }
  add_cycle(crossing.bursts, now);
  if (symbol != Symbol::kCrcLow) return;
  if (wire.tap.marked_bad()) crossing.flags |= Crossing::kMarkedBad;
  end_hop(link, now);
}

void ByteTracker::begin_hop(LinkId link) {
  Wire& wire = wires_[link.value];
  const auto& [from, to, delay] = topology_.links()[link.value];
  wire.hop = std::make_shared<Hop>(Hop{{link}});
  if (const auto* source = std::get_if<NodeId>(&from)) {
    wire.hop->packet = {.number = take_number(),
                        .source = *source,
                        .created = std::exchange(wire.next_created, std::nullopt)};
  } else {
    ++switches_[std::get<ElementPort>(from).element.value].sending;
  }
  if (const auto* input = std::get_if<ElementPort>(&to)) {
    switches_[input->element.value].inside.push_back(wire.hop);
    wire.unread.push_back(wire.hop);
  }
}

void ByteTracker::end_hop(LinkId link, Cycles now) {
  Wire& wire = wires_[link.value];
  const std::shared_ptr<Hop> hop = std::exchange(wire.hop, nullptr);
  const auto& [from, to, delay] = topology_.links()[link.value];
  hop->bytes = wire.tap.bytes();
  hop->on_link = false;
  if (const auto* output = std::get_if<ElementPort>(&from)) {
    --switches_[output->element.value].sending;
    hop->previous = find_previous(*hop, *output);
    if (hop->previous) {
      hop->previous->passed_on = true;
    } else {
      hop->packet.number = take_number();
    }
  } else {
    read_header(*hop, std::get<NodeId>(from));
  }
  if (std::holds_alternative<NodeId>(to)) hop->bytes = std::vector<std::uint8_t>{};
  listener_(hop, now);
}

void ByteTracker::read_header(Hop& hop, NodeId source) const {
  RouteEnd routed = kind_.follow_route(topology_, source, hop.bytes);
  hop.packet.destinations = std::move(routed.destinations);
  hop.packet.route.assign(hop.bytes.begin(), hop.bytes.begin() + routed.route_bytes);
  if (hop.packet.created || hop.packet.destinations.empty()) return;
  hop.packet.kind = adapter_packet_kind(PacketBytes{hop.bytes}.subspan(routed.route_bytes));
}

const std::vector<std::uint8_t>& ByteTracker::bytes_of(const Hop& hop) const {
  return hop.on_link ? wires_[hop.crossing.link.value].tap.bytes() : hop.bytes;
}

// Finds the hop that this one continues: the closest match, since a fault may have changed bytes.
std::shared_ptr<Hop> ByteTracker::find_previous(const Hop& hop, ElementPort output) const {
  std::shared_ptr<Hop> best;
  std::tuple least{hop.bytes.size() / 2, true, true};
  for (const std::shared_ptr<Hop>& candidate : switches_[output.element.value].inside) {
    if (candidate->crossing.first() >= hop.crossing.first()) break;
    const PacketBytes bytes = bytes_of(*candidate);
    const bool permitted = kind_.permits(bytes, output.port);
    const std::size_t consumed = kind_.consumed_bytes(bytes);
    if (candidate->passed_on && consumed == 1) continue;  // only a broadcast goes on twice
    const std::tuple distance{differences(hop.bytes, bytes.subspan(consumed), std::get<0>(least)),
                              !permitted, (candidate->crossing.flags & Crossing::kRefused) != 0};
    if (distance >= least) continue;
    best = candidate;
    least = distance;
    if (least == std::tuple{0U, false, false}) break;
  }
  return best;
}

bool ByteTracker::has_arrived(const Hop& hop, Cycles by) const {
  const Cycles delay = topology_.links()[hop.crossing.link.value].extra_delay;
  return !hop.on_link && hop.crossing.last() + delay < by;
}

void ByteTracker::watch_inputs(const Switch& element, const SwitchState& state, Cycles now) {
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
void ByteTracker::retire_hops(Switch& element, const SwitchState& state, bool reset, Cycles now) {
  bool drained = state.queue_bytes == 0 && element.sending == 0;
  for (int port = 0; drained && port < std::ssize(element.inputs); ++port) {
    drained = !element.inputs[port] || (state.empty >> port & 1U) != 0;
  }
  element.drained_cycles = drained ? std::min<int>(element.drained_cycles + 1, kSettling.value) : 0;

  const auto is_gone = [&](const Hop& hop) {
    if ((state.idle || reset) && element.sending == 0) return has_arrived(hop, now);
    // The broadcaster may hold a short packet, unseen, while it waits for its outputs.
    if (kind_.consumed_bytes(hop.bytes) > 1) return false;
    const bool refused = (hop.crossing.flags & Crossing::kRefused) != 0;
    return (refused || element.drained_cycles == kSettling.value) &&
           has_arrived(hop, now - kSettling);
  };
  std::size_t excess = element.inside.size() - std::min(element.inside.size(), kMostHopsInside);
  std::erase_if(element.inside, [&](const std::shared_ptr<Hop>& hop) {
    if (hop->on_link) return false;
    if (!hop->passed_on) {
      if (excess == 0 && !is_gone(*hop)) return false;
      excess -= excess > 0;
      listener_(hop, now);
    }
    std::erase(wires_[hop->crossing.link.value].unread, hop);
    hop->bytes = std::vector<std::uint8_t>{};
    return true;
  });
}

void ByteTracker::finish(Cycles now) {
  for (LinkId link; link.value < std::ssize(wires_); ++link.value) {
    if (!wires_[link.value].hop) continue;
    wires_[link.value].hop->crossing.flags |= Crossing::kUnfinished;
    end_hop(link, now);
  }
  for (Switch& element : switches_) {
    for (const std::shared_ptr<Hop>& hop : std::exchange(element.inside, {})) {
      if (hop->passed_on) continue;
      hop->crossing.flags |= Crossing::kUnfinished;
      listener_(hop, now);
    }
  }
}

// A hop on a link has no previous one yet, but that one is still inside the switch behind it.
bool ByteTracker::any_under_way(const std::function<bool(const Hop&)>& test) const {
  return std::ranges::any_of(switches_, [&](const Switch& element) {
    return std::ranges::any_of(element.inside,
                               [&](const auto& hop) { return test(hop->first_hop()); });
  });
}

}  // namespace weft

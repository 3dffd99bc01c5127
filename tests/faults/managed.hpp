// A machine with a fault manager, and programs that know nothing of it.
#pragma once

#include <gmock/gmock.h>

#include "weft/tb/fault.hpp"

namespace weft::manager_test {

using testing::ElementsAre;
using testing::IsEmpty;

inline constexpr NodeId kFar{7};
inline constexpr Cycles kTimeToRecover{50'000};

inline ClusterOptions limited(ClusterOptions options) {
  options.time_limit = Cycles{500'000};
  return options;
}

class Managed {
 public:
  explicit Managed(const char* spec, Routing routing = Routing::kFixed, ClusterOptions cluster = {})
      : Managed{Topology::parse(spec), routing, std::move(cluster)} {}

  explicit Managed(const Topology& topology, Routing routing = Routing::kFixed,
                   ClusterOptions cluster = {})
      : machine{topology,
                {.cluster = limited(std::move(cluster)),
                 .routing = routing,
                 .fault_manager = FaultManagerOptions{}}} {}

  FaultManager& manager() { return machine.fault_manager(); }
  Network& network() { return machine.cluster().network(); }

  // The link by which node 0's packets for the far node leave their first element.
  LinkId busy_link() {
    const Route route = manager().routes().route({0}, kFar);
    return *machine.topology().link_from(paths(machine.topology(), {0}, route).at(0).at(0));
  }

  void break_soon(const Fault& fault, Cycles delay = Cycles{1000}) {
    inject(machine, fault, machine.now() + delay);
  }

  void idle(Cycles duration) {
    machine.run({1}, [&](Node& node) { node.compute(duration); });
  }

  // Numbered messages both ways between node 0 and the far one. Returns how long they took.
  Cycles converse(int messages = 10) {
    const Cycles start = machine.now();
    machine.run({0, kFar.value}, [&](Node& node) {
      const NodeId peer{kFar.value - node.id().value};
      for (int i = 0; i < messages; ++i) {
        const Bytes bytes(100 + 77 * i, static_cast<std::byte>(i));
        node.send(peer, Tag{i}, bytes);
        const Message message = node.receive(peer);
        ASSERT_EQ(message.tag.value, i);
        ASSERT_EQ(message.bytes, bytes);
      }
    });
    return machine.now() - start;
  }

  std::vector<std::pair<Component, bool>> blamed() {
    std::vector<std::pair<Component, bool>> list;
    for (const Incident& one : manager().incidents()) list.emplace_back(one.blamed, one.permanent);
    return list;
  }

  // Between two of the manager's polls, when the service port is free.
  std::uint16_t read(ElementId element, ServiceAddress address) {
    const auto polled = manager().sound_since();
    machine.cluster().run_until([&] { return manager().sound_since() != polled; }, kTimeToRecover);
    return network().service({{element, {address}}}, [&] { network().step(); }).at(0);
  }

  Machine machine;
};

inline std::pair<Component, bool> permanent(Component part) { return {part, true}; }
inline std::pair<Component, bool> transient(Component part) { return {part, false}; }

inline Outcome outcome_of_send(Node& node, NodeId peer) {
  try {
    node.send(peer, {}, bytes_of("hello"));
    return Outcome::kOk;
  } catch (const TransferError& error) {
    return error.outcome();
  }
}

}  // namespace weft::manager_test

// All that software must know about a kind of switch. The simulator, driver, fault manager,
// recorder and command ask this type, and never which kind they have. docs/development.md lists
// what a new kind must supply.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weft/fabric/service.hpp"
#include "weft/topology/routes.hpp"

namespace weft {

// What a switch's registers can say about one of its ports.
enum class PortFlag {
  // These are the port's state at the moment of reading.
  kInputUp,
  kOutputUp,
  kInCircuit,
  kStalled,  // the output is waiting for credit

  // These are errors, which stay set until a 1 is written to them.
  kCrcError,
  kFramingError,
  kLinkLost,
  kDropped,
  kInputTimedOut,
  kOutputTimedOut,
  kCircuitTimedOut,
};

constexpr bool is_error(PortFlag flag) { return flag >= PortFlag::kCrcError; }

// Where a flag's bits are. Port 0 has `first_bit`, and the others follow, into later words if need
// be.
struct FlagBits {
  ServiceAddress first_word;
  std::uint32_t first_bit = 0;

  ServiceAddress word_of(PortId port) const {
    return ServiceAddress{first_word.value + (first_bit + port.value) / 16};
  }
  bool is_set(std::uint16_t word, PortId port) const {
    return (word >> (first_bit + port.value) % 16 & 1U) != 0;
  }
};

// A counter for each input, at consecutive addresses.
struct PortCounters {
  ServiceAddress first;

  ServiceAddress of(PortId port) const { return ServiceAddress(first.value + port.value); }
};

// What every switch that has a service port has behind it.
struct ServiceRegisters {
  ServiceAddress restart;
  ServiceAddress timeout;
  std::uint16_t managed_timeout;  // under a fault manager; not the reset value, so a reset shows
  PortCounters refusals;
  PortCounters link_errors;
};

struct QueueRegisters {
  ServiceAddress limit;
  ServiceAddress used;
};

// What is left empty is not written, and nor is what the kind of switch does not have.
struct SwitchSettings {
  std::optional<std::uint16_t> timeout{};  // in cycles, or 0 for never
  std::optional<bool> diagnostic{};        // throw every packet away
  std::optional<std::uint16_t> queue_chunks{};
  std::optional<std::uint64_t> disabled_outputs{};  // bit p is port p
  const Routes* routes = nullptr;                   // forbid every turn that these do not take
};

using PacketBytes = std::span<const std::uint8_t>;  // without the link's trailer

struct RouteEnd {
  std::size_t route_bytes = 0;
  std::vector<NodeId> destinations{};  // none if the route leads nowhere
};

// No member has a default, so the compiler warns of any that a new kind leaves out.
struct SwitchKind {
  std::string_view name;             // its Verilog wrapper in the simulator is weft_sim_NAME
  std::string_view route_byte_unit;  // as the heading of a table gives it

  // Whether a network is one nonblocking switch that makes circuits. Its nodes can then broadcast,
  // no packet is blocked on its way to a free node, and only a receiver limits a packet's length.
  bool is_matrix;
  // Whether its links carry wide flits on virtual channels, and not bytes. Nodes then join through
  // terminals and gearboxes.
  bool carries_flits;

  Cycles start_up;       // from the end of a reset until the service port listens
  Cycles first_credits;  // from the last setting until nodes can send at full rate

  std::optional<ServiceRegisters> service;  // a lossless switch has none, and takes no faults
  std::optional<QueueRegisters> central_queue;
  std::optional<FlagBits> shadow_mismatch;  // one bit; only a kind with a lockstep shadow has it
  std::map<PortFlag, FlagBits> flags;       // those that it has

  // The writes that give one switch these settings, in the order in which to make them.
  std::vector<ServiceRequest> (*configure)(const Topology&, ElementId, const SwitchSettings&);

  // These read a packet as it reaches a switch: how many bytes the switch takes off its front, and
  // whether it may leave by an output.
  std::size_t (*consumed_bytes)(PacketBytes);
  bool (*permits)(PacketBytes, PortId output);
  // This reads a packet as it leaves its source.
  RouteEnd (*follow_route)(const Topology&, NodeId source, PacketBytes);

  bool has_shadow() const { return shadow_mismatch.has_value(); }

  // The name of a switch's scope in a waveform.
  std::string instance_name(ElementId id) const {
    return std::string{name} + (is_matrix ? "" : std::to_string(id.value));
  }
};

const SwitchKind& element_kind();
const SwitchKind& crossbar_kind();
const SwitchKind& router_kind();
const SwitchKind& switch_kind(const Topology& topology);

// Throws InputError unless the network's switches can have faults, and report them.
void require_faults(const Topology& topology);

}  // namespace weft

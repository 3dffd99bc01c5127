// A node as the driver sees it: the adapter's registers, the node's memory, an interrupt and a
// clock. Calls pass only numbers, bytes and text, so they can cross to another process or a board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "weft/topology/types.hpp"

namespace weft {

using Address = std::uint32_t;  // in a node's memory

enum class Privilege { kUser, kSystem };

// The adapter refused a register access, or an address is outside the node's memory.
class BusError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Says what a program waits for. It is asked only when the wait turns out to be endless.
class WaitReason {
 public:
  virtual std::string describe() const = 0;  // such as "a message from node 3 with tag 7"
  // The part of describe() that tells of messages which have come and not been received, if any.
  virtual std::string describe_unreceived() const { return {}; }

 protected:
  ~WaitReason() = default;
};

class Device {
 public:
  virtual ~Device() = default;

  // An AXI4-Lite transaction each.
  virtual std::uint32_t read_register(std::uint32_t offset, Privilege privilege) = 0;
  virtual void write_register(std::uint32_t offset, std::uint32_t value, Privilege privilege) = 0;

  // The processor's loads and stores, which take time. Memory starts at address 0.
  virtual std::uint32_t memory_bytes() const = 0;
  virtual void read_memory(Address address, std::span<std::byte> bytes) = 0;
  virtual void write_memory(Address address, std::span<const std::byte> bytes) = 0;

  // Map a program's own buffer to a node address: in before the adapter reads it, out after the
  // adapter has written it. On a real node it is in that memory already, so these take no time.
  virtual void map_in(Address address, std::span<const std::byte> buffer) = 0;
  virtual void map_out(Address address, std::span<std::byte> buffer) = 0;

  virtual Cycles now() const = 0;

  // Sleeps until the interrupt line is high, and returns true, or until `deadline`.
  virtual bool wait_for_interrupt(std::optional<Cycles> deadline, const WaitReason& reason) = 0;
};

}  // namespace weft

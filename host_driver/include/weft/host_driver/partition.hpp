// Nodes that are set apart to run one program. They number each other from 0, and their adapters
// refuse messages, puts and gets from outside.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "weft/firmware/orders.hpp"
#include "weft/firmware/riscv/memory_map.hpp"
#include "weft/host_driver/device.hpp"
#include "weft/host_driver/message.hpp"

namespace weft {

namespace driver {
class Engine;
}

using firmware::ProgramState;
using firmware::Signal;

// Where an image is loaded, on either kind of node. All below it is the firmware's.
inline constexpr Address kProgramAddress = riscv::kProgramAddress;

// Held by the node that allocated it: its host. The other members are its satellites, and a call
// that names no member applies to all of those. Destroying it releases it. A member whose node
// is reset has left, and calls that concern it throw a TransferError, except for release().
class [[nodiscard]] Partition {
 public:
  Partition(std::weak_ptr<driver::Engine> engine, std::vector<NodeId> members);
  Partition(Partition&& other) noexcept;
  Partition& operator=(Partition&& other) noexcept;
  ~Partition();

  int size() const { return static_cast<int>(members_.size()); }  // 0 once released
  NodeId real_id(NodeId member) const;

  // Ends their programs, and gives them this one, which each verifies.
  void load(ByteView image, Timeout timeout = {});
  // Starts the program. After halt(), lets it go on wherever it had not ended.
  void run(std::uint32_t parameter = 0, Timeout timeout = {});
  void halt(Timeout timeout = {});
  // Waits until no satellite's program is running.
  void wait(Timeout timeout = {});
  ProgramState state(NodeId member, Timeout timeout = {});

  // Read and write a member's memory by remote DMA. Its processor takes no part.
  Bytes peek(NodeId member, Address address, std::size_t bytes, Timeout timeout = {});
  void poke(NodeId member, Address address, ByteView bytes, Timeout timeout = {});
  // Writes every satellite's memory: by broadcast on a crossbar, and otherwise along a tree.
  void poke_all(Address address, ByteView bytes, Timeout timeout = {});

  // Ends their programs, and returns every member to the partition of the whole machine.
  void release(Timeout timeout = {});

 private:
  std::shared_ptr<driver::Engine> enter() const;
  void release_later();

  std::weak_ptr<driver::Engine> engine_;
  std::vector<NodeId> members_;  // real numbers
  Cycles formed_;
  bool has_run_ = false;
  bool halted_ = false;
  bool may_be_running_ = false;
};

}  // namespace weft

// A native node: runs one program on a fiber, and is the Device that the program sees.
#pragma once

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "axi/node_bus.hpp"
#include "weft/sim/cluster.hpp"

namespace weft {

class Fiber;

class Processor final : public Device {
 public:
  Processor(NodeId id, const Network& network, NodeBus& bus, NodeMemory& memory);
  ~Processor() override;

  std::uint32_t read_register(std::uint32_t offset, Privilege privilege) override;
  void write_register(std::uint32_t offset, std::uint32_t value, Privilege privilege) override;
  std::uint32_t memory_bytes() const override { return memory_.bytes(); }
  void read_memory(Address address, std::span<std::byte> bytes) override;
  void write_memory(Address address, std::span<const std::byte> bytes) override;
  void map_in(Address address, std::span<const std::byte> buffer) override;
  void map_out(Address address, std::span<std::byte> buffer) override;
  Cycles now() const override { return network_.now(); }
  bool wait_for_interrupt(std::optional<Cycles> deadline, const WaitReason& reason) override;

  void load(NodeProgram program, std::size_t stack_bytes);
  void unload();

  bool due(Cycles time) const;
  std::exception_ptr resume();  // returns the exception that ended the program, if one did

  // Makes the program's next sleep throw RunEnded, and from `force_at`, any call that takes time.
  void end(Cycles force_at) { ending_ = std::min(force_at, ending_.value_or(force_at)); }
  void wake();

  NodeId id() const { return id_; }
  bool finished() const { return wait_ == Wait::kFinished; }
  bool in_main() const { return in_main_; }
  bool asleep() const { return wait_ == Wait::kInterrupt; }
  std::optional<Cycles> deadline() const { return deadline_; }
  std::optional<WaitingNode> describe() const;  // empty if it has nothing to do

 private:
  enum class Wait { kRunning, kTime, kFreeBus, kReply, kInterrupt, kFinished };

  void execute(const NodeProgram& program);
  void enter() const;
  void block(Wait wait, std::optional<Cycles> deadline = {});
  bool must_end(Cycles time) const;
  std::uint32_t transact(const RegisterAccess& access);

  // Calls `move(offset, count)` for the bytes of each word touched, at the end of that word's
  // cycle.
  template <typename Move>
  void word_by_word(Address address, std::size_t bytes, Move move);

  NodeId id_;
  const Network& network_;
  NodeBus& bus_;
  NodeMemory& memory_;
  std::unique_ptr<Fiber> fiber_;
  Wait wait_ = Wait::kFinished;
  std::optional<Cycles> deadline_;
  const WaitReason* reason_ = nullptr;
  bool in_main_ = false;
  bool woken_ = false;      // while it was not asleep
  bool unwinding_ = false;  // blocked in a destructor that an exception called
  std::optional<Cycles> ending_;
  bool told_to_end_ = false;
  std::exception_ptr failure_;
};

}  // namespace weft

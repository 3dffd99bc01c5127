#include "cluster/processor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cluster/adapter_network.hpp"
#include "engine/fiber.hpp"

namespace weft {

Processor::Processor(NodeId id, const Network& network, NodeBus& bus, NodeMemory& memory)
    : id_{id}, network_{network}, bus_{bus}, memory_{memory} {}

Processor::~Processor() = default;

void Processor::load(NodeProgram program, std::size_t stack_bytes) {
  fiber_ = std::make_unique<Fiber>(stack_bytes,
                                   [this, program = std::move(program)] { execute(program); });
  wait_ = Wait::kTime;
  deadline_ = now();
  in_main_ = true;
}

void Processor::unload() {
  fiber_.reset();
  wait_ = Wait::kFinished;
  deadline_ = ending_ = std::nullopt;
  in_main_ = woken_ = unwinding_ = told_to_end_ = false;
}

void Processor::execute(const NodeProgram& program) {
  try {
    if (program.main && !ending_) program.main(*this);
    in_main_ = false;
    if (program.background && !ending_) program.background(*this);
  } catch (const RunEnded&) {
    if (!ending_) failure_ = std::current_exception();
  } catch (...) {
    failure_ = std::current_exception();
  }
  in_main_ = false;
  wait_ = Wait::kFinished;
}

void Processor::wake() {
  if (asleep()) {
    deadline_ = now();
  } else {
    woken_ = true;
  }
}

bool Processor::must_end(Cycles time) const {
  return ending_ && !unwinding_ && (asleep() || time >= *ending_);
}

bool Processor::due(Cycles time) const {
  if (finished()) return false;
  if (must_end(time) || (deadline_ && time >= *deadline_)) return true;
  return (wait_ == Wait::kInterrupt && bus_.interrupt) || (wait_ == Wait::kReply && !bus_.busy()) ||
         (wait_ == Wait::kFreeBus && bus_.may_start());
}

std::exception_ptr Processor::resume() {
  wait_ = Wait::kRunning;
  deadline_.reset();
  fiber_->resume();
  return std::exchange(failure_, nullptr);
}

void Processor::enter() const {
  if (wait_ == Wait::kRunning) return;
  throw std::logic_error{
      fmt::format("only node {}'s own program may make calls that take time", id_.value)};
}

void Processor::block(Wait wait, std::optional<Cycles> deadline) {
  wait_ = wait;
  deadline_ = deadline;
  unwinding_ = std::uncaught_exceptions() > 0;
  // A program that swallows RunEnded and waits again must not keep the others from ending.
  if (!due(now()) || (told_to_end_ && must_end(now()))) fiber_->suspend();
  wait_ = wait;
  const bool ends = must_end(now());
  wait_ = Wait::kRunning;
  deadline_.reset();
  if (!ends) return;
  told_to_end_ = true;
  throw RunEnded{};
}

std::uint32_t Processor::transact(const RegisterAccess& access) {
  enter();
  const auto failure = [&](const char* why) {
    return BusError{fmt::format("node {}: {} register {:#x} {} privilege failed: {}", id_.value,
                                access.write ? "writing" : "reading", access.offset,
                                access.privileged ? "with" : "without", why)};
  };
  if (!bus_.has_adapter) throw failure("the node's adapter belongs to its own processor");
  if (access.offset >= kRegisterSpaceBytes) throw failure("offsets end at 0xffff");
  block(Wait::kFreeBus);
  bus_.start(access);
  block(Wait::kReply);
  const RegisterReply reply = bus_.reply();
  if (reply.kind == RegisterReply::Kind::kCutByReset) throw failure("the adapter was reset");
  if (reply.kind == RegisterReply::Kind::kRefused) {
    throw failure("the adapter has no such register, or it needs privilege");
  }
  return reply.value;
}

std::uint32_t Processor::read_register(std::uint32_t offset, Privilege privilege) {
  return transact({offset, privilege == Privilege::kSystem});
}

void Processor::write_register(std::uint32_t offset, std::uint32_t value, Privilege privilege) {
  transact({offset, privilege == Privilege::kSystem, value});
}

template <typename Move>
void Processor::word_by_word(Address address, std::size_t bytes, Move move) {
  enter();
  memory_.check(address, bytes);
  for (std::size_t done = 0; done < bytes;) {
    const std::size_t count = std::min(bytes - done, kWordBytes - (address + done) % kWordBytes);
    block(Wait::kTime, now() + Cycles{1});
    move(done, count);
    done += count;
  }
}

void Processor::read_memory(Address address, std::span<std::byte> bytes) {
  word_by_word(address, bytes.size(), [&](std::size_t offset, std::size_t count) {
    memory_.read(address + offset, bytes.subspan(offset, count));
  });
}

void Processor::write_memory(Address address, std::span<const std::byte> bytes) {
  word_by_word(address, bytes.size(), [&](std::size_t offset, std::size_t count) {
    memory_.write(address + offset, bytes.subspan(offset, count));
  });
}

void Processor::map_in(Address address, std::span<const std::byte> buffer) {
  memory_.write(address, buffer);
}

void Processor::map_out(Address address, std::span<std::byte> buffer) {
  memory_.read(address, buffer);
}

bool Processor::wait_for_interrupt(std::optional<Cycles> deadline, const WaitReason& reason) {
  enter();
  reason_ = &reason;
  block(Wait::kInterrupt, std::exchange(woken_, false) ? now() : deadline);
  return bus_.interrupt;
}

std::optional<WaitingNode> Processor::describe() const {
  if (!in_main_ && asleep() && reason_->describe().empty()) return std::nullopt;
  const std::string what = asleep()               ? "waits for " + reason_->describe()
                           : wait_ == Wait::kTime ? "is using its memory"
                                                  : "waits for its adapter's registers";
  return WaitingNode{id_,
                     what + (in_main_ ? "" : ", in the background") +
                         (unwinding_ ? ", while an exception unwinds it" : ""),
                     asleep() ? reason_->describe_unreceived() : ""};
}

}  // namespace weft

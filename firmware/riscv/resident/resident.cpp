// Runs, stops and interrupts the program, as orders say.
#include "resident.hpp"

namespace weft::riscv {
namespace {

namespace reg = firmware::reg;
using firmware::Channel;
using firmware::Signal;
using enum ProcessorState::Register;

// Interrupt causes, as weft_node_core numbers them.
constexpr uint32_t kIllegalInstruction = 1U << 1;  // ECALL is one
constexpr uint32_t kBadAccess = 1U << 2 | 1U << 4;

constexpr uint32_t kEcall = 0x73;

// The outermost function returns here. A program may not fetch from here, so returning traps.
constexpr uint32_t kReturnAddress = kProgramAddress - 8;

constexpr uint32_t kUserRegisters = firmware::registers_of(Channel::kUser);

// The user channel cannot read the firmware's memory, so its one request is kept above the stack.
uint32_t stack_top() { return ram_bytes() - firmware::Rings::kEntryBytes; }

void enable_user_interrupts(bool enable) {
  using Interrupts = reg::Channel::Interrupts;
  constexpr uint32_t kBoth = Interrupts::kCompletion.mask() | Interrupts::kInbound.mask();
  ResidentBus::write_register(kUserRegisters + Interrupts::kOffset, enable ? kBoth : 0);
}

}  // namespace

void ResidentBus::sleep(Time deadline) {
  constexpr Time kLongest = 1U << 30;  // the port compares 32 bits
  if (deadline == firmware::kNever) {
    port(Port::kSleep) = 0;
  } else if (const Time time = now(); deadline > time) {
    port(Port::kSleepUntil) = deadline - time < kLongest ? deadline : time + kLongest;
  }
}

[[gnu::cold]] Resident::Resident(const Configuration& configuration)
    : system_({}, *this,
              {configuration.number, configuration.nodes,
               (configuration.flags & Configuration::kCrossbar) != 0, ram_bytes(),
               kSystemAreaAddress, configuration.secret}),
      may_order_((configuration.flags & Configuration::kMayOrder) != 0) {
  static_assert(kSystemAreaAddress + decltype(system_)::kAreaBytes <= kConfigurationAddress);
  if ((configuration.flags & Configuration::kWholeMachine) != 0) {
    system_.partition().join_whole_machine();
  }
  system_.open();
}

ProcessorState& Resident::interrupted(uint32_t causes) {
  enable_user_interrupts(false);  // so a program that enables them is interrupted only once
  if (on_core_ != nullptr) take_exception(*on_core_, causes);
  for (;;) {
    const uint32_t status = ResidentBus::read_register(reg::Status::kOffset);
    system_.serve(status);
    if (port(Port::kStart) != 0) {
      on_install({kProgramAddress, 4});
      start(reinterpret_cast<const Configuration*>(kConfigurationAddress)->parameter);
    }
    on_core_ = in_call_                                   ? &function_
               : program_state_ == ProgramState::kRunning ? &program_
                                                          : nullptr;
    if (on_core_ == nullptr) {
      ResidentBus::sleep(system_.next_due());
    } else if (wait_is_over(*on_core_, status)) {
      user_channel_used_ = true;
      return on_core_->state;
    } else {
      enable_user_interrupts(on_core_->wait == Thread::Wait::kEvent);
      const Time due = system_.next_due();
      ResidentBus::sleep(due < on_core_->deadline ? due : on_core_->deadline);
      enable_user_interrupts(false);
    }
  }
}

void Resident::take_exception(Thread& thread, uint32_t causes) {
  if ((causes & (kIllegalInstruction | kBadAccess)) == 0) return;
  const uint32_t at = thread.state.x[kPc] - 4;
  if ((causes & kBadAccess) == 0) {
    if (at == kReturnAddress) return end(thread, false, thread.state.x[kA0]);
    if (in_program_memory(at, 4) && ResidentBus::load(at) == kEcall && provide_service(thread))
      return;
  }
  end(thread, true, at);
}

bool Resident::wait_is_over(Thread& thread, uint32_t status) {
  constexpr uint32_t kUserEvents =
      reg::Status::kUserCompletion.mask() | reg::Status::kUserInbound.mask();
  if (thread.wait == Thread::Wait::kNothing) return true;
  const bool calling = thread.wait == Thread::Wait::kCall;
  const bool happened =
      calling ? thread.call.finished() : (status & kUserEvents) != 0 || has_external_call_;
  if (!happened && now() < thread.deadline) return false;
  if (calling) thread.order->result = thread.call.end();
  thread.wait = Thread::Wait::kNothing;
  return true;
}

void Resident::prepare(Thread& thread, uint32_t entry, uint32_t stack, uint32_t argument) {
  thread.state = {};
  thread.state.x[kPc] = entry;
  thread.state.x[kRa] = kReturnAddress;
  thread.state.x[kSp] = stack;
  thread.state.x[kA0] = argument;
  thread.wait = Thread::Wait::kNothing;
  thread.order = nullptr;
  thread.call.end();
}

void Resident::start(uint32_t parameter) {
  if (!begun_) {
    finish_gets();
    prepare(program_, entry_, stack_top(), parameter);
    output(Output::kBegun, parameter);
  }
  begun_ = true;
  program_state_ = ProgramState::kRunning;
}

void Resident::reset() {
  if (begun_) life_ = firmware::life_at(now(), firmware::Restart::kUserChannel);
  if (in_call_) end(function_, true, 0);
  prepare(program_, entry_, stack_top(), 0);
  program_state_ = ProgramState::kStopped;
  begun_ = has_external_call_ = false;
  close_user_channel();
  finish_gets();
}

// `value` is the result, or the address of the instruction that trapped.
void Resident::end(Thread& thread, bool trapped, uint32_t value) {
  if (&thread == &function_) {
    in_call_ = false;
    thread.order = nullptr;
    system_.answer(caller_, {trapped ? Status::kAborted : Status::kOk, value});
    return;
  }
  program_state_ = trapped ? ProgramState::kTrapped : ProgramState::kExited;
  begun_ = has_external_call_ = false;
  close_user_channel();
  output(trapped ? Output::kTrap : Output::kExit, value);
}

// Closes the channel and its regions, so that no traffic for one program reaches the next.
void Resident::close_user_channel() {
  using Regs = reg::Channel;
  if (!user_channel_used_) return;
  user_channel_used_ = false;
  gets_may_remain_ = true;
  ResidentBus::write_register(kUserRegisters + Regs::Control::kOffset, 0);
  for (uint32_t region = 0; region < Regs::Region::kEntries; ++region) {
    ResidentBus::write_register(
        kUserRegisters + Regs::Region::at(region) + Regs::Region::Key::kOffset, 0);
  }
  firmware::await_writes(ResidentBus{});

  while (reg::Status::kUserBusy.get(ResidentBus::read_register(reg::Status::kOffset)) != 0) {
    ResidentBus::read_register(kUserRegisters + Regs::Completion::kOffset);
  }
  ResidentBus::write_register(kUserRegisters + Regs::Queue::kOffset,
                              kProgramAddress);  // empties it
}

// A fence. The adapter still answers gets that it accepted before their regions closed, and they
// must not read the next program's bytes. It answers gets in order, so this waits for an empty get
// from the node to itself.
[[gnu::cold]] void Resident::finish_gets() {
  using Regs = reg::Channel;
  if (!gets_may_remain_ || user_channel_used_) return;
  gets_may_remain_ = false;
  const firmware::Region nothing{.writable = false};
  open_region(ResidentBus{}, Channel::kUser, nothing);
  const uint32_t entry = stack_top();
  firmware::Mailbox<ResidentBus, Channel::kUser> mailbox{{}, {entry, 0, 0}};
  ResidentBus::write_register(kUserRegisters + Regs::Mailbox::kOffset, entry);
  // A tail this far ahead of the head makes the queue look full, so messages go on waiting.
  ResidentBus::write_register(kUserRegisters + Regs::QueueTail::kOffset,
                              Regs::QueueTail::kBytes.max() / 2 + 1);
  ResidentBus::write_register(kUserRegisters + Regs::Control::kOffset,
                              Regs::Control::kEnable.mask());
  mailbox.post({.operation = firmware::Operation::kGet,
                .peer = system_.partition().number(),
                .key = nothing.key()});
  mailbox.ring();
  while (!mailbox.reap()) {
  }
  mailbox.close();
  close_region(ResidentBus{}, Channel::kUser, nothing.number);
  ResidentBus::write_register(kUserRegisters + Regs::Queue::kOffset, kProgramAddress);
}

Answer Resident::on_signal(uint32_t source, Signal signal, uint32_t parameter) {
  switch (signal) {
    case Signal::kStart:
      if (entry_ == 0) return {Status::kNoProgram};
      if (in_call_ && !begun_) return {Status::kBusy};  // the call is using the program's stack
      start(parameter);
      break;
    case Signal::kStop:
      if (program_state_ == ProgramState::kRunning) program_state_ = ProgramState::kStopped;
      break;
    case Signal::kReset:
      reset();
      break;
    case Signal::kSense:
      if (parameter == firmware::kSenseHeldAsRunning && begun_) {
        return {Status::kOk, static_cast<uint32_t>(ProgramState::kRunning)};
      }
      return {Status::kOk, static_cast<uint32_t>(program_state_)};
    case Signal::kExternalCall:
      if (!begun_) return {Status::kNoProgram};
      if (has_external_call_) return {Status::kBusy};
      has_external_call_ = true;
      external_call_ = {source, parameter};
      break;
  }
  return {};
}

// The function runs without privilege, on the program's stack, with the call at the top of that.
Answer Resident::on_call(const firmware::Call& call) {
  if (call.entry == firmware::kHeartbeatEntry) return {Status::kOk, life_};
  if (!in_program_memory(call.entry, 4)) return {Status::kNoHandler};
  if (in_call_) return {Status::kBusy};
  const auto below = [](uint32_t top) { return (top - sizeof(firmware::Call)) & ~15U; };
  uint32_t stack = below(program_.state.x[kSp]);
  if (!in_program_memory(stack, sizeof(call))) stack = below(stack_top());
  *reinterpret_cast<firmware::Call*>(stack) = call;
  prepare(function_, call.entry, stack, stack);
  in_call_ = true;
  caller_ = call.caller;
  return {Status::kDeferred};
}

Answer Resident::on_install(const firmware::Image& image) {
  if (image.bytes == 0 || !in_program_memory(image.address, image.bytes))
    return {Status::kBadImage};
  entry_ = image.address;
  reset();
  return {};
}

}  // namespace weft::riscv

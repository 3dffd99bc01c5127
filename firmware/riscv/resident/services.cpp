// What the firmware does for a program's ECALL.
#include "resident.hpp"

namespace weft::riscv {
namespace {

// Checks a program's pointer. Gives null unless the whole object lies in the program's memory.
template <typename T>
T* program_object(uint32_t address) {
  return in_program_memory(address, sizeof(T)) ? reinterpret_cast<T*>(address) : nullptr;
}

}  // namespace

// False if the service or its operand is wrong, which is a trap.
bool Resident::provide_service(Thread& thread) {
  uint32_t& a0 = thread.state.x[ProcessorState::kA0];
  const auto service = Service(thread.state.x[ProcessorState::kA7]);
  switch (service) {
    case Service::kExit:
      end(thread, false, a0);
      return true;
    case Service::kSleep:
      thread.wait = Thread::Wait::kEvent;
      thread.deadline = Time{thread.state.x[ProcessorState::kA1]} << 32 | a0;
      return true;
    case Service::kIdentify: {
      auto* identity = program_object<Identity>(a0);
      if (identity == nullptr) return false;
      *identity = {system_.setup().number, system_.setup().nodes, system_.partition().number(),
                   system_.partition().size()};
      return true;
    }
    case Service::kTakeExternalCall: {
      auto* call = program_object<ExternalCall>(a0);
      if (call == nullptr) return false;
      if (has_external_call_) *call = external_call_;
      a0 = has_external_call_;
      has_external_call_ = false;
      return true;
    }
    case Service::kReadInterrupted:
    case Service::kWriteInterrupted: {
      auto* state = program_object<ProcessorState>(a0);
      if (state == nullptr) return false;
      a0 = in_call_;
      if (!in_call_) return true;
      if (service == Service::kReadInterrupted) {
        *state = program_.state;
      } else {
        if (state->x[ProcessorState::kPc] % 4 != 0) return false;
        program_.state = *state;
      }
      return true;
    }
    case Service::kOrder: {
      auto* order = program_object<OrderBlock>(a0);
      return order != nullptr && give_order(thread, *order);
    }
  }
  return false;
}

// What runs once for each order or start is marked cold, which compiles it for size.
[[gnu::cold]] bool Resident::give_order(Thread& thread, OrderBlock& order) {
  using enum OrderBlock::Kind;
  if (!may_order_) {
    order.result = {{}, {Status::kDenied}};
    return true;
  }
  const Time deadline = order.deadline;
  const firmware::Image& remote = order.remote;
  firmware::Tally tally;
  thread.order = &order;
  switch (order.kind) {
    case kPut:
    case kGet: {
      const auto move = order.kind == kPut ? &decltype(system_)::put : &decltype(system_)::get;
      tally.record(order.node, (system_.*move)(order.node, order.local, remote.address,
                                               remote.bytes, deadline));
      break;
    }
    case kSignal:
      tally = system_.signal(order.nodes, order.signal, order.parameter, deadline);
      break;
    case kCall:
      // Not waited for here: the function may call this node, and that call must get to run.
      system_.begin_call(thread.call, order.node, order.parameter, order.arguments, deadline);
      thread.wait = thread.order == &order ? Thread::Wait::kCall : Thread::Wait::kNothing;
      thread.deadline = deadline;
      return true;
    case kJoin:
      if (order.parameter > firmware::kMostNodes ||
          !in_program_memory(order.local, 2 * order.parameter))
        return false;
      tally = system_.join(order.nodes, order.local, order.parameter, deadline);
      break;
    case kLeave:
      tally = system_.leave(order.nodes, deadline);
      break;
    case kLoad:
      tally = system_.load(order.nodes, order.local, remote.address, remote.bytes, deadline);
      break;
    case kInstall:
      tally = system_.install(order.nodes, remote, deadline);
      break;
    case kBoot:
      tally = system_.boot(order.nodes, order.local, remote, order.parameter, deadline);
      break;
    default:
      return false;
  }
  if (thread.order == &order) order.result = tally;  // unless the thread was reset meanwhile
  return true;
}

}  // namespace weft::riscv

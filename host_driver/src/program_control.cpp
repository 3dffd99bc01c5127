#include "program_control.hpp"

#include <utility>

namespace weft::driver {

firmware::Answer ProgramControl::on_signal(std::uint32_t source, Signal signal,
                                           std::uint32_t parameter) {
  const NodeId caller{static_cast<int>(source)};
  switch (signal) {
    case Signal::kStart:
      return start(parameter);
    case Signal::kStop:
      if (state() == ProgramState::kRunning) stopped_by_ = caller;
      return {};
    case Signal::kReset:
      reset();
      return {};
    case Signal::kSense:
      if (parameter == firmware::kSenseHeldAsRunning && under_way()) {
        return {OrderStatus::kOk, static_cast<std::uint32_t>(ProgramState::kRunning)};
      }
      return {OrderStatus::kOk, static_cast<std::uint32_t>(state())};
    case Signal::kExternalCall:
      if (!external_call_handler) return {OrderStatus::kNoProgram};
      return run_handler([&, handler = external_call_handler] {
        handler(caller, parameter);
        return 0U;
      });
  }
  return {OrderStatus::kBadOrder};
}

firmware::Answer ProgramControl::start(std::uint32_t parameter) {
  if (!under_way() && !program) return {OrderStatus::kNoProgram};
  if (!under_way()) start_due_ = parameter;
  stopped_by_.reset();
  return {};
}

void ProgramControl::reset() {
  resetting_ = in_program_;
  forget_handlers();
  exited_ = false;
  start_due_.reset();
  stopped_by_.reset();
  restart_channel_(std::nullopt);
}

firmware::Answer ProgramControl::on_call(const firmware::Call& call) {
  if (call.entry == kHeartbeatEntry) return {OrderStatus::kOk, life};
  if (call.entry == kAwaitEndEntry) {
    awaiting_end_.push_back(call.caller);
    return {OrderStatus::kDeferred};
  }
  const auto found = call_handlers.find(call.entry);
  if (found == call_handlers.end()) return {OrderStatus::kNoHandler};
  const std::uint32_t* words = call.arguments.words;
  // A copy, since a handler may replace itself.
  return run_handler([&, handler = found->second] {
    return handler(NodeId{static_cast<int>(call.caller.node)},
                   {words, words + call.arguments.count});
  });
}

firmware::Answer ProgramControl::run_handler(const std::function<std::uint32_t()>& handler) {
  firmware::Answer answer{OrderStatus::kAborted};
  in_handler_ = true;
  try {
    answer = {OrderStatus::kOk, handler()};
  } catch (const std::exception&) {  // thrown again once the firmware has answered
    if (!handler_failure_) handler_failure_ = std::current_exception();
  }
  in_handler_ = false;
  after_handler_();
  return answer;
}

firmware::Answer ProgramControl::on_install(const firmware::Image& image) {
  if (image.bytes == 0 || image.address < program_memory_.address ||
      image.address + image.bytes > program_memory_.address + program_memory_.bytes) {
    return {OrderStatus::kBadImage};
  }
  if (under_way()) reset();
  image_ = image;
  return {};
}

void ProgramControl::on_partition(std::uint32_t /*number*/, std::uint32_t size) {
  image_ = {};
  restart_channel_(size);
}

void ProgramControl::begin_program(bool satellite) {
  if (in_program_) throw UsageError{"this node is running a program already"};
  in_program_ = true;
  satellite_ = satellite;
}

void ProgramControl::end_program(bool returned) {
  exited_ = !resetting_;
  in_program_ = resetting_ = false;
  if (!start_due_) stopped_by_.reset();
  // Its handlers may refer to variables that it had no chance to finish with.
  if (!returned) forget_handlers();
}

void ProgramControl::forget_handlers() {
  external_call_handler = {};
  call_handlers.clear();
}

std::optional<std::uint32_t> ProgramControl::take_start() {
  return stopped_by_ ? std::nullopt : std::exchange(start_due_, std::nullopt);
}

void ProgramControl::throw_if_due() {
  if (handler_failure_) std::rethrow_exception(std::exchange(handler_failure_, nullptr));
  // A destructor may call the driver while the program unwinds.
  if (resetting_ && std::uncaught_exceptions() == 0) throw ProgramReset{};
}

ProgramState ProgramControl::state() const {
  if (stopped_by_) return ProgramState::kStopped;
  if (under_way()) return ProgramState::kRunning;
  return exited_ && !in_program_ ? ProgramState::kExited : ProgramState::kStopped;
}

std::vector<firmware::Caller> ProgramControl::take_callers_to_answer() {
  if (state() == ProgramState::kRunning) return {};
  return std::exchange(awaiting_end_, {});
}

}  // namespace weft::driver

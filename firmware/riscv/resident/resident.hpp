// The firmware that stays in a RISC-V node. It runs only in interrupts, and returns from each to
// the program, or to a remotely called function that has interrupted the program.
#pragma once

#include "weft/firmware/riscv/hardware.hpp"
#include "weft/firmware/riscv/services.hpp"
#include "weft/firmware/system.hpp"

namespace weft::riscv {

using firmware::Answer;
using firmware::ProgramState;
using firmware::Status;
using firmware::Time;

struct ResidentBus : BusWithoutSleep {
  static void sleep(Time deadline);
};

class Resident {
 public:
  explicit Resident(const Configuration& configuration);

  void announce_reset(Time time) { system_.announce_reset(time); }

  // Where the first interrupt saves its registers, which are never restored.
  ProcessorState& spare_state() { return function_.state; }

  // Returns the state to resume, once there is one.
  ProcessorState& interrupted(uint32_t causes);

  Answer on_signal(uint32_t source, firmware::Signal signal, uint32_t parameter);
  Answer on_call(const firmware::Call& call);
  Answer on_install(const firmware::Image& image);
  void on_partition(uint32_t /*number*/, uint32_t /*size*/) {}

 private:
  struct Thread {
    enum class Wait { kNothing, kEvent, kCall };

    ProcessorState state;
    Wait wait = Wait::kNothing;
    Time deadline = 0;
    OrderBlock* order = nullptr;  // the one under way
    firmware::Pending call;
  };

  // resident.cpp
  void take_exception(Thread& thread, uint32_t causes);
  bool wait_is_over(Thread& thread, uint32_t status);
  void prepare(Thread& thread, uint32_t entry, uint32_t stack, uint32_t argument);
  void start(uint32_t parameter);
  void reset();
  void end(Thread& thread, bool trapped, uint32_t value);
  void close_user_channel();
  void finish_gets();

  // services.cpp
  bool provide_service(Thread& thread);
  bool give_order(Thread& thread, OrderBlock& order);

  firmware::System<ResidentBus, Resident> system_;
  bool may_order_;

  Thread program_;
  Thread function_;
  Thread* on_core_ = nullptr;

  uint32_t life_ = firmware::life_at(now(), firmware::Restart::kNode);
  uint32_t entry_ = 0;  // of the installed program, if there is one
  ProgramState program_state_ = ProgramState::kStopped;
  bool begun_ = false;  // a start signal resumes from program_.state
  bool user_channel_used_ = false;
  bool gets_may_remain_ = false;  // the adapter may still be reading an old program's regions

  bool in_call_ = false;
  firmware::Caller caller_;

  bool has_external_call_ = false;
  ExternalCall external_call_;
};

// Whether a program may read and write all of these bytes.
inline bool in_program_memory(uint32_t address, uint32_t bytes) {
  return address % 4 == 0 && address >= kProgramAddress && address <= ram_bytes() &&
         bytes <= ram_bytes() - address;
}

}  // namespace weft::riscv

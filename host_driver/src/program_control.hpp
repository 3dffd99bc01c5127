// What a native node does on other nodes' orders: the firmware's hooks.
#pragma once

#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "heap.hpp"
#include "incarnations.hpp"
#include "weft/host_driver/node.hpp"

namespace weft::driver {

// A call to this entry is answered when the program is no longer running. Unlike polling, that
// lets a deadlock be seen. It is no function's address, so a RISC-V node refuses it.
inline constexpr std::uint32_t kAwaitEndEntry = 0xffffffff;
using firmware::kHeartbeatEntry;

class ProgramControl {
 public:
  // Discards the user channel's traffic. It is given the partition's size, if that has changed.
  using RestartChannel = std::function<void(std::optional<std::uint32_t>)>;

  // `after_handler` runs before a handler's caller is answered.
  ProgramControl(Extent program_memory, Incarnations& incarnations, RestartChannel restart_channel,
                 std::function<void()> after_handler)
      : program_memory_{program_memory},
        incarnations_{incarnations},
        restart_channel_{std::move(restart_channel)},
        after_handler_{std::move(after_handler)} {}

  firmware::Answer on_signal(std::uint32_t source, Signal signal, std::uint32_t parameter);
  firmware::Answer on_call(const firmware::Call& call);
  firmware::Answer on_install(const firmware::Image& image);
  void on_partition(std::uint32_t number, std::uint32_t size);
  void on_member(std::uint32_t number, std::uint32_t real) {
    incarnations_.on_member(number, real);
  }
  void on_notice(const firmware::Notice& notice) { incarnations_.on_notice(notice); }

  void begin_program(bool satellite);
  void end_program(bool returned);
  std::optional<std::uint32_t> take_start();  // the parameter, if a start is due

  firmware::Answer run_handler(const std::function<std::uint32_t()>& handler);
  // Throws what a handler threw, or ProgramReset.
  void throw_if_due();

  ProgramState state() const;
  bool stopped() const { return stopped_by_.has_value() && in_program_ && !resetting_; }
  NodeId stopped_by() const { return *stopped_by_; }
  bool resetting() const { return resetting_; }
  bool in_handler() const { return in_handler_; }
  bool in_satellite_program() const { return in_program_ && satellite_; }
  const firmware::Image& image() const { return image_; }
  std::vector<firmware::Caller> take_callers_to_answer();

  std::uint32_t life = 0;  // a heartbeat's answer
  SatelliteProgram program;
  ExternalCallHandler external_call_handler;
  std::map<std::uint32_t, CallHandler> call_handlers;

 private:
  bool under_way() const { return (in_program_ && !resetting_) || start_due_; }  // even if stopped
  firmware::Answer start(std::uint32_t parameter);
  void reset();
  void forget_handlers();

  Extent program_memory_;
  Incarnations& incarnations_;
  RestartChannel restart_channel_;
  std::function<void()> after_handler_;
  firmware::Image image_;
  std::optional<std::uint32_t> start_due_;
  std::optional<NodeId> stopped_by_;
  bool in_program_ = false;
  bool satellite_ = false;
  bool resetting_ = false;  // the program has yet to unwind
  bool exited_ = false;
  bool in_handler_ = false;
  std::exception_ptr handler_failure_;
  std::vector<firmware::Caller> awaiting_end_;
};

}  // namespace weft::driver

// The driver's side of a Pending.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "weft/host_driver/activity.hpp"
#include "weft/host_driver/errors.hpp"
#include "weft/host_driver/message.hpp"

namespace weft::driver {

class Traffic;

struct Task {
  virtual ~Task() = default;

  virtual bool finished() const = 0;
  virtual std::string awaited() const = 0;  // follows "waits for"
  virtual Message collect() = 0;            // once finished; throws if it failed

  virtual Activity activity(const Traffic& traffic) const = 0;  // of a program that waits for it

  // The program has lost interest. Destructors call this, so it may not use the device. Returns
  // the bytes that have to be copied out of the program's buffer.
  virtual std::size_t abandon() = 0;
  virtual bool may_cancel() const { return false; }  // whether abandoning it would leave no trace

  virtual NodeId awaited_peer() const = 0;  // or kAnyNode
  virtual void give_up() {}                 // called when that peer is lost

  Cycles started;
};

}  // namespace weft::driver

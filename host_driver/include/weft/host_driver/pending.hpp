// Operations that go on while the program does something else.
#pragma once

#include <memory>

#include "weft/host_driver/message.hpp"

namespace weft {

namespace driver {
class Engine;
struct Task;
}  // namespace driver

// It may be destroyed at any time. A send or put then goes on from the driver's own copy, a get's
// bytes are thrown away, and a receive leaves its message for the next.
class Waitable {
 public:
  Waitable() = default;
  Waitable(std::weak_ptr<driver::Engine> engine, std::shared_ptr<driver::Task> task);
  Waitable(Waitable&& other) noexcept = default;
  Waitable& operator=(Waitable&& other) noexcept;
  ~Waitable();

  bool active() const { return task_ != nullptr; }  // until wait() gives its result or failure
  bool ready();                                     // whether wait() would not block

  // Ends a receive that no message has matched, and says whether it did. Anything else goes on.
  bool try_cancel();

  // Asks a send's peer to drop the message, so that wait() needs no receive to end. If the peer
  // does, wait() throws a TransferError of kCancelled. Anything but a send goes on.
  void recall();

 protected:
  Message finish(Timeout timeout);

 private:
  friend class Node;

  void abandon();

  std::weak_ptr<driver::Engine> engine_;
  std::shared_ptr<driver::Task> task_;
};

template <typename Result>
class [[nodiscard]] Pending : public Waitable {
 public:
  using Waitable::Waitable;

  // Only this call writes to the program's buffer. It may be repeated after a TimeoutError.
  Result wait(Timeout timeout = {}) { return static_cast<Result>(finish(timeout)); }
};

}  // namespace weft

// How a network is set up and simulated.
#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>

namespace weft {

class Recorder;

inline constexpr int kQueueBytes = 2048;
inline constexpr int kChunkBytes = 8;

struct SimOptions {
  int queue_bytes = kQueueBytes;  // usable in each element: a multiple of kChunkBytes

  // None of these changes a result, except that a shadowed element takes a cycle longer to reset.
  bool shadows = true;
  bool skip_idle = true;
  int threads = 1;
  std::filesystem::path wave{};          // an FST file to write, if not empty
  std::shared_ptr<Recorder> recorder{};  // for Weft's own `view` command
};

// The simulated hardware failed a check, or is stuck.
class HardwareError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace weft

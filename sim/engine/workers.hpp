// Runs one job a cycle on each of several threads. A cycle lasts microseconds, far less than a
// sleep and a wake-up, so the threads spin between jobs.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

namespace weft {

class Workers {
 public:
  // `job` is given a number below `count`. The thread that calls run() takes number 0.
  Workers(int count, std::function<void(int)> job);
  ~Workers();

  void run();  // a barrier: returns when every job has finished

  double cpu_seconds();  // since construction, on the calling thread and the helpers

 private:
  void serve(int index);

  std::function<void(int)> job_;
  double caller_start_;
  bool stopping_ = false;
  alignas(64) std::atomic<std::uint32_t> generation_{0};
  alignas(64) std::atomic<std::uint32_t> unfinished_{0};
  std::vector<std::jthread> helpers_;
};

}  // namespace weft

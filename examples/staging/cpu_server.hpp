// A diskless node that runs several batch jobs at once, so that one can compute while others wait.
#pragma once

#include <list>

#include "storage.hpp"
#include "weft/host_driver/collectives.hpp"

namespace weft::staging {

// Job n reads file n. After each block of that, it reads one of the calibration file.
struct Batch {
  static constexpr int kCalibrationBlocks = 4;

  int jobs = 0;
  int jobs_per_processor = 0;
  Cycles per_block;  // of computing

  int calibration_file() const { return jobs; }
  bool is_on_tape(int file) const { return file < jobs && file % kOneFileOnTapeIn == 1; }
  std::vector<BlockId> blocks_of(int job) const;
};

// Sums over a server's jobs.
struct Totals {
  std::int64_t jobs = 0;
  std::int64_t checksum = 0;  // of what they read
  std::int64_t computing = 0;
  std::int64_t turnaround = 0;
  std::int64_t reads = 0;
  std::int64_t cache_hits = 0;
  std::int64_t retries = 0;

  Totals operator+(const Totals& other) const;
};

std::int64_t checksum_of(BlockId block, ByteView bytes);

class CpuServer {
 public:
  CpuServer(Node& node, const Site& site, const Batch& batch);

  // Takes jobs from the queue that all the servers share, until there are none.
  Totals run(SharedCounter& queue);

 private:
  static constexpr std::size_t kCacheBlocks = 16;

  struct Job {
    Cycles began;
    std::vector<BlockId> blocks;
    std::size_t next = 0;
    bool staging = false;
    Pending<Message> awaited{};  // not active once it has finished
  };

  Job start(int number);
  void resume(Job& job);
  void advance(Job& job);
  void process(Job& job, ByteView bytes);

  Node& node_;
  const Site& site_;
  const Batch& batch_;
  std::list<std::pair<BlockId, Bytes>> cache_;  // the most recently used first
  Totals totals_;
};

}  // namespace weft::staging

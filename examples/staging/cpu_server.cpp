#include "cpu_server.hpp"

#include <algorithm>
#include <utility>

namespace weft::staging {

std::vector<BlockId> Batch::blocks_of(int job) const {
  std::vector<BlockId> blocks;
  for (int index = 0; index < kBlocksPerFile; ++index) {
    blocks.push_back({job, index});
    blocks.push_back({calibration_file(), index % kCalibrationBlocks});
  }
  return blocks;
}

Totals Totals::operator+(const Totals& other) const {
  return {jobs + other.jobs,           checksum + other.checksum,
          computing + other.computing, turnaround + other.turnaround,
          reads + other.reads,         cache_hits + other.cache_hits,
          retries + other.retries};
}

std::int64_t checksum_of(BlockId block, ByteView bytes) {
  std::uint32_t sum = 0;
  for (const std::byte byte : bytes) sum = sum * 31 + std::to_integer<std::uint32_t>(byte);
  return std::int64_t{sum} * (block.index + 1);
}

CpuServer::CpuServer(Node& node, const Site& site, const Batch& batch)
    : node_{node}, site_{site}, batch_{batch} {
  node.watch(site.disks, {}, kHeartbeat);
}

Totals CpuServer::run(SharedCounter& queue) {
  std::list<Job> jobs;  // the longest unserved first
  for (bool more = true;;) {
    jobs.remove_if([](const Job& job) { return !job.awaited.active(); });
    while (more && std::ssize(jobs) < batch_.jobs_per_processor) {
      const std::int64_t number = queue.fetch_add();
      more = number < batch_.jobs;
      if (more) jobs.push_back(start(static_cast<int>(number)));
    }
    if (jobs.empty()) return totals_;

    std::vector<Waitable*> awaited;
    for (Job& job : jobs) awaited.push_back(&job.awaited);
    const auto ready = std::next(jobs.begin(), static_cast<int>(node_.wait_any(awaited)));
    resume(*ready);
    jobs.splice(jobs.end(), jobs, ready);
  }
}

CpuServer::Job CpuServer::start(int number) {
  Job job{.began = node_.now(), .blocks = batch_.blocks_of(number)};
  job.staging = batch_.is_on_tape(number);
  job.awaited =
      job.staging ? start_staging(node_, site_, number) : start_read(node_, site_, job.blocks[0]);
  return job;
}

void CpuServer::resume(Job& job) {
  try {
    const Message reply = job.awaited.wait();
    if (!std::exchange(job.staging, false)) {
      cache_.emplace_front(job.blocks[job.next], reply.bytes);
      if (cache_.size() > kCacheBlocks) cache_.pop_back();
      process(job, reply.bytes);
    }
  } catch (const TransferError& error) {
    if (job.staging || error.outcome() != Outcome::kUnreachable) throw;
    ++totals_.retries;
  }
  advance(job);
}

// Runs the job until it ends, or needs a block that is not in the cache.
void CpuServer::advance(Job& job) {
  while (job.next < job.blocks.size()) {
    const BlockId block = job.blocks[job.next];
    const auto cached = std::ranges::find(cache_, block, &std::pair<BlockId, Bytes>::first);
    if (cached == cache_.end()) {
      job.awaited = start_read(node_, site_, block);
      return;
    }
    ++totals_.cache_hits;
    cache_.splice(cache_.begin(), cache_, cached);
    process(job, cached->second);
  }
  ++totals_.jobs;
  totals_.turnaround += (node_.now() - job.began).value;
}

void CpuServer::process(Job& job, ByteView bytes) {
  node_.compute(batch_.per_block);
  totals_.checksum += checksum_of(job.blocks[job.next++], bytes);
  totals_.computing += batch_.per_block.value;
  ++totals_.reads;
}

}  // namespace weft::staging

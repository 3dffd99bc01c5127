// Reads back what `weft sweep --json` and `weft faults --json` printed. Throws InputError.
#pragma once

#include <string>
#include <variant>

#include "input/records.hpp"
#include "shared/command_line.hpp"

namespace weft::cli {

inline constexpr std::size_t kMaxBaselineMebibytes = 16;
inline constexpr std::size_t kMaxShardMebibytes = 128;

// A whole sweep. Its points have only their lengths, and the figures that a gate compares.
SweepRecord read_baseline(const std::string& path);

struct StoredShard {
  std::string path;
  ShardMark mark;
  std::variant<SweepRecord, CampaignRecord> record;
  Arguments campaign_arguments = {};  // with which to run one of its trials again
  std::vector<std::string> notices = {};
};

StoredShard read_shard(const std::string& path);

}  // namespace weft::cli

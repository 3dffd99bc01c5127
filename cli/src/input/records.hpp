// All that a sweep's or a campaign's results are made from. A record names its networks but does
// not hold them, so one read back from JSON is as good as one just measured.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "weft/tb/campaign.hpp"
#include "weft/tb/sweep.hpp"

namespace weft::cli {

struct NetworkRecord {
  std::string topology;
  std::string routing;
  Cycles measured;
  std::optional<int> queue_bytes;  // only elements have one
  int nodes = 0;
  int elements = 0;
  std::vector<SweepPoint> points = {};
  std::optional<std::string> algorithm = {};  // releases before verdicts did not store it
  std::string switch_kind = {};
};

// The kind of switch in a run that is known to have had no routers, as in every campaign and in
// results that do not name their switch.
inline std::string switch_without_routers(const std::string& topology) {
  return topology.starts_with("crossbar:") ? "crossbar" : "element";
}

struct SweepRecord {
  std::string traffic;
  int packet_bytes = 0;
  std::vector<double> loads;
  Cycles warmup;
  std::uint64_t seed = 0;
  std::vector<NetworkRecord> networks = {};
  std::optional<std::uint64_t> perm_seed = {};  // if `seed` did not draw the permutation

  // A sweep's networks are all of these routers, or else none is of routers.
  std::optional<RouterOptions> routers = {};
  bool ordered = false;

  std::optional<int> packet_flits() const {
    return routers ? std::optional{packet_bytes / routers->flit_bytes} : std::nullopt;
  }
};

struct CampaignRecord {
  std::string topology;
  std::uint64_t seed = 0;
  Cycles traffic;
  std::string flags;  // that decide what each trial does, as shell text
  int nodes = 0;
  int elements = 0;
  double cpu_seconds = 0;
  std::vector<Trial> trials = {};
  std::optional<std::string> algorithm = {};  // before any fault; journals do not store it
};

inline constexpr int kMaxShards = 10'000;
inline constexpr int kMaxTrials = 1'000'000;
inline constexpr int kMaxShardTrials = 100'000;  // so that a merge can read the shard's result

struct Shard {
  int number = 1;  // from 1
  int count = 1;
};

// What a shard's result says of the whole run.
struct ShardMark {
  Shard shard;
  int total = 0;       // points or trials
  std::string origin;  // what decides the result though `settings` does not show it
};

}  // namespace weft::cli

// --shard I/N: which points or trials are one shard's, and how its result says so.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/sweep_results.hpp"
#include "input/records.hpp"
#include "input/stored_result.hpp"
#include "shared/command_line.hpp"
#include "shared/reporting.hpp"

namespace weft::cli {

Flag shard_flag();
std::optional<Shard> chosen_shard(const Arguments& arguments);  // throws InputError

// Its items of those numbered from 0 to total - 1, in order. There may be none.
std::vector<int> share_of(Shard shard, int total);

// Of the fabrics' and the adapter's sources, which people change without changing the version.
const char* rtl_checksum();

// An anynet file may change under its name.
std::string wiring_checksum(const Topology& topology);

// Each leaves only the shard's own loads or trials. Throws InputError if there are too many.
ShardMark keep_share(Shard shard, std::vector<SweepRun>& runs);
ShardMark keep_share(Shard shard, std::vector<int>& trials, const Topology& topology);

void add_mark(Results& results, const ShardMark& mark);

// Each point's figures at every length that it had, so that a merge can compare like with like.
Table windows_table(const SweepRecord& sweep);

// Gives a shard's notices again, but for those already given and those that its points will draw.
void repeat_notices(const StoredShard& shard);

// What a merge needs to run a campaign's trial again, for the report's chart.
Table campaign_arguments_table(const Arguments& arguments);
void check_wiring(const ShardMark& mark, const Topology& topology);  // throws InputError

}  // namespace weft::cli

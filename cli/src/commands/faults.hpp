// What a merge shares with `weft faults`.
#pragma once

#include "input/records.hpp"
#include "shared/command_line.hpp"
#include "shared/reporting.hpp"

namespace weft::cli {

// The report's chart, for which it simulates. Throws InputError if the campaign's network has gone
// or changed, or if this build does not repeat the stored trial.
Chart stored_campaign_chart(const Arguments& arguments, const ShardMark& mark,
                            const CampaignRecord& campaign);

}  // namespace weft::cli

// The figures, table and chart of a fault campaign.
#pragma once

#include "input/records.hpp"
#include "shared/reporting.hpp"
#include "weft/tb/campaign.hpp"

namespace weft::cli {

Results campaign_results(const CampaignRecord& campaign);  // they point into `campaign`; no chart

// Throws HardwareError if a trial was silent, hung, harmed a message or removed a sound part.
void check_trials(const CampaignRecord& campaign);

// Bytes delivered over the first `traffic` cycles of one trial.
Chart recovery_chart(const Trial& trial, Cycles traffic);

}  // namespace weft::cli

// Short campaigns, and what they report when a protection is taken away.
#include "weft/tb/campaign.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "topology/helpers.hpp"

namespace weft::campaign_test {
namespace {

CampaignSettings on(const char* spec, const char* fault = nullptr) {
  CampaignSettings settings{Topology::parse(spec)};
  if (fault != nullptr) settings.fault = parse_fault(fault, settings.topology);
  return settings;
}

std::vector<Trial> trials_of(const CampaignSettings& settings, int count) {
  const Campaign campaign{settings};
  std::vector<Trial> trials;
  trials.reserve(count);
  for (int number = 0; number < count; ++number) trials.push_back(campaign.run(number));
  return trials;
}

int total(const std::vector<Trial>& trials, int MessageCounts::*count) {
  int sum = 0;
  for (const Trial& trial : trials) sum += trial.counts.*count;
  return sum;
}

int with(const std::vector<Trial>& trials, Verdict verdict) {
  return std::ranges::count(trials, verdict, &Trial::verdict);
}

void expect_no_harm(const Trial& trial) {
  SCOPED_TRACE(testing::Message{} << "trial " << trial.number << ": " << trial.fault);
  EXPECT_NE(trial.verdict, Verdict::kSilent);
  EXPECT_EQ(trial.hang, "");
  EXPECT_FALSE(trial.counts.harmed());
  EXPECT_EQ(trial.sound_parts_removed, 0);
  EXPECT_EQ(trial.located, trial.verdict == Verdict::kDetected) << trial.diagnosis;
  EXPECT_LE(trial.recovery.value, 50'000);
}

class ShortCampaign : public testing::TestWithParam<const char*> {};

TEST_P(ShortCampaign, LosesNothingAndBlamesRightly) {
  const std::vector<Trial> trials = trials_of(on(GetParam()), 24);
  for (const Trial& trial : trials) {
    expect_no_harm(trial);
    EXPECT_GE(trial.counts.messages, 20) << trial.fault;
  }
  EXPECT_GE(with(trials, Verdict::kDetected), 16);
}

INSTANTIATE_TEST_SUITE_P(Campaign, ShortCampaign,
                         testing::Values("sp2:16", "crossbar:8", "mesh:2x2", "omega:16"));

TEST(Campaign, OverlappingFaultsHarmNothingAndCostNoSoundPart) {
  for (const char* spec : {"sp2:8", "crossbar:8"}) {
    CampaignSettings settings = on(spec);
    settings.overlap = 3;
    int overlapped = 0;
    for (const Trial& trial : trials_of(settings, 12)) {
      expect_no_harm(trial);
      EXPECT_THAT(trial.fault, testing::MatchesRegex("[^ ]+(, then [^ ]+ at [0-9]+){2}"));
      overlapped += trial.overlapped;
    }
    EXPECT_GE(overlapped, 12) << spec;
  }
}

TEST(Campaign, ABurstOnABusyLongLinkPasses) {
  CampaignSettings settings{
      topology_test::parse_anynet("router 0 node 0 router 1 100\nrouter 1 node 1 router 0 100")};
  const LinkId link = *settings.topology.link_from(ElementPort{{0}, {1}});
  settings.fault = Fault{FaultType::kBurst, link.value, {}, {200}};
  for (const Trial& trial : trials_of(settings, 3)) {
    EXPECT_THAT(trial.diagnosis, testing::HasSubstr("transient"));
    EXPECT_EQ(trial.sound_parts_removed, 0);
    EXPECT_FALSE(trial.counts.harmed());
  }
}

TEST(Campaign, RefusesMoreFaultsThanThereArePartsToStrike) {
  CampaignSettings settings = on("crossbar:2");
  settings.kinds = {FaultKind::kDeadNode};
  settings.overlap = 2;
  EXPECT_EQ(Campaign{settings}.run(0).connected_pairs, 0);
  for (const int overlap : {0, 3}) {
    settings.overlap = overlap;
    EXPECT_THROW(Campaign{settings}, InputError) << overlap;
  }
}

TEST(Campaign, AllPairsTalkWithAnySecondStageElementDead) {
  CampaignSettings settings = on("sp2:16");
  settings.kinds = {FaultKind::kDeadElement};
  settings.each_target = settings.all_pairs = true;
  const std::vector<Trial> trials = trials_of(settings, target_count(settings));
  ASSERT_EQ(trials.size(), 8U);
  for (const Trial& trial : trials) {
    expect_no_harm(trial);
    EXPECT_EQ(trial.connected_pairs, trial.number < 4 ? 12 * 11 : 16 * 15);
    EXPECT_GT(trial.counts.messages, trial.connected_pairs);
    EXPECT_EQ(trial.reported > 0, trial.number < 4);
  }
}

TEST(Campaign, ATrialDoesNotDependOnSkipping) {
  CampaignSettings settings = on("sp2:8");
  const std::vector<Trial> skipped = trials_of(settings, 6);
  settings.options.skip_idle = false;
  for (const Trial& trial : trials_of(settings, 6)) {
    EXPECT_EQ(trial.cycles, skipped[trial.number].cycles) << trial.fault;
    EXPECT_EQ(trial.delivered, skipped[trial.number].delivered) << trial.fault;
    EXPECT_EQ(trial.diagnosis, skipped[trial.number].diagnosis);
  }
}

// Each fault below strikes node 0's busy link, or the element's register that drives it.

TEST(Campaign, WithoutCrcsAFlipCorruptsAMessageUnnoticed) {
  for (const char* spec : {"sp2:2", "crossbar:2"}) {
    CampaignSettings settings = on(spec);
    settings.fault = Fault{FaultType::kFlip, settings.topology.link_to(NodeId{0})->value};
    for (const Trial& trial : trials_of(settings, 3)) expect_no_harm(trial);
    settings.crcs = false;
    const std::vector<Trial> trials = trials_of(settings, 3);
    EXPECT_GT(total(trials, &MessageCounts::corrupted), 0) << spec;
    EXPECT_GT(with(trials, Verdict::kSilent), 0) << spec;
  }
}

TEST(Campaign, WithoutShadowsAFlipInAnElementIsSilentButTheEndToEndCrcMendsIt) {
  CampaignSettings settings = on("sp2:2", "state:0:master:rx.fifo.held_q:0:3");
  EXPECT_GT(with(trials_of(settings, 6), Verdict::kDetected), 0);
  settings.options.shadows = false;
  const std::vector<Trial> trials = trials_of(settings, 6);
  EXPECT_GT(with(trials, Verdict::kSilent), 0);
  EXPECT_EQ(total(trials, &MessageCounts::corrupted) + total(trials, &MessageCounts::lost), 0);
}

TEST(Campaign, WithoutResendsABurstLosesMessages) {
  CampaignSettings settings = on("sp2:2");
  settings.fault = Fault{FaultType::kBurst, settings.topology.link_to(NodeId{0})->value, {}, {200}};
  for (const Trial& trial : trials_of(settings, 3)) expect_no_harm(trial);
  settings.resends = false;
  EXPECT_GT(total(trials_of(settings, 3), &MessageCounts::lost), 0);
}

}  // namespace
}  // namespace weft::campaign_test

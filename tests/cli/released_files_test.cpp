// The files that release 0.2.0 wrote still open. data/README.md says how each was made.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ReleasedFiles : public WeftProgram {
 protected:
  ReleasedFiles() { std::filesystem::copy(WEFT_STORED "/0.2.0", folder.path()); }

  // Later releases may add fields, but every one that was stored must have its stored value.
  void expect_all_of(const std::string& stored, const nlohmann::json& result) const {
    const nlohmann::json old_fields = nlohmann::json::parse(folder.read(stored)).flatten();
    const nlohmann::json new_fields = result.flatten();
    ASSERT_GT(old_fields.size(), 40U);
    for (const auto& [key, value] : old_fields.items()) {
      if (key.ends_with("/cpu_seconds")) continue;
      EXPECT_EQ(new_fields.value(key, nlohmann::json("(missing)")), value) << stored << key;
    }
  }

  // So that these tests hold whether or not the RTL has changed since the release.
  void give_other_rtl_to(const std::string& name) const {
    std::string text = folder.read(name);
    folder.write(name, text.replace(text.find("d61c69ae"), 8, "0ther000"));
  }
};

TEST_F(ReleasedFiles, BaselinesPassWithNoTolerance) {
  const Outcome single = weft(
      "sweep --topology sp2:4 --loads 0.2,0.5,1 --warmup 300 --cycles 1500 --baseline sweep.json "
      "--tolerance 0");
  EXPECT_EQ(single.status, 0) << single.err;
  EXPECT_THAT(single.err, HasSubstr("0 of 3 points"));
  const Outcome overlay = weft(
      "sweep --topology pair.anynet --topology crossbar:4 --loads 0.3 --baseline overlay.json "
      "--tolerance 0");
  EXPECT_EQ(overlay.status, 0) << overlay.err;
  EXPECT_THAT(overlay.err, HasSubstr("0 of 2 points"));
}

TEST_F(ReleasedFiles, ShardsMergeIntoTheResultOfTheUnsplitRun) {
  expect_all_of("sweep.json", json("merge sweep-2.json sweep-1.json --report sweep.html"));
  expect_all_of("overlay.json", json("merge overlay-1.json overlay-2.json"));
  expect_all_of("faults.json", json("merge faults-1.json faults-2.json"));
}

TEST_F(ReleasedFiles, ACampaignsShardsGiveAReportThoughNoTrialCanRunAgain) {
  give_other_rtl_to("faults-1.json");
  give_other_rtl_to("faults-2.json");
  const Outcome outcome = weft("merge faults-1.json faults-2.json --report out.html");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("no chart"), HasSubstr("other RTL")));
  EXPECT_THAT(folder.read("out.html"), HasSubstr("stuck-0:0:credit"));
}

TEST_F(ReleasedFiles, JournalsMergeIntoTheResultOfTheirRun) {
  expect_all_of("faults.json", json("merge faults.journal --report out.html"));
  EXPECT_THAT(folder.read("out.html"), HasSubstr("Throughput through stuck-0:0:credit"));
  expect_all_of("faults.json", json("merge faults-2.journal faults-1.journal"));
}

TEST_F(ReleasedFiles, FaultsInSignalsThatHaveSinceBeenRenamedAreStillReported) {
  for (const std::string name : {"faults.journal", "faults-2.json"}) {
    const std::string_view stored = "queue.lists.emptied_q";
    std::string text = folder.read(name);
    folder.write(name, text.replace(text.find(stored), stored.size(), "router.luck_q"));
  }
  for (const std::string files : {"faults.journal", "faults-1.json faults-2.json"}) {
    EXPECT_THAT(json("merge --report out.html " + files).dump(), HasSubstr("router.luck_q:0:1"));
  }
}

TEST_F(ReleasedFiles, AJournalOfOtherRtlIsNotAddedToAndIsLeftWhole) {
  give_other_rtl_to("faults.journal");
  const std::string journal = folder.read("faults.journal") + std::string(100, '\0');
  folder.write("faults.journal", journal);
  EXPECT_THAT(
      refusal("faults --topology pair.anynet --cycles 1000 --trials 7 --resume faults.journal"),
      AllOf(HasSubstr("other RTL"), HasSubstr("weft merge reports its trials")));
  EXPECT_EQ(folder.read("faults.journal"), journal);
  EXPECT_THAT(weft("merge faults.journal").err, HasSubstr("other RTL"));
  expect_all_of("faults.json", json("merge faults.journal"));
}

TEST_F(ReleasedFiles, ATraceReplaysCycleForCycleWithNoNotice) {
  const Outcome outcome = weft("replay trace.csv --topology sp2:4 --json");
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("trace.csv")));
  expect_all_of("replay.json", nlohmann::json::parse(outcome.out));
}

TEST_F(ReleasedFiles, AGtkwaveSaveFileIsKnownAsWeftsOwn) {
  write_trace("0,0,1,64\n");
  EXPECT_THAT(weft("replay trace.csv --topology sp2:2 --wave run.fst").err,
              HasSubstr("wrote run.gtkw"));
}

}  // namespace
}  // namespace weft::cli

// weft sweep --baseline, end to end.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RegressionGate : public WeftProgram {
 protected:
  // Stores this sweep as old.json, after `edit` has had its points.
  template <typename Edit>
  void store_edited(Edit edit) const {
    nlohmann::json result = json(sweep);
    edit(result.at("points"));
    folder.write("old.json", result.dump());
  }
  void store(const std::string& command) const { folder.write("old.json", json(command).dump()); }
  Outcome judged(const std::string& flags = "") const {
    return weft(sweep + " --baseline old.json " + flags);
  }
  static void scale(nlohmann::json& figure, double by) { figure = figure.get<double>() * by; }

  std::string brief = "sweep --warmup 500 --cycles 4000 ";
  std::string sweep = brief + "--topology sp2:4 --loads 0.3,0.5,1";
};

TEST_F(RegressionGate, ASweepIsNoWorseThanItself) {
  store(sweep);
  const Outcome outcome = judged("--tolerance 0");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("0 of 3 points compared"));
}

TEST_F(RegressionGate, NamesEachPointThatWorsenedPastTheTolerance) {
  store_edited([](nlohmann::json& points) {
    scale(points[0]["latency_mean"], 1 / 1.03);
    scale(points[1]["latency_mean"], 1 / 1.01);
    scale(points[2]["accepted"], 1 / 0.97);
  });
  const Outcome outcome = judged("--json --csv new.csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("2 of 3 points"), Not(HasSubstr("at load 0.5")),
                                 HasSubstr("sp2:4 at load 0.3: latency_mean"), HasSubstr("+3.00%"),
                                 HasSubstr("sp2:4 at load 1: accepted"), HasSubstr("-3.00%")));
  EXPECT_EQ(nlohmann::json::parse(outcome.out).at("points").size(), 3);
  EXPECT_THAT(folder.read("new.csv"), HasSubstr("offered"));
  EXPECT_EQ(judged("--tolerance 0.04").status, 0);
  EXPECT_THAT(judged("--tolerance 0.005").err, HasSubstr("3 of 3 points"));
}

TEST_F(RegressionGate, LosingPayloadAloneIsWorse) {
  store_edited([](nlohmann::json& points) { scale(points[0]["payload_accepted"], 1.1); });
  EXPECT_THAT(judged().err, HasSubstr("at load 0.3: payload_accepted"));
}

TEST_F(RegressionGate, ImprovementsPass) {
  store_edited([](nlohmann::json& points) {
    scale(points[0]["latency_mean"], 2);
    scale(points[0]["accepted"], 0.5);
    points[1]["saturated"] = true;
    points[1]["latency_mean"] = nullptr;
  });
  EXPECT_EQ(judged("--tolerance 0").status, 0);
}

TEST_F(RegressionGate, ASmallerQueueSaturatesAPointWhateverTheTolerance) {
  sweep = "sweep --topology sp2:4 --loads 0.8 --packet-bytes 32 --warmup 2000 --cycles 10000";
  store(sweep);
  const Outcome outcome = judged("--queue-bytes 0 --tolerance 0.9");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("--queue-bytes on sp2:4 is 2048 in the baseline and 0 here"));
  EXPECT_THAT(outcome.err, HasSubstr("at load 0.8: became saturated"));
}

TEST_F(RegressionGate, ComparesAcrossRoutings) {
  sweep = brief + "--topology sp2:8 --loads 0.3";
  store(sweep + " --routing fixed");
  const Outcome outcome = judged("--routing adaptive --tolerance 0.5");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("fixed in the baseline"), HasSubstr("0 of 1 points")));
}

TEST_F(RegressionGate, RefusesAnotherExperimentWithTheCause) {
  store(sweep);
  const std::string gated = sweep + " --baseline old.json ";
  EXPECT_THAT(refusal(gated + "--traffic shift"),
              HasSubstr("old.json: --traffic is uniform there and shift here"));
  EXPECT_THAT(refusal(gated + "--packet-bytes 32"), HasSubstr("--packet-bytes is 64 there"));
  store(sweep + " --traffic randperm");
  EXPECT_THAT(refusal(gated + "--traffic randperm --seed 2"), HasSubstr("draws the permutation"));

  folder.write("net", "router 0 node 0 node 1\n");
  store(brief + "--topology net --loads 0.3");
  folder.write("net", "router 0 node 0 node 1 node 2\n");
  EXPECT_THAT(refusal(brief + "--topology net --loads 0.3 --baseline old.json"),
              HasSubstr("number of nodes on net is 2 there and 3 here"));
}

TEST_F(RegressionGate, NeverPassesByComparingNothing) {
  store(sweep);
  EXPECT_THAT(refusal(brief + "--topology sp2:4 --loads 0.4 --baseline old.json"),
              HasSubstr("nothing to compare: it has no figures for sp2:4 at load 0.4"));
  EXPECT_THAT(refusal(brief + "--topology mesh:2x2 --loads 0.3 --baseline old.json"),
              HasSubstr("It has sp2:4 at load 0.3, 0.5, 1"));
  store_edited([](nlohmann::json& points) { points.clear(); });
  EXPECT_THAT(refusal(sweep + " --baseline old.json"), HasSubstr("nothing to compare"));

  const std::string silent = "sweep --topology sp2:4 --loads 0.001 --warmup 0 --cycles 1";
  store(silent);
  EXPECT_THAT(refusal(silent + " --baseline old.json"), HasSubstr("nothing to compare"));
}

TEST_F(RegressionGate, SaysWhichPointsItLeftOut) {
  store(sweep);
  const Outcome outcome = weft(brief + "--topology sp2:4 --loads 0.1:0.3:0.1 --baseline old.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("not in the baseline: sp2:4 at load 0.1, 0.2"),
                                 HasSubstr("not in this sweep: sp2:4 at load 0.5, 1"),
                                 HasSubstr("0 of 1 points")));
}

TEST_F(RegressionGate, TakesTheFirstReleasesResults) {
  const std::string single =
      brief + "--loads 0.3,1 --topology sp2:4 --baseline '" WEFT_STORED "/sweep-0.1.0.json'";
  EXPECT_THAT(weft(single).err, HasSubstr("0 of 2 points"));
  EXPECT_EQ(weft(single + " --queue-bytes 0").status, 1);
  const std::string overlay =
      brief + "--loads 0.3,1 --baseline '" WEFT_STORED "/overlay-0.1.0.json' --topology crossbar:4";
  EXPECT_THAT(weft(overlay).err, HasSubstr("0 of 2 points"));
  EXPECT_THAT(weft(overlay + " --topology mesh:2x2").err, HasSubstr("0 of 4 points"));
}

TEST_F(RegressionGate, NoOutputReplacesTheBaseline) {
  sweep = brief + "--topology sp2:4 --loads 0.3";
  store(sweep);
  const std::string before = folder.read("old.json");
  std::filesystem::create_symlink("old.json", folder.path("soft"));
  std::filesystem::create_hard_link(folder.path("old.json"), folder.path("hard"));
  for (const char* output : {"--csv old.json", "--report ./old.json", "--wave old.json",
                             "--view old.json", "--csv soft", "--csv hard"}) {
    EXPECT_THAT(refusal(sweep + " --baseline old.json " + output), HasSubstr("also an input"));
  }
  const Outcome appended = run(
      "sh", "-c '\"$0\" " + sweep + " --baseline old.json --json >>old.json' '" WEFT_PROGRAM "'");
  EXPECT_EQ(appended.status, 2);
  EXPECT_THAT(appended.err, HasSubstr("standard output"));
  EXPECT_EQ(folder.read("old.json"), before);
}

TEST_F(RegressionGate, RefusesBadFlags) {
  store(sweep);
  EXPECT_THAT(refusal(sweep + " --tolerance 0.1"), HasSubstr("--tolerance needs --baseline"));
  EXPECT_THAT(refusal(sweep + " --baseline gone.json"), HasSubstr("gone.json: cannot read"));
  for (const char* tolerance : {"-0.1", "2%", "nan", "inf"}) {
    EXPECT_THAT(refusal(sweep + " --baseline old.json --tolerance=" + tolerance),
                HasSubstr("--tolerance must be a fraction"));
  }
}

}  // namespace
}  // namespace weft::cli

// Verdicts, notices and the routing that ran, end to end.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Candour : public WeftProgram {
 protected:
  static std::vector<std::string> notices_in(const nlohmann::json& result) {
    return result.at("notices").get<std::vector<std::string>>();
  }
  static nlohmann::json points_in(nlohmann::json result) {
    for (auto& point : result.at("points")) point.erase("cpu_seconds");
    return result.at("points");
  }
  void expect_passes(const std::string& command) const {
    const Outcome outcome = weft(command + " --tolerance 0");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("0 of 2 points"));
  }

  // The first load is lengthened. The second is just over the middle link's limit.
  std::string near_limit =
      "sweep --topology mesh:4x1 --traffic bitcomp --loads 0.44,0.513 --no-shadow";
  std::string released = " --baseline '" WEFT_STORED "/0.2.0/near-limit.json'";
  std::string brief = " --warmup 200 --cycles 1000";
};

TEST_F(Candour, AnUndecidedPointIsMarkedEverywhereAndKeepsItsLatency) {
  const std::string command = "sweep --topology crossbar:8 --loads 0.1,0.56,1 --cycles 20000";
  const auto result = json(command);
  const auto& points = result.at("points");
  EXPECT_EQ(points[0].at("verdict"), "stable");
  EXPECT_EQ(points[1].at("verdict"), "undecided");
  EXPECT_EQ(points[1].at("saturated"), false);
  EXPECT_GT(points[1].at("latency_mean"), points[0].at("latency_mean"));
  EXPECT_EQ(points[2].at("verdict"), "saturated");
  EXPECT_THAT(notices_in(result), ElementsAre(HasSubstr("load 0.56 on crossbar:8 is undecided")));

  EXPECT_THAT(weft(command + " --csv o.csv --report o.html").out, HasSubstr(" undecided "));
  EXPECT_THAT(folder.read("o.csv"), HasSubstr(",false,undecided,"));
  EXPECT_THAT(folder.read("o.html"),
              AllOf(HasSubstr("<td>undecided</td>"), HasSubstr("<li>load 0.56"),
                    HasSubstr(R"("style":"undecided")")));
}

TEST_F(Candour, EverySubcommandsJsonAndReportRepeatItsNotices) {
  write_trace("0,0,1,64\n");
  const std::string shared = " --topology crossbar:2 --queue-bytes 8";
  folder.write("1.json", json("sweep --loads 0.3 --shard 1/1" + shared).dump());
  for (const std::string& command :
       {"sweep --loads 0.3" + shared, "replay trace.csv" + shared,
        "bench latency --bytes 8" + shared, "faults --trials 1 --cycles 1000" + shared,
        std::string{"merge 1.json"}}) {
    const Outcome outcome = weft(command + " --json --report o.html");
    const std::string notice =
        "--queue-bytes has no meaning on crossbar:2, which has no central queue";
    EXPECT_EQ(outcome.err, "weft: " + notice + "\nweft: wrote o.html\n") << command;
    EXPECT_THAT(notices_in(nlohmann::json::parse(outcome.out)), ElementsAre(notice)) << command;
    EXPECT_THAT(folder.read("o.html"), HasSubstr("<li>" + notice)) << command;
  }
  EXPECT_THAT(notices_in(json("topology sp2:16")), IsEmpty());
}

TEST_F(Candour, AViewsOwnNoticesReachItAndTheJson) {
  write_trace("0,0,1,64\n");
  EXPECT_THAT(notices_in(json("replay trace.csv --view v.html --window 9000:")),
              ElementsAre(HasSubstr("the view is empty")));
  EXPECT_THAT(folder.read("v.html"), HasSubstr("<li>the view is empty"));
}

TEST_F(Candour, UpDownRoutingIsNamedWithItsCause) {
  std::string ring;
  for (int n = 0; n < 8; ++n) {
    ring += "router " + std::to_string(n) + " node " + std::to_string(n) + " router " +
            std::to_string((n + 1) % 8) + "\n";
  }
  folder.write("ring", ring);
  const auto result = json("topology ring --from 3 --to 5");
  EXPECT_EQ(result.at("settings").at("algorithm"), "up-down");
  EXPECT_THAT(notices_in(result), Contains(AllOf(HasSubstr("up*/down*"), HasSubstr("deadlock"))));
}

TEST_F(Candour, AMeshSaysThatItRunsDimensionOrderWhateverWasAsked) {
  const auto asked = json("sweep --topology mesh:2x2 --routing adaptive --loads 1" + brief);
  EXPECT_EQ(asked.at("settings").at("algorithm"), "dor");
  EXPECT_THAT(notices_in(asked), ElementsAre(AllOf(HasSubstr("runs as fixed"), HasSubstr("XY"))));
  EXPECT_THAT(
      notices_in(json(
          "sweep topology=mesh k=2 packet_size=16 routing_function=min_adapt --loads 1" + brief)),
      ElementsAre(AllOf(HasSubstr("'min_adapt' is replaced"), HasSubstr("XY"))));
}

TEST_F(Candour, ThePermutationHasASeedOfItsOwn) {
  const std::string config =
      "sweep topology=mesh k=4 traffic=randperm packet_size=32 --loads 1" + brief;
  const auto first = json(config + " perm_seed=1");
  EXPECT_EQ(first.at("settings").at("perm_seed"), 1);
  EXPECT_NE(points_in(json(config + " perm_seed=2")), points_in(first));
  EXPECT_EQ(points_in(json(config + " perm_seed=1 seed=1")), points_in(json(config + " seed=1")));

  folder.write("old.json", first.dump());
  EXPECT_THAT(refusal(config + " perm_seed=2 --baseline old.json"),
              HasSubstr("draws the permutation"));
  folder.write("1.json", json(config + " perm_seed=1 --shard 1/2").dump());
  folder.write("2.json", json(config + " perm_seed=2 --shard 2/2").dump());
  EXPECT_THAT(refusal("merge 1.json 2.json"), HasSubstr("perm_seed"));
}

TEST_F(Candour, ABaselineIsRepeatedAtItsOwnLengths) {
  const auto stored = json(near_limit);
  ASSERT_GT(stored.at("points")[0].at("measured"), stored.at("settings").at("cycles"));
  folder.write("old.json", stored.dump());
  EXPECT_EQ(points_in(json(near_limit + " --baseline old.json --tolerance 0")), points_in(stored));

  folder.write("short.json", json(near_limit + brief).dump());
  EXPECT_EQ(points_in(json(near_limit + " --baseline short.json --tolerance 0")),
            points_in(json(near_limit + brief)));
}

TEST_F(Candour, APointThatTheBaselineLacksKeepsTheUsualLengths) {
  const std::string sweep = "sweep --topology crossbar:4 --loads ";
  folder.write("old.json", json(sweep + "0.2 --warmup 0 --cycles 2000").dump());
  const auto points = points_in(json(sweep + "0.2,0.3 --baseline old.json"));
  EXPECT_EQ(points[0].at("measured"), 2000);
  EXPECT_EQ(points[1], points_in(json(sweep + "0.3"))[0]);
}

TEST_F(Candour, ABaselineFromBeforeVerdictsPassesThoughItMissedASaturation) {
  const auto points = json(near_limit + released + " --tolerance 0").at("points");
  EXPECT_EQ(points[0].at("measured"), 64000);
  EXPECT_EQ(points[1].at("verdict"), "saturated");
  EXPECT_THAT(weft(near_limit + released + " --queue-bytes 8").err, HasSubstr("at load 0.513: "));
}

TEST_F(Candour, LengthenedShardsAreJudgedAtTheBaselinesLengths) {
  for (const std::string shard : {"1", "2"}) {
    folder.write(shard + ".json", json(near_limit + " --shard " + shard + "/2").dump());
  }
  expect_passes("merge 1.json 2.json" + released);
  EXPECT_EQ(points_in(json("merge 1.json 2.json")), points_in(json(near_limit)));
}

TEST_F(Candour, ShardsFromBeforeVerdictsAreNotCalledStable) {
  const auto merged = json("merge '" WEFT_STORED "/0.2.0/'overlay-[12].json");
  EXPECT_EQ(merged.at("points")[0].at("verdict"), "undecided");
  EXPECT_EQ(merged.at("points")[1].at("verdict"), "saturated");
  EXPECT_THAT(notices_in(merged), Contains(HasSubstr("gave no verdicts")));
}

TEST_F(Candour, AFixedLengthGivesTheFiguresOfTheReleaseBeforeVerdicts) {
  std::filesystem::copy(WEFT_STORED "/0.2.0/near-limit.json", folder.path("old.json"));
  const auto old = points_in(nlohmann::json::parse(folder.read("old.json")));
  const auto now = points_in(json(near_limit + " --cycles 64000"));
  for (const auto& [key, value] : old[0].items()) EXPECT_EQ(now[0].at(key), value) << key;
  for (const char* key : {"accepted", "payload_accepted", "packets", "warmup", "cycles"}) {
    EXPECT_EQ(now[1].at(key), old[1].at(key)) << key;
  }
}

}  // namespace
}  // namespace weft::cli

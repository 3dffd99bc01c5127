// The example programs at small sizes, run as a user would.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

class Examples : public WeftProgram, public testing::WithParamInterface<std::string> {
 protected:
  Outcome launch(const std::string& name, int nodes, const std::string& flags) const {
    return run(WEFT_EXAMPLES "/" + name,
               "--topology " + GetParam() + ":" + std::to_string(nodes) + " " + flags);
  }

  nlohmann::json verified(const std::string& name, int nodes, const std::string& flags) const {
    const Outcome outcome = launch(name, nodes, flags + " --json --no-shadow");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    auto result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(result["format"], 1);
    EXPECT_EQ(result["verified"], true);
    return result;
  }
};
INSTANTIATE_TEST_SUITE_P(On, Examples, testing::Values("crossbar", "sp2"));

using ExamplesOnRouters = WeftProgram;

TEST_F(ExamplesOnRouters, TakeTheRoutersFlagsAndKeepTheirOrder) {
  const Outcome outcome = run(WEFT_EXAMPLES "/collectives", "--topology mesh:2x2 --vcs 4 --json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto result = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(result["verified"], true);
  EXPECT_EQ(result["settings"]["ordered"], true);
}

TEST_P(Examples, HelloGreetsAndNamesAWrongFlag) {
  const Outcome greeted = launch("hello", 2, "");
  EXPECT_EQ(greeted.status, 0) << greeted.err;
  EXPECT_THAT(greeted.out, testing::StartsWith("Node 1 read \"hello\""));
  EXPECT_EQ(nlohmann::json::parse(launch("hello", 2, "--json").out)["verified"], true);
  const Outcome refused = launch("hello", 2, "--loud");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("--loud"));
}

TEST_P(Examples, EachCollectiveIsTimedAndIsQuickerOnceItsStreamsAreOpen) {
  const auto calls = verified("collectives", 5, "")["calls"];
  ASSERT_EQ(calls.size(), 9U);
  for (const auto& call : calls) EXPECT_LT(call["cycles"], call["first_cycles"]) << call;
}

TEST_P(Examples, TwoSatellitesOfAFarmNearlyHalveItsTime) {
  const double speedup = verified("farm", 3, "--events 2")["speedup"];
  EXPECT_GT(speedup, 1.95);
  EXPECT_LT(speedup, 2);
}

TEST_P(Examples, EightQueensHaveNinetyTwoSolutions) {
  const auto result = verified("queens", 3, "--queens 8");
  EXPECT_EQ(result["solutions"], 92);
  EXPECT_EQ(result["placed"], 2056);
  EXPECT_GT(result["speedup"], 2.85);
}

TEST_P(Examples, JacobiEqualsTheSerialAnswerInTwoUnequalPartitions) {
  const auto partitions = verified("jacobi", 6, "--side 5 --millidegrees 500")["partitions"];
  ASSERT_EQ(partitions.size(), 2U);
  EXPECT_EQ(partitions[0]["nodes"], 3);
  EXPECT_EQ(partitions[1]["nodes"], 2);
  // With one side of four at 100 degrees, the centre tends to 25.
  for (const auto& partition : partitions) EXPECT_NEAR(partition["centre"].get<double>(), 23, 2);
}

TEST_P(Examples, SpawnedJobsSumTheRootsEvenOnOneWorker) {
  for (const int nodes : {2, 5}) {
    const auto result = verified("taskgraph", nodes, "--grain 10000");
    EXPECT_NEAR(result["sum"].get<double>(), 11'048'002.8805, 0.001);
    EXPECT_EQ(result["jobs"], 15);
  }
}

TEST_P(Examples, ASecondJobKeepsAProcessorBusierAndADiskServerMayDie) {
  const auto points = verified("staging", 4,
                               "--jobs 2 --most-per-processor 2 --block-cycles 2000 "
                               "--disk-cycles 1000 --mount-cycles 0 --tape-cycles 0")["points"];
  ASSERT_EQ(points.size(), 3U);
  EXPECT_GT(points[1]["utilisation"].get<double>(), points[0]["utilisation"].get<double>() + 0.1);
  // Every other read is of the calibration file, whose four blocks are each fetched once.
  EXPECT_EQ(points[0]["cache_hit_rate"], (16 - 4) / 32.0);
  EXPECT_EQ(points[2]["server_died"], true);
  EXPECT_GT(points[2]["retries"], 0);
}

TEST_P(Examples, AProfileIsReportedAndItsTraceCanBeReplayed) {
  const auto result =
      verified("taskgraph", 8, "--last 100 --profile --trace trace.csv --report page.html");
  ASSERT_EQ(result["profile"].size(), 8U);
  EXPECT_EQ(result["profile"][2]["computing"], 50 * 100);
  std::size_t packets = 0;
  for (const auto& pair : result["traffic"]) packets += pair["packets"].get<std::size_t>();
  EXPECT_EQ(json("replay trace.csv --topology " + GetParam() + ":8")["packets"].size(), packets);
  EXPECT_THAT(folder.read("page.html"), testing::HasSubstr("node 2 computing: 5000 cycles"));
  EXPECT_THAT(launch("taskgraph", 2, "--last 9 --profile").out,
              testing::ContainsRegex("From +to 0 +to 1\n"));
}

TEST_P(Examples, BadInputIsRefusedByName) {
  const auto refuses = [&](int nodes, const std::string& flags, const std::string& reason) {
    const Outcome outcome = launch("staging", nodes, flags);
    EXPECT_EQ(outcome.status, 2) << flags;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::HasSubstr(reason));
  };
  refuses(3, "", "needs at least 4 nodes");
  refuses(4, "--jobs 0", "--jobs");
  refuses(4, "--job 1", "did you mean --jobs?");
  refuses(4, "--trace absent/trace.csv", "--trace");
}

}  // namespace
}  // namespace weft::cli

// What an MPI program's clocks say, and where the profile and the timeline put its time. Each case
// runs on the built-in subset and on Open MPI.
#include "mpi/mpirun.hpp"

namespace weft::cli {
namespace {

using testing::HasSubstr;

class MpiTime : public Mpirun, public testing::WithParamInterface<std::string> {
 protected:
  nlohmann::json run_two(const std::string& name, const std::string& words = "",
                         const std::string& flags = "") const {
    const Outcome run =
        mpirun("-n 2 --topology sp2:4 --json " + flags + program(GetParam() + name) + words);
    EXPECT_EQ(run.status, 0) << run.err;
    return nlohmann::json::parse(run.out);
  }

  static double printed(const nlohmann::json& result) {
    return std::stod(result["output"].get<std::string>());
  }

  static nlohmann::json row_for(const nlohmann::json& rows, const char* key, const char* value) {
    for (const auto& row : rows) {
      if (row.value(key, "") == value) return row;
    }
    ADD_FAILURE() << "no " << value << " in " << rows;
    return {};
  }
};

TEST_P(MpiTime, LibcsClocksAndSleepsAreSimulated) {
  const auto result = run_two("clocks");
  EXPECT_THAT(result["output"].get<std::string>(), HasSubstr("1 finished with 0 failures"));
  EXPECT_NEAR(result["seconds"].get<double>(), 1110.236, 0.001);
}

TEST_P(MpiTime, ARankThatSpinsWhileItsPeerSleepsMakesFewPollsAndIsNotLate) {
  const auto result = run_two("clocks", "spin");
  EXPECT_NEAR(printed(result), 4'000'150, 100);
  EXPECT_LT(row_for(result["calls"], "function", "MPI_Test")["calls"], 12'000);
  EXPECT_EQ(result["back_off_cycles"], 0);
}

TEST_P(MpiTime, ComputingIsFreeUnlessANodesSpeedIsGiven) {
  const Outcome free = mpirun("-n 1" + program(GetParam() + "clocks") + "work");
  EXPECT_EQ(free.out, "1\n");
  EXPECT_THAT(free.err, HasSubstr("computing was free"));

  // No computer makes a turn of the loop in 10 ps, so at this speed each takes over 0.04 cycles.
  const auto charged = run_two("clocks", "work", "--node-speed 0.01");
  EXPECT_GT(printed(charged), 200'000);
  EXPECT_GT(charged["cycles"], printed(charged));
  EXPECT_GT(row_for(charged["calls"], "function", "computing")["cycles"], 400'000);
  EXPECT_EQ(charged["settings"]["node_speed"], 0.01);
  EXPECT_EQ(charged["repeatable"], false);
  EXPECT_THAT(charged["notices"].dump(), HasSubstr("not exactly repeatable"));
}

TEST_P(MpiTime, AWaitForALateReceiverIsWaitingInItsCall) {
  const auto result = run_two("late");
  const auto send = row_for(result["calls"], "function", "MPI_Send");
  EXPECT_EQ(send["calls"], 1);
  EXPECT_NEAR(send["waiting"].get<double>(), 100'000, 300);
  EXPECT_NEAR(send["sending"].get<double>(), 1300, 150);
  EXPECT_EQ(row_for(result["calls"], "function", "sleep")["computing"], 100'000);
  for (const char* activity : {"computing", "sending", "receiving", "waiting"}) {
    std::int64_t difference = 0;
    for (const auto& row : result["calls"]) difference += row[activity].get<std::int64_t>();
    for (const auto& row : result["profile"]) difference -= row[activity].get<std::int64_t>();
    EXPECT_EQ(difference, 0) << activity;
  }
}

TEST_P(MpiTime, TheTimelineDrawsAMessageFromItsSendToItsReceive) {
  const auto result = run_two("late", "", "--timeline line.json");
  const auto timeline = nlohmann::json::parse(folder.read("line.json"));
  EXPECT_EQ(timeline["format"], 1);
  const auto& events = timeline["traceEvents"];
  for (const auto& [phase, function] : {std::pair{"s", "MPI_Send"}, {"f", "MPI_Recv"}}) {
    const auto call = row_for(events, "name", function);
    const auto end = row_for(events, "ph", phase);
    EXPECT_EQ(end["tid"], call["tid"]);
    EXPECT_GT(end["ts"], call["ts"]);
    EXPECT_LT(end["ts"], call["ts"].get<double>() + call["dur"].get<double>());
    EXPECT_EQ(end["args"].dump(), R"({"bytes":1024,"destination":1,"source":0,"tag":5})");
  }
  EXPECT_NEAR(row_for(events, "name", "sleep")["dur"].get<double>(), 2500, 1);
  EXPECT_THAT(mpirun("-n 2 --topology sp2:4" + program(GetParam() + "late")).err,
              HasSubstr("took " + result["cycles"].dump() + " cycles"));
}

INSTANTIATE_TEST_SUITE_P(Both, MpiTime, testing::Values("", "openmpi-"), [](const auto& each) {
  return each.param.empty() ? "BuiltIn" : "OpenMpi";
});

using MpiClocks = Mpirun;

TEST_F(MpiClocks, ARankThatOnlySleepsDoesNotRunForEver) {
  const Outcome run =
      mpirun("-n 1 --topology crossbar:2 --silence-limit 1" + program("clocks") + "doze");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("rank 0 is in sleep, and no rank has sent, received or polled"));
}

TEST_F(MpiClocks, TheFirstThreadKeepsTheClockWhileAnotherCallsMpi) {
  const Outcome run = mpirun("--topology crossbar:2" + program("threads"));
  EXPECT_EQ(run.out, "1 100\n1 100\n") << run.err;
  EXPECT_THAT(run.err, HasSubstr("took 40000"));
}

TEST_F(MpiClocks, AProcessThatIsNoRankKeepsThisComputersClock) {
  const Outcome run = mpirun("-n 1 date +%Y");
  EXPECT_GT(std::stoi(run.out), 2000);
  EXPECT_THAT(run.err, HasSubstr("no rank called MPI_Init"));
}

TEST_F(MpiClocks, ARankThatHasLostThePreloadedLibrarySaysSo) {
  const Outcome run = mpirun("-n 1 env -u LD_PRELOAD" + program("clocks") + "work");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("libc's clocks are this computer's"));
}

TEST_F(MpiClocks, BadFlagsAreRefused) {
  EXPECT_THAT(refusal("mpirun --node-speed 0 true"), HasSubstr("--node-speed must be"));
  EXPECT_THAT(refusal("mpirun --timeline a.json --report a.json true"), HasSubstr("--report"));
}

}  // namespace
}  // namespace weft::cli

// MPI runs that go wrong.
#include <chrono>
#include <fstream>
#include <thread>

#include "mpi/mpirun.hpp"

namespace weft::cli {
namespace {

using testing::HasSubstr;

class MpiEnding : public Mpirun {
 protected:
  Outcome play(const std::string& scene, const std::string& flags = "") const {
    folder.write("pids", "");
    Outcome run = mpirun("-n 3 --topology sp2:4 " + flags + program(scenes) + scene);
    std::istringstream processes{folder.read("pids")};
    EXPECT_NE(processes.str(), "");
    for (std::string id; processes >> id;) EXPECT_TRUE(ends(id)) << scene << " left process " << id;
    return run;
  }

  void expect_ending(const std::string& scene, int status, const std::string& message,
                     const std::string& flags = "") const {
    const Outcome run = play(scene, flags);
    EXPECT_EQ(run.status, status) << scene;
    EXPECT_THAT(run.err, HasSubstr(message));
    for (const char* line : {"rank 0 has begun\n", "rank 1 has begun\n", "rank 2 has begun\n"}) {
      EXPECT_THAT(run.out, HasSubstr(line));
    }
    EXPECT_THAT(run.out, testing::Not(HasSubstr("has ended")));
  }

  std::string scenes = "scenes";

 private:
  // One that has been killed may take a moment to go, and may stay as a zombie.
  static bool ends(const std::string& id) {
    for (int tries = 0; tries < 3000; ++tries) {
      std::string number;
      std::string name;
      std::string state;
      if (!(std::ifstream{"/proc/" + id + "/stat"} >> number >> name >> state)) return true;
      if (state == "Z") return true;
      std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    return false;
  }
};

TEST_F(MpiEnding, ACrashNamesTheRankAndTheSignal) {
  expect_ending("crash", 139, "rank 1 was killed by signal 11");
  expect_ending("crash", 139, "rank 1 (node 3) was killed", "--nodes 0,3,2");
}

TEST_F(MpiEnding, ARanksChildNeitherHidesACrashNorOutlivesIt) {
  const Outcome run = play("orphan </dev/null");
  EXPECT_EQ(run.status, 139);
}

TEST_F(MpiEnding, ARankThatNeverCallsAgainDoesNotHideACrash) {
  const Outcome run = play("unseen", "--silence-limit 1");
  EXPECT_EQ(run.status, 139);
  EXPECT_THAT(run.err, HasSubstr("rank 1 was killed by signal 11"));
}

TEST_F(MpiEnding, RanksDieWithTheLauncher) { EXPECT_NE(play("hold").status, 0); }

TEST_F(MpiEnding, AnAbortGivesItsCode) {
  expect_ending("abort", 42, "rank 1 called MPI_Abort with code 42");
  expect_ending("abort256", 1, "code 256");
}

TEST_F(MpiEnding, LeavingWithoutFinalizeIsAFailure) {
  expect_ending("exit", 1, "rank 1 exited with status 0 without calling MPI_Finalize");
}

TEST_F(MpiEnding, AStatusAfterFinalizeLetsTheOthersEnd) {
  const Outcome run = play("status");
  EXPECT_EQ(run.status, 5);
  EXPECT_THAT(run.out, testing::EndsWith("rank 0 has ended\nrank 1 has ended\nrank 2 has ended\n"));
}

TEST_F(MpiEnding, ADeadlockSaysWhereEachRankIs) {
  expect_ending("deadlock", 1, "rank 1, in MPI_Recv, waits for a message from node 0 with tag 7");
  expect_ending("deadlock", 1, "rank 2, in MPI_Barrier, waits for");
  expect_ending("skip", 1, "rank 1 has called MPI_Finalize (it has not received");
}

TEST_F(MpiEnding, LimitsEndRunsThatNeverWait) {
  expect_ending("poll", 1, "rank 1 polls in vain with MPI_Iprobe", "--poll-limit 2000");
  for (const char* scene : {"sleep", "exec"}) {
    const Outcome asleep = play(scene, "--silence-limit 1");
    EXPECT_EQ(asleep.status, 1);
    EXPECT_THAT(asleep.err, HasSubstr("made no MPI call for 1 s"));
  }
  expect_ending("clock", 1, "time limit", "--time-limit 100000");
}

TEST_F(MpiEnding, AnUnsupportedCallFailsByName) {
  expect_ending("unsupported", 1,
                "rank 1 called MPI_Win_create, which Weft's MPI does not support");
  folder.write("main.c", "#include <mpi.h>\nint main(void) { return MPI_Win_sync(0); }\n");
  EXPECT_FALSE(shell(tool("weft-mpicc") + "main.c"));
  EXPECT_THAT(folder.read("errors"), HasSubstr("MPI_Win_sync"));
}

TEST_F(MpiEnding, AWrongCallSaysWhatIsWrong) {
  expect_ending("rank", 1, "MPI_Send: the destination is -1, but ranks are from 0 to 2");
  expect_ending("truncate", 1,
                "8 bytes, which were truncated to the buffer's 4 (MPI_ERR_TRUNCATE)");
  expect_ending("stale", 1, "MPI_Barrier: the communicator is invalid or freed");
  expect_ending("huge", 1, "MPI_Send: no room for 1048576 bytes", "--memory-mib 1");
  expect_ending("nested", 1, "called MPI_Barrier inside a reduction's operation");
  expect_ending("late", 1, "MPI_Barrier: MPI_Finalize has been called");
  EXPECT_THAT(play("early").err, HasSubstr("MPI_Barrier: MPI_Init has not been called"));
}

TEST_F(MpiEnding, ANodesDeathEndsTheRun) {
  expect_ending("clock", 1, "rank 1 was lost with its node", "--fault dead-node:1 --at 2000");
}

TEST_F(MpiEnding, AFailedRunReplacesNoFileAndKeepsItsOutput) {
  folder.write("old.html", "old");
  const Outcome run = play("abort", "--json --report old.html");
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(run.err, HasSubstr("rank 2 has begun"));
  EXPECT_EQ(folder.read("old.html"), "old");
}

class OpenMpiEnding : public MpiEnding {
 protected:
  OpenMpiEnding() { scenes = "openmpi-scenes"; }
};

TEST_F(OpenMpiEnding, ACrashLeavesNoFileButTheProgramsOwn) {
  const Outcome run = weft("mpirun -n 2" + program(scenes) + "file", "TMPDIR=$PWD");
  EXPECT_EQ(run.status, 139);
  EXPECT_THAT(run.err, HasSubstr("rank 1 was killed by signal 11"));
  EXPECT_EQ(this->run("ls", "-A").out, "data\npids\n");
}

TEST_F(OpenMpiEnding, EveryFailureNamesItsRankAndLeavesNoProcess) {
  expect_ending("abort", 42, "rank 1 called MPI_Abort with code 42");
  expect_ending("exit", 1, "rank 1 exited with status 0 without calling MPI_Finalize");
  expect_ending("rank", 6, "rank 1 failed in MPI_Send");
}

TEST_F(OpenMpiEnding, ADeadlockGivesEachRanksCallPeerAndTag) {
  const Outcome run = play("deadlock");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err,
              HasSubstr("rank 1, in MPI_Recv, waits for a message from rank 0 with tag 7"));
  EXPECT_THAT(run.err, HasSubstr("rank 2, in MPI_Barrier, waits for a message from rank "));
  expect_ending("unmatched", 1,
                "rank 1, in MPI_Waitall, waits for some of these: a receive to take its message to "
                "rank 2 with "
                "tag 8; a message from any rank with any tag");
  expect_ending("poll", 1, "rank 1, in MPI_Iprobe, waits for a message from rank 0 with tag 0",
                "--poll-limit 2000");
}

TEST_F(MpiEnding, BadInputIsRefused) {
  folder.write("text", "not a program");
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"-n 2", "needs a program"},
           {"-n", "-n needs a value"},
           {"-n 0 true", "-n"},
           {"-n 9 --topology sp2:8 true", "sp2:8 has 8 nodes"},
           {"-n 2 ./missing", "cannot run './missing': No such file"},
           {"-n 2 ./text", "Permission denied"},
           {"--nodes 1,1 true", "1 twice"},
           {"--nodes 16 true", "--nodes"},
           {"-n 3 --nodes 0,1 true", "--nodes lists 2"},
           {"--clock-mhz fast true", "--clock-mhz"},
           {"--fault dead-link:999 true", "--fault"},
           {"--at 1000 true", "--at"},
           {"--routing adaptive true", "reorder"},
           {"--hostfile hosts true", "no flag '--hostfile'"},
           {"--csv text cat text", "given to the program"},
           {"--report text ./text", "an input"}}) {
    EXPECT_THAT(refusal("mpirun " + arguments), HasSubstr(message));
  }
}

}  // namespace
}  // namespace weft::cli

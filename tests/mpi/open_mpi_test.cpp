// Programs that Debian's Open MPI has built, run with no flag or variable for it.
#include "mpi/mpirun.hpp"

namespace weft::cli {
namespace {

using testing::HasSubstr;

class OpenMpi : public Mpirun {
 protected:
  static std::string real(const std::string& name) { return program("openmpi-" + name); }

  Outcome expect_passes(const std::string& name, const std::string& flags) const {
    Outcome run = mpirun("-n 4 " + flags + real(name));
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr("3 finished with 0 failures"));
    return run;
  }
};

TEST_F(OpenMpi, Messages) { expect_passes("messages", "--topology sp2:4"); }
TEST_F(OpenMpi, Requests) { expect_passes("requests", "--topology crossbar:4"); }
TEST_F(OpenMpi, CollectivesOnRouters) { expect_passes("collectives", "--topology torus:3x3"); }

TEST_F(OpenMpi, WindowsFilesAndASpawnRepeatCycleForCycle) {
  const Outcome first = expect_passes("beyond", "--topology crossbar:5");
  const Outcome second = expect_passes("beyond", "--topology crossbar:5");
  EXPECT_EQ(first.out, second.out);
  EXPECT_EQ(first.err, second.err);
  EXPECT_THAT(first.err, testing::StartsWith("weft: 4 ranks on crossbar:5 took"));
}

TEST_F(OpenMpi, ThreadsWaitInItAtOnceAndTheRunSaysThatItMayNotRepeat) {
  const Outcome run = expect_passes("multiple", "--topology crossbar:4 --json");
  EXPECT_EQ(nlohmann::json::parse(run.out)["repeatable"], false);
  EXPECT_THAT(run.err, HasSubstr("calls MPI from a second thread"));
}

TEST_F(OpenMpi, ASpawnNeedsASpareNode) {
  const Outcome run = mpirun("--topology crossbar:2" + real("beyond"));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("MPI_Comm_spawn: the machine has 0 spare nodes left"));
}

TEST_F(OpenMpi, FortranSurvivesALinkThatIsKilledUnderIt) {
  const std::string flags = "--topology sp2:8 --nodes 0,2,4,6";
  const Outcome sound = mpirun(flags + real("heat"));
  const Outcome faulty = mpirun(flags + " --fault dead-link:0 --at 3000" + real("heat"));
  const std::string answer = "the heat is 1320.000 after ";
  ASSERT_THAT(sound.out, testing::StartsWith(answer)) << sound.err;
  ASSERT_THAT(faulty.out, testing::StartsWith(answer)) << faulty.err;
  EXPECT_THAT(faulty.err, HasSubstr("taken out of service link 0 "));
  EXPECT_GT(std::stoi(faulty.out.substr(answer.size())),
            std::stoi(sound.out.substr(answer.size())) + 2000);
}

TEST_F(OpenMpi, PythonHasItThroughMpi4py) {
  folder.write("ring.py", R"(import asyncio, ctypes, subprocess, time
start = time.time()
from mpi4py import MPI
assert not hasattr(ctypes.CDLL(None), "MPI_Send_c")  # or a newer mpi4py would call it
world = MPI.COMM_WORLD
time.sleep(60 * world.rank)
asyncio.run(asyncio.sleep(0.01))
subprocess.run(["sleep", "0.2"], timeout=30, check=True)
names = world.allgather(MPI.Get_processor_name())
print(names, 60 < time.time() - start < 91)
)");
  const Outcome run = mpirun("--topology crossbar:2 /usr/bin/python3 ring.py");
  EXPECT_EQ(run.out, "['node0', 'node1'] True\n['node0', 'node1'] True\n") << run.err;
}

TEST_F(OpenMpi, NoSharedMemoryOrSocketCarriesAByte) {
  const Outcome run = weft("mpirun --topology crossbar:2 --json" + real("side_doors"),
                           "OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader");
  ASSERT_EQ(run.status, 0) << run.err;
  const auto result = nlohmann::json::parse(run.out);
  const std::string none = "0 shared mappings, 0 sockets, 0 neighbours\n";
  EXPECT_EQ(result["output"], none + none);
  EXPECT_THAT(result["notices"].dump(), HasSubstr("OMPI_MCA_btl is ignored"));
  EXPECT_THAT(result["settings"]["mpi"].get<std::string>(), testing::StartsWith("Open MPI 4."));
  for (const auto& node : result["profile"]) EXPECT_GE(node["bytes_received"], 40'000);

  // Without Weft, the program does find other ways.
  const Outcome native = this->run(
      "mpirun.openmpi",
      "--allow-run-as-root --oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo -n 2" +
          real("side_doors"),
      "TMPDIR=$PWD HWLOC_COMPONENTS=-gl");
  EXPECT_THAT(native.out, testing::ContainsRegex("^[1-9][0-9]* shared mappings, [1-9] sockets, 1"));
}

TEST_F(OpenMpi, LatencyAndBandwidthAreNearTheDrivers) {
  const auto cycles = [&](const std::string& bytes) {
    return std::stod(mpirun("--topology sp2:8 --nodes 0,7" + real("timing") + bytes).out);
  };
  const double drivers = json("bench latency --bytes 8 --topology sp2:8")["cycles"];
  EXPECT_THAT(cycles("8") / drivers, testing::AllOf(testing::Gt(1.0), testing::Le(1.3)));
  EXPECT_THAT(65536 / cycles("65536"), testing::AllOf(testing::Ge(0.94), testing::Lt(1.0)));
}

TEST_F(OpenMpi, ABackOffThatMayHaveSlowedTheProgramIsReported) {
  const Outcome slowed = mpirun("-n 1" + real("clocks") + "glance");
  EXPECT_THAT(slowed.err, HasSubstr("a rank slept for 12"));
  EXPECT_THAT(mpirun("-n 1" + real("clocks") + "miss").err, HasSubstr("a rank slept for 12"));
  const Outcome exact = mpirun("-n 1 --poll-sleep 0" + real("clocks") + "glance");
  EXPECT_THAT(exact.err, testing::Not(HasSubstr("slept")));
  EXPECT_LT(std::stoi(exact.out), 2000 * 5);
}

}  // namespace
}  // namespace weft::cli

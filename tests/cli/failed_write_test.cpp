// A write that fails never replaces a good file, and never ends in success.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::HasSubstr;

class FailedWrite : public WeftProgram {
 protected:
  FailedWrite() {
    std::string rows;
    for (int i = 0; i < 200; ++i) rows += std::to_string(50 * i) + ",0,1,64\n";
    write_trace(rows);
  }

  // With the signal ignored, a write beyond the limit fails as it would on a full disk.
  static std::string within(std::uintmax_t bytes) {
    return "trap '' XFSZ && ulimit -f " + std::to_string(bytes / 512) + " &&";
  }

  // For a command with redirections of its own.
  Outcome redirected(const std::string& arguments, const std::string& prefix = "") const {
    return run("sh", "-c '\"$0\" " + arguments + "' '" WEFT_PROGRAM "'", prefix);
  }

  void expect_keeps(const std::string& name, const std::string& command,
                    std::uintmax_t limit = 1024) const {
    folder.write(name, "good");
    const auto names = folder.names();
    const Outcome outcome = weft(command + " " + name, within(limit));
    EXPECT_EQ(outcome.status, 2) << command << " within " << limit << ": " << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write '" + name + "'"));
    EXPECT_TRUE(folder.read(name) == "good") << command << " within " << limit;
    EXPECT_EQ(folder.names(), names) << command << " within " << limit;
  }

  std::string replay = "replay trace.csv --topology crossbar:2 ";
};

TEST_F(FailedWrite, KeepsTheOldFileOfEveryKind) {
  expect_keeps("out.csv", replay + "--csv");
  expect_keeps("out.html", replay + "--report");
  expect_keeps("out.html", replay + "--view");
  expect_keeps("out.dot", "topology sp2:16 --picture");
  const std::string ring = "mpirun -n 8 --trace out.csv '" WEFT_MPI_PROGRAMS "/ring'";
  EXPECT_THAT(weft(ring, within(1024)).err, HasSubstr("cannot write 'out.csv'"));
  EXPECT_EQ(folder.read("out.csv"), "good");
}

TEST_F(FailedWrite, KeepsTheOldWaveformWhereverTheNewOneIsCut) {
  // This one is larger than the writer's temporary files, so each of them can be the first to fail.
  const std::string sweep =
      "sweep --topology omega:4 --no-shadow --loads 0.9 --warmup 100 --cycles 6000 --wave";
  ASSERT_EQ(weft(sweep + " out.fst").status, 0);
  const std::uintmax_t size = std::filesystem::file_size(folder.path("out.fst"));
  EXPECT_EQ(weft(sweep + " out.fst", within(size + 1024)).status, 0);
  for (const std::uintmax_t limit : {std::uintmax_t{1024}, size / 20, size / 2, size - 600}) {
    expect_keeps("out.fst", sweep, limit);
  }
}

TEST_F(FailedWrite, OfOneFileReplacesNoOther) {
  folder.write("small.csv", "good");
  expect_keeps("out.html", replay + "--csv small.csv --report", 20'000);
  EXPECT_EQ(folder.read("small.csv"), "good");
}

TEST_F(FailedWrite, ToStandardOutputIsAnError) {
  for (const std::string& command :
       {replay, replay + "--json", replay + "--csv -", std::string{"sweep --help"}}) {
    const Outcome outcome = redirected(command + " >printed", within(512));
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"));
  }
  EXPECT_THAT(redirected("mpirun -n 1 --json true >&-").err, HasSubstr("output is closed"));
}

TEST_F(FailedWrite, OfWhatRanksPrintedGivesNoJson) {
  const Outcome outcome = weft("mpirun -n 1 --json sh -c 'seq 9999 2>&1; true'", within(20'000));
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write a temporary file"));
  EXPECT_EQ(outcome.out, "");
}

TEST_F(FailedWrite, ToAJournalIsAnErrorAndKeepsItsWholeLines) {
  const std::string campaign = "faults --topology crossbar:2 --cycles 600 --trials 4 --threads 1";
  EXPECT_THAT(refusal(campaign + " --resume journal", within(1024)),
              HasSubstr("cannot write journal"));
  EXPECT_GE(json("merge journal").at("trials"), 1);
  EXPECT_EQ(json(campaign + " --resume journal").at("runs"), json(campaign).at("runs"));
}

TEST_F(FailedWrite, IsForestalledWhenTwoOutputsAreOneFile) {
  for (const char* clash :
       {"--json --csv a >>a", "--csv ./a >>a", "--report a >>a", "--wave a >>a", "--view link >>a",
        "--json --csv /dev/fd/1 >>a", "--csv a --report link"}) {
    folder.write("a", "good");
    const Outcome outcome = redirected(replay + clash, "ln -sf a link &&");
    EXPECT_EQ(outcome.status, 2) << clash;
    EXPECT_EQ(folder.read("a"), "good") << clash;
  }
  EXPECT_EQ(redirected(replay + "--csv a 2>>a").status, 2);
  EXPECT_THAT(folder.read("a"), testing::StartsWith("goodweft: error: --csv"));
  EXPECT_THAT(refusal(replay + "--csv pipe --report pipe", "mkfifo pipe && timeout 20"),
              HasSubstr("also given to --csv"));
}

TEST_F(FailedWrite, IsForestalledWhenAnOutputIsAnMpiProgramsFile) {
  folder.write("in.dat", "good");
  for (const std::string given : {"in.dat", "--input=in.dat", "-iin.dat", "if=./in.dat", "@in.dat",
                                  "--files=a,in.dat,b", "--set=mesh=in.dat", "<in.dat"}) {
    EXPECT_THAT(refusal("mpirun -n 1 --csv in.dat true " + given), HasSubstr("the program"))
        << given;
  }
  EXPECT_EQ(folder.read("in.dat"), "good");
  EXPECT_THAT(refusal("mpirun -n 1 --csv new.dat cp in.dat new.dat"), HasSubstr("the program"));
  EXPECT_EQ(folder.read("new.dat"), "good");
  EXPECT_EQ(weft("mpirun -n 1 --csv in.dat true --input=main.dat").status, 0);
}

}  // namespace
}  // namespace weft::cli

// weft bench, end to end, and the targets that it measures.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::HasSubstr;

class BenchCommand : public WeftProgram {};

class BenchTarget : public WeftProgram, public testing::WithParamInterface<const char*> {
 protected:
  nlohmann::json bench(const std::string& arguments) const {
    auto result = json("bench " + arguments + " --no-shadow --topology " + GetParam());
    EXPECT_EQ(result["verified"], true);
    EXPECT_EQ(result["from"], 0);
    EXPECT_EQ(result["to"], result["nodes"].get<int>() - 1);
    return result;
  }
};
INSTANTIATE_TEST_SUITE_P(On, BenchTarget, testing::Values("crossbar:62", "sp2:64"),
                         [](const auto& fabric) {
                           return fabric.index == 0 ? "Crossbar" : "Omega";
                         });

TEST_P(BenchTarget, EightBytesTakeAtMost120Cycles) {
  EXPECT_LE(bench("latency --bytes 8")["cycles"], 120);
}

TEST_P(BenchTarget, OneWayFillsTheLink) {
  const auto result = bench("bandwidth --bytes 65536");
  EXPECT_GE(result["link_utilisation"], 0.94);
  EXPECT_GT(result["cycles"], 65536);
  EXPECT_DOUBLE_EQ(result["link_utilisation"], 65536 / result["cycles"].get<double>());
}

TEST_P(BenchTarget, AnExchangeFillsBothDirections) {
  EXPECT_GE(bench("exchange --bytes 65536")["link_utilisation"], 0.90);
}

TEST_F(BenchCommand, BootingSixtyOneNodesTakesLittleLongerThanOne) {
  const auto one = json("bench boot --bytes 65536 --topology crossbar:2");
  const auto all = json("bench boot --bytes 65536 --topology crossbar:62");
  EXPECT_EQ(all["verified"], true);
  EXPECT_GT(one["cycles"], 65536);
  EXPECT_LE(all["cycles"], 1.1 * one["cycles"].get<double>());
}

TEST_F(BenchCommand, EveryBenchmarkRunsOnEitherProcessor) {
  for (const std::string name : {"latency", "bandwidth", "exchange", "boot"}) {
    const std::string command = "bench " + name + " --topology sp2:4 --bytes 601";
    const auto native = json(command);
    EXPECT_EQ(native["verified"], true) << name;
    EXPECT_GT(native["cycles"], 601) << name;
    if (WEFT_RISCV == 0) {
      EXPECT_THAT(refusal(command + " --cpu riscv"), HasSubstr("WEFT_RISCV"));
      continue;
    }
    const auto riscv = json(command + " --cpu riscv");
    EXPECT_EQ(riscv["settings"]["cpu"], "riscv");
    EXPECT_EQ(riscv["verified"], true) << name;
    EXPECT_GT(riscv["cycles"], 601) << name;
    EXPECT_NE(riscv["cycles"], native["cycles"]) << name;
  }
}

TEST_F(BenchCommand, ASweepGivesEachSizeAsItsOwnRunWould) {
  const auto sweep = json("bench latency --bytes 0,8 --bytes 600 --report r.html --csv r.csv");
  const auto one = json("bench latency --bytes 600 --threads 2 --no-idle-skip");
  ASSERT_EQ(sweep["points"].size(), 3U);
  EXPECT_EQ(sweep["points"][2], one["points"][0]);
  EXPECT_EQ(one["cycles"], one["points"][0]["cycles"]);
  EXPECT_LT(sweep["points"][0]["cycles"], sweep["points"][1]["cycles"]);
  EXPECT_FALSE(sweep.contains("cycles"));
  EXPECT_THAT(folder.read("r.csv"), testing::StartsWith("bytes,cycles,link_utilisation,verified"));
  for (const char* text : {"Latency against size", "Bandwidth against size", "read latency 2"}) {
    EXPECT_THAT(folder.read("r.html"), HasSubstr(text));
  }
}

TEST_F(BenchCommand, StatesItsTimingAndWritesAWaveform) {
  const Outcome outcome = weft("bench latency --topology crossbar:2 --bytes 8 --wave w.fst");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("2 a register read"));
  EXPECT_GT(folder.read("w.fst").size(), 1000U);
}

TEST_F(BenchCommand, TheFarthestPairCountsHopsAndDelays) {
  folder.write("net", "router 0 node 0 node 1 9 router 1\nrouter 1 node 2 node 3\n");
  EXPECT_EQ(json("bench latency --bytes 8 --topology net")["from"], 1);
  EXPECT_EQ(json("bench latency --bytes 8 --topology mesh:3x2")["to"], 5);
}

TEST_F(BenchCommand, BadInputNamesTheChoices) {
  for (const auto& [arguments, hint] : std::vector<std::pair<std::string, std::string>>{
           {"", "latency, bandwidth, exchange, boot"},
           {"speed", "latency, bandwidth, exchange, boot"},
           {"latency --cpu arm", "native, riscv"},
           {"latency --bytes -1", "4194304"},
           {"latency --bytes 1,024", "commas separate sizes"},
           {"latency --bytes '1, 024'", "commas separate sizes"},
           {"latency --bytes 8,", "--bytes"},
           {"boot --bytes 0", "--bytes"},
           {"bandwidth --bytes 100000 --cpu riscv", "98304"},
           {"latency --routing adaptive", "fixed, random"},
           {"latency --routing random --cpu riscv", "only fixed"},
           {"latency --wave w.fst", "one size"}}) {
    EXPECT_THAT(refusal("bench " + arguments), HasSubstr(hint));
  }
}

}  // namespace
}  // namespace weft::cli

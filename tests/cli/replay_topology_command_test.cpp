// weft replay and weft topology, end to end.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using ReplayCommand = WeftProgram;
using TopologyCommand = WeftProgram;

TEST_F(ReplayCommand, LonePacketsMatchTheFormulaAndStayInFileOrder) {
  write_trace("2000,0,63,100\r\n0,0,1,16\r\n1000,0,5,64\r\n");
  const auto result = json("replay trace.csv --topology fattree:64");
  EXPECT_EQ(result.at("packets"), nlohmann::json::parse(R"([
    {"source": 0, "destination": 63, "bytes": 100, "created": 2000, "injected": 2000,
     "delivered": 2111, "hops": 5, "latency": 111},
    {"source": 0, "destination": 1, "bytes": 16, "created": 0, "injected": 0,
     "delivered": 19, "hops": 1, "latency": 19},
    {"source": 0, "destination": 5, "bytes": 64, "created": 1000, "injected": 1000,
     "delivered": 1071, "hops": 3, "latency": 71}])"));
  EXPECT_GE(result.at("cycles"), 2111);
  EXPECT_EQ(result.at("latency_mean"), 67.0);
  EXPECT_EQ(result.at("latency_max"), 111);
}

TEST_F(ReplayCommand, APacketWaitsAtItsSourceForTheOneBefore) {
  write_trace("5,0,1,64\n5,0,2,16\n");
  const auto second = json("replay trace.csv").at("packets")[1];
  EXPECT_EQ(second.at("created"), 5);
  EXPECT_EQ(second.at("injected"), 5 + 64);
}

TEST_F(ReplayCommand, CsvCanBePrinted) {
  write_trace("5,0,1,64\n");
  EXPECT_EQ(weft("replay --csv - -- trace.csv").out,
            "source,destination,bytes,created,injected,delivered,hops,latency,format\n"
            "0,1,64,5,5,72,1,67,1\n");
}

TEST_F(ReplayCommand, TheLongestPauseIsSkippedOrRefused) {
  write_trace("0,0,1,64\n1000000000000,1,0,64\n");
  EXPECT_EQ(json("replay trace.csv").at("packets")[1].at("delivered"), 1'000'000'000'067);
  EXPECT_THAT(refusal("replay trace.csv --no-idle-skip"), HasSubstr("trace.csv:3: cycle"));
}

TEST_F(ReplayCommand, ASlowerLinkAddsExactlyItsDelayInItsDirection) {
  write_trace("0,0,1,64\n500,1,0,64\n");
  folder.write("plain", "router 0 node 0 router 1\nrouter 1 node 1\n");
  folder.write("slow", "router 0 node 0 router 1 6\nrouter 1 node 1\n");
  const auto plain = json("replay trace.csv --topology plain").at("packets");
  const auto slow = json("replay trace.csv --topology slow").at("packets");
  EXPECT_EQ(plain[0].at("latency"), 69);
  EXPECT_EQ(slow[0].at("latency"), 69 + 5);
  EXPECT_EQ(slow[1].at("latency"), 69);
}

TEST_F(ReplayCommand, ABadTraceGivesItsFileAndLine) {
  EXPECT_THAT(refusal("replay trace.csv"), HasSubstr("trace.csv: cannot read"));
  folder.write("trace.csv", "");
  EXPECT_THAT(refusal("replay trace.csv"), HasSubstr("trace.csv:1: the file is empty"));
  write_trace("0,0,15,64\n0,0,16,64\n");
  EXPECT_THAT(refusal("replay trace.csv"), AllOf(HasSubstr("trace.csv:3:"), HasSubstr("0 to 15")));
}

TEST_F(ReplayCommand, TheReportChartsTheLatencies) {
  write_trace("0,0,1,64\n");
  EXPECT_EQ(weft("replay trace.csv --report r.html").status, 0);
  EXPECT_THAT(folder.read("r.html"),
              AllOf(HasSubstr("Latency distribution"), HasSubstr(R"({"x":100.0,"y":67.0,)")));
}

TEST_F(TopologyCommand, SummarisesTheNetwork) {
  const auto result = json("topology --topology fattree:16");
  EXPECT_EQ(result.at("nodes"), 16);
  EXPECT_EQ(result.at("elements"), 8);
  EXPECT_EQ(result.at("hops_max"), 3);
  EXPECT_EQ(result.at("hops_mean"), 2.5);
  EXPECT_EQ(result.at("smallest_packet_bytes"), 10);
  EXPECT_EQ(result.at("links").size(), 64U);
  EXPECT_DOUBLE_EQ(json("topology mesh:8x8").at("uniform_load_bound"), 0.5);
}

TEST_F(TopologyCommand, ListsThePathsThatTheRoutingAllows) {
  const auto adaptive = json("topology sp2:16 --from 0 --to 15").at("paths");
  ASSERT_EQ(adaptive.size(), 4U);
  EXPECT_EQ(adaptive[0].at("route_bytes"), "f0 08 08");
  EXPECT_EQ(adaptive[0].at("path"), "e0:4 e4:3 e3:3");
  EXPECT_EQ(json("topology sp2:16 --from 0 --to 15 --routing fixed").at("paths").size(), 1U);
  EXPECT_THAT(refusal("topology --from 0"), HasSubstr("--to"));
  EXPECT_THAT(refusal("topology --from 0 --to 16"), HasSubstr("0 to 15"));
}

TEST_F(TopologyCommand, DrawsToAnyFileNameAndIntoTheReport) {
  EXPECT_EQ(weft("topology --picture 'a b;$c.svg' --report r.html").status, 0);
  EXPECT_THAT(folder.read("a b;$c.svg"), HasSubstr(">e7</text>"));
  EXPECT_THAT(folder.read("r.html"), HasSubstr(">e7</text>"));
}

TEST_F(TopologyCommand, WithoutGraphvizItSaysHowToGetIt) {
  EXPECT_THAT(refusal("topology --picture n.png", "PATH=."), HasSubstr("scripts/setup"));
  EXPECT_EQ(weft("topology --picture n.dot", "PATH=.").status, 0);
}

TEST_F(TopologyCommand, ANodeCabledTwiceGivesItsLine) {
  folder.write("net", "router 0 node 0 node 1 router 1\nrouter 1 node 1\n");
  EXPECT_THAT(refusal("topology net"), AllOf(HasSubstr("net:2:"), HasSubstr("twice")));
}

}  // namespace
}  // namespace weft::cli

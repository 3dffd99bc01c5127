// The page of `weft view` on networks of routers.
#include <fmt/core.h>

#include "cli/router_program.hpp"
#include "sim/wave_file.hpp"
#include "view/page.hpp"
#include "weft/tb/random.hpp"

namespace weft::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RouterViewer : public Page {
 protected:
  int alarm_pixels() { return pixels("#stage", 0xd7, 0x19, 0x1c); }

  void write_busy_trace(int packets, int nodes, int most_bytes) const {
    Random random{7};
    std::string rows;
    for (int i = 0; i < packets; ++i) {
      rows += fmt::format("{},{},{},{}\n", i, random.below(nodes), random.below(nodes),
                          1 + random.below(most_bytes));
    }
    write_trace(rows);
  }

  // What the table of the selected router says of each channel of one input.
  std::vector<std::string> buffers_of(int row) {
    return browser.evaluate(fmt::format(
        "[...$('#buffers').tBodies[0].rows[{}].cells].slice(1).map((cell) => cell.title)", row));
  }
};

// Two cycles for each of three routers, one for each of five flits, and one more.
TEST_F(RouterViewer, AccountsForALonePacketByTheZeroLoadFormula) {
  write_trace("10,0,5,20\n");
  view("replay trace.csv --topology torus:4x4 --follow 0");
  EXPECT_EQ(browser.text_of("#about"), "Node 0 to node 5: 5 flits.");
  EXPECT_EQ(browser.text_of("#journey"),
            "Onto the first link\t1\n"
            "Router 0: buffer, and crossing\t2\n"
            "Router 1: buffer, and crossing\t2\n"
            "Router 5: buffer, and crossing\t2\n"
            "Its flits on the last link\t5\n"
            "Latency\t12");
  EXPECT_EQ(browser.evaluate("player.selected.path.map(({first}) => first)"),
            nlohmann::json({11, 13, 15, 17}));
}

TEST_F(RouterViewer, EveryPacketsStepsAddUpToTheTestbenchsLatency) {
  write_busy_trace(300, 4, 24);
  folder.write("long.net", "router 0 node 0 node 1 3 router 1 40\nrouter 1 node 2 node 3 5\n");
  const std::vector<std::string> networks{"torus:3x3 --routing valiant",
                                          "hypercube:16",
                                          "flatfly:3x3",
                                          "dragonfly:1",
                                          "fattree:2x3",
                                          "fly:2x4",
                                          "long.net --vcs 4",
                                          "torus:3x3x3" + kEightPortRouter,
                                          "mesh:4x1" + kThreePortRouter};
  for (const std::string& network : networks) {
    std::multiset<std::vector<int>> measured;
    const nlohmann::json results = view("replay trace.csv --topology " + network, "#cycle=200");
    for (const auto& packet : results.at("packets")) {
      measured.insert(std::vector<int>{packet["source"], packet["destination"], packet["created"],
                                       packet["latency"], packet["hops"]});
    }
    const std::multiset<std::vector<int>> shown = browser.evaluate(R"(
      player.recording.packets.map((packet) => [
        packet.source, packet.path.at(-1).link.to.node, packet.created,
        journeyOf(packet, player.recording).reduce((sum, s) => sum + Math.abs(s.cycles), 0),
        packet.path.length - 1]))");
    EXPECT_EQ(shown, measured) << network;
  }
}

using ExtendedRouterViewer = RouterViewer;  // a waveform needs one more build of the router

// The page knows only the links' wires. The waveform has the routers' own registers.
TEST_F(ExtendedRouterViewer, BuffersAndCreditsAreThoseOfTheRtlInEveryCycle) {
  write_busy_trace(100, 4, 40);
  folder.write("long.net", "router 0 node 0 node 1 2 router 1 3\nrouter 1 node 2 node 3\n");
  view("replay trace.csv --wave run.fst --window 30:130 --topology long.net" + kThreePortRouter);
  const nlohmann::json samples = browser.evaluate(R"(
    Array.from({length: 101}, (_, i) => 30 + i).flatMap((cycle) => {
      const channels = new Channels(player.recording, cycle);
      return player.recording.links.map((link) => {
        const {credits, held: [front]} = channels.of(link, 0);
        const isHead = front && front.crossing.routeRead <= cycle && cycle < front.crossing.leaves;
        return {cycle, from: link.from, to: link.to, credits, empty: !front, head: !!isHead};
      });
    }))");
  WaveFile wave{folder.path("run.fst")};
  const auto scope = [](const nlohmann::json& end, std::string_view block) {
    return fmt::format("router{}.weft_sim_router.{}[{}].g_vc[0].", end["element"].get<int>(), block,
                       end["port"].get<int>());
  };
  std::set<int> credits_seen;
  std::set<std::string> states_seen;
  for (const nlohmann::json& sample : samples) {
    const int cycle = sample["cycle"];
    if (sample["from"].contains("element")) {
      const int credits = wave.value_at(scope(sample["from"], "g_named") + "output_credits", cycle);
      ASSERT_EQ(sample["credits"], credits) << sample;
      credits_seen.insert(credits);
    }
    if (!sample["to"].contains("element")) continue;
    const std::string state = wave.name_at(scope(sample["to"], "g_named") + "input_state", cycle);
    const bool head = wave.value_at(scope(sample["to"], "router.g_input") + "head", cycle) != 0;
    ASSERT_EQ(sample["empty"], state == "EMPTY") << sample;
    ASSERT_EQ(sample["head"], state != "EMPTY" && head) << sample;
    states_seen.insert(state);
  }
  EXPECT_THAT(credits_seen, ElementsAre(0, 1, 2));
  EXPECT_THAT(states_seen,
              testing::IsSupersetOf({"CROSSING", "EMPTY", "NEEDS_CREDIT", "NEEDS_VC"}));
}

// Node 1's packet has its router's output until its tail leaves, so node 0's fills a buffer there.
TEST_F(RouterViewer, AClickOnARouterShowsItsBuffersByChannel) {
  write_trace("0,1,2,400\n0,0,2,80\n");
  view("replay trace.csv --topology mesh:3x1 --vcs 4", "#cycle=0");
  EXPECT_EQ(alarm_pixels(), 0);
  const nlohmann::json point = browser.evaluate(R"((() => {
    const [x, y] = player.stage.scene.centreOf(player.stage, 1);
    const {left, top} = $('#stage').getBoundingClientRect();
    return [left + x, top + y];
  })())");
  browser.click(point[0], point[1]);
  EXPECT_THAT(buffers_of(2), testing::Each(HasSubstr("empty; its sender has 8 credits")));
  for (int i = 0; i < 5; ++i) browser.press("ArrowRight", /*shift=*/true);
  EXPECT_THAT(
      buffers_of(2),
      testing::Contains(HasSubstr("8 flits of packet 0; its sender has 0 credits")).Times(1));
  EXPECT_GT(alarm_pixels(), 10);
  browser.press("Escape");
  EXPECT_EQ(browser.text_of("#buffers"), "");
}

TEST_F(RouterViewer, AWormChangesLaneAtTheDateline) {
  write_trace("0,2,1,40\n");
  view("replay trace.csv --topology ring:4 --follow 0 --routing " +
           folder.write("clockwise.txt", "* 0 * * 1 0\n0 2 * * 1 3\n* 2 0 * 1 0\n* 2 3 * 1 3\n"),
       "#cycle=9");
  EXPECT_EQ(browser.evaluate("player.selected.path.slice(1, 4).map(({vc}) => vc)"),
            nlohmann::json({0, 0, 3}));
  // Whether the middle of each lane of the link after the dateline has the packet's blue.
  EXPECT_EQ(browser.evaluate(R"(player.select(undefined), [0, 1, 2, 3].map((vc) => {
    const {link} = player.recording.packets[0].path[3];
    const [x, y] = player.stage.lane({link, vc}).at(0.97);
    const pixel = new OffscreenCanvas(1, 1).getContext('2d');
    pixel.drawImage($('#stage'), -Math.floor(x), -Math.floor(y));
    return pixel.getImageData(0, 0, 1, 1).data[0] < 40;
  }))"),
            nlohmann::json({false, false, false, true}));
}

TEST_F(RouterViewer, ShowsADeadlockFormAndThePacketsThatAreStuck) {
  write_trace("20,0,2,72\n20,1,3,72\n20,2,4,72\n20,3,5,72\n20,4,0,72\n20,5,1,72\n");
  const Outcome outcome = weft(
      "view replay trace.csv --topology ring:6 --allow-deadlock --follow 0" + kThreePortRouter);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("hardware failure"));
  EXPECT_THAT(folder.names(), ElementsAre("trace.csv", "weft-view.html"));

  browser.open(folder.path("weft-view.html"));
  EXPECT_THAT(browser.text_of("header"), HasSubstr("no flit moves after cycle 26"));
  EXPECT_EQ(browser.evaluate("player.recording.last"), 26 + 64);
  EXPECT_THAT(browser.text_of("#about"),
              HasSubstr("stuck, with its head at the front of the buffer of router 1 port 2 vc 0"));
  EXPECT_EQ(alarm_pixels(), 0);
  browser.press("End");
  EXPECT_EQ(browser.text_of("#status"), "6 packets under way, 6 waiting");
  EXPECT_GT(alarm_pixels(), 100);
}

TEST_F(RouterViewer, ShowsProgramsThroughTheirGearboxes) {
  for (const std::string run : {"bench exchange --bytes 256 --topology torus:3x3",
                                "mpirun -n 2 --topology torus:3x3 " WEFT_MPI_PROGRAMS "/ring"}) {
    ASSERT_EQ(weft("view " + run).status, 0) << run;
    browser.open(folder.path("weft-view.html"));
    EXPECT_THAT(browser.text_of("footer"), HasSubstr("flits leaving the node"));
    const std::set<std::string> kinds =
        browser.evaluate("player.recording.packets.map((p) => p.kind)");
    EXPECT_THAT(kinds,
                testing::AllOf(testing::Contains("answer"), testing::Not(testing::Contains(""))))
        << run;
    EXPECT_EQ(browser.evaluate(R"(
      player.recording.packets.filter(({end}) => end < Infinity).every((packet) => {
        const cycles = journeyOf(packet, player.recording).map((step) => step.cycles);
        return packet.path.at(-1).link.to.node === packet.destinations[0] &&
            cycles.every((count) => count > 0) &&
            cycles.reduce((a, b) => a + b) === packet.end - (packet.first - 1);
      }))"),
              true)
        << run;
  }
}

}  // namespace
}  // namespace weft::cli

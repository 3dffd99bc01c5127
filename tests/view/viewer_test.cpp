// The page of `weft view`, in a browser.
#include <fmt/core.h>

#include "view/page.hpp"
#include "weft/tb/random.hpp"

namespace weft::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

class Viewer : public Page {
 protected:
  std::string cycle() { return browser.evaluate("document.querySelector('#cycle').value"); }
  std::string journey() { return browser.text_of("#journey"); }
  int worm_pixels() { return pixels("#stage", 0x00, 0x72, 0xb2); }  // of packet 0
  int alarm_pixels() { return pixels("#stage", 0xd7, 0x19, 0x1c); }
};

TEST_F(Viewer, AccountsForEachCycleOfALonePacket) {
  write_trace("10,0,15,32\n");
  view("replay trace.csv --routing fixed --follow 0");
  EXPECT_THAT(browser.text_of("#about"), HasSubstr("Node 0 to node 15: 32 bytes"));
  EXPECT_EQ(journey(),
            "Onto the first link\t1\n"
            "Element 0: route byte, and crossing\t3\n"
            "Element 7: route byte, and crossing\t3\n"
            "Element 3: route byte, and crossing\t3\n"
            "Its bytes on the last link\t29\n"
            "Latency\t39");
}

TEST_F(Viewer, EveryPacketsStepsAddUpToTheTestbenchsLatency) {
  Random random{7};
  std::string rows;
  for (int i = 0; i < 400; ++i) {
    rows += fmt::format("{},{},{},{}\n", 5 * i, random.below(4), random.below(4),
                        16 + random.below(90));
  }
  write_trace(rows);
  folder.write("long.net", "router 0 node 0 node 1 3 router 1 40\nrouter 1 node 2 node 3 5\n");
  for (const std::string network : {"sp2:16", "omega:16", "mesh:2x2", "crossbar:4", "long.net",
                                    "omega:16 --queue-bytes 0", "mesh:4x1 --queue-bytes 64"}) {
    std::multiset<std::vector<int>> measured;
    const nlohmann::json results = view("replay trace.csv --topology " + network);
    for (const auto& packet : results.at("packets")) {
      measured.insert(std::vector<int>{packet["source"], packet["destination"], packet["bytes"],
                                       packet["created"], packet["latency"], packet["hops"]});
    }
    const std::multiset<std::vector<int>> shown = browser.evaluate(R"(
      player.recording.packets.map((packet) => [
        packet.source, packet.destinations[0], packet.crossings[0].symbols, packet.created,
        journeyOf(packet, player.recording).reduce((sum, s) => sum + Math.abs(s.cycles), 0),
        packet.path.length - 1]))");
    EXPECT_EQ(shown, measured) << network;
  }
}

TEST_F(Viewer, ShowsAPacketWaitingInTheCentralQueueOrAtItsInput) {
  write_trace("0,1,2,200\n5,0,2,100\n");
  view("replay trace.csv --follow 0:2", "#cycle=150");
  EXPECT_THAT(journey(), HasSubstr("waiting for output 2, in the central queue"));
  EXPECT_EQ(browser.text_of("#status"), "2 packets under way, 1 waiting");
  EXPECT_EQ(browser.evaluate("valueAt(player.recording.queues[0], 150)"), 104);
  EXPECT_GT(pixels("#stage", 0xf5, 0xb9, 0x42), 100);
  EXPECT_EQ(alarm_pixels(), 0);

  view("replay trace.csv --follow 0:2 --queue-bytes 0", "#cycle=150");
  EXPECT_THAT(journey(), HasSubstr("waiting for output 2, at its input"));
  EXPECT_GT(alarm_pixels(), 10);
}

TEST_F(Viewer, ShowsCircuitsOpeningAndACallWaiting) {
  write_trace("0,1,2,100\n5,3,2,20\n");
  view("replay trace.csv --topology crossbar:4 --follow 0", "#cycle=50");
  EXPECT_THAT(journey(), HasSubstr("making the circuit\t4"));
  EXPECT_THAT(journey(), HasSubstr("Latency\t107"));
  EXPECT_GT(alarm_pixels(), 10);
  // One more than the input that output 2 is joined to.
  EXPECT_EQ(
      browser.evaluate("[2, 50, 115, 200].map((t) => valueAt(player.recording.circuits[2], t))"),
      nlohmann::json({0, 2, 4, 0}));
}

TEST_F(Viewer, WorksByKeyboard) {
  write_trace("10,0,15,32\n100,1,2,32\n");
  view("replay trace.csv --window 5:120");
  EXPECT_EQ(cycle(), "5");
  EXPECT_EQ(worm_pixels(), 0);
  browser.press("ArrowRight", /*shift=*/true);
  browser.press("ArrowRight");
  browser.press("ArrowRight");
  browser.press("ArrowLeft");
  EXPECT_EQ(cycle(), "16");
  const int early = worm_pixels();
  EXPECT_GT(early, 0);
  browser.press("ArrowRight", /*shift=*/true);
  EXPECT_GT(worm_pixels(), early);

  browser.press("n");
  EXPECT_EQ(cycle(), "101");
  EXPECT_THAT(browser.text_of("#about"), HasSubstr("Node 1 to node 2"));
  browser.press("p");
  EXPECT_EQ(cycle(), "11");
  browser.press("Escape");
  EXPECT_THAT(browser.text_of("#about"), HasSubstr("holds 2 packets"));

  browser.press("+");
  browser.press("a");
  EXPECT_EQ(browser.evaluate("[player.stage.zoom, player.stage.shift[0]]"),
            nlohmann::json({1.5, 80}));
  browser.press("End");
  EXPECT_EQ(cycle(), "120");
  browser.press("Home");
  for (int i = 0; i < 5; ++i) browser.press("]");
  browser.press(" ");
  browser.evaluate("new Promise((ended) => setInterval(() => player.playing || ended(), 20))");
  EXPECT_EQ(cycle(), "120");
}

TEST_F(Viewer, AClickSelectsThePacketUnderIt) {
  write_trace("0,0,15,200\n0,5,9,200\n");
  view("replay trace.csv", "#cycle=50");
  const nlohmann::json point = browser.evaluate(R"((() => {
    const [x, y] = player.stage.lines[player.recording.packets[1].path[0].link.id].at(0.6);
    const {left, top} = document.querySelector('#stage').getBoundingClientRect();
    return [left + x, top + y];
  })())");
  browser.click(point[0], point[1]);
  EXPECT_THAT(browser.text_of("#about"), HasSubstr("Node 5 to node 9"));
}

TEST_F(Viewer, TheHeatMapRanksLinksByTheirBytes) {
  write_trace("0,0,2,101\n0,1,2,201\n2000,0,2,16\n");
  view("replay trace.csv --window 0:999");
  browser.press("h");
  EXPECT_THAT(browser.text_of("#links tr"), HasSubstr("element 0 port 2 to node 2\t0.30"));
  EXPECT_GT(pixels("#stage", 103, 0, 31), 100);
  EXPECT_EQ(worm_pixels(), 0);
}

TEST_F(Viewer, ShowsACrcErrorAndThePacketThatItStruck) {
  view("faults stuck-1:4:data6 --at 600");
  const std::string events = browser.text_of("#events");
  EXPECT_THAT(events,
              HasSubstr("600: link 4 (element 0 port 6 to element 6 port 0): a fault strikes"));
  EXPECT_THAT(events, HasSubstr("taken it out of service"));
  browser.press("e");
  EXPECT_EQ(cycle(), "600");
  EXPECT_GT(alarm_pixels(), 100);

  view("faults flip:32:data6 --at 700");
  EXPECT_THAT(browser.text_of("#events"),
              HasSubstr("link 32 (node 0 to element 0 port 0): CRC error"));
  // The next packet is lost while the link recovers.
  EXPECT_THAT(browser.evaluate("player.recording.packets.flatMap(problemsOf)"),
              testing::ElementsAre("It met a fault on link 32.", "It arrived marked as bad.",
                                   "A link that was recovering cut it short.",
                                   "It went no further than element 0 port 0."));
}

TEST_F(Viewer, ShowsTheRerouteRoundADeadLink) {
  view("faults dead-link:4 --at 600");
  EXPECT_THAT(browser.text_of("#events"), HasSubstr("new route to node"));
  const std::string rerouted =
      "player.recording.events.filter((e) => e.packet).map((e) => e.packet)";
  EXPECT_EQ(browser.evaluate(rerouted + ".some((p) => p.crossings.some((c) => c.link.id === 4))"),
            false);
  EXPECT_EQ(browser.evaluate(rerouted + ".some((p) => p.formerRoute.some(({id}) => id === 4))"),
            true);
}

TEST_F(Viewer, PacketsThatAFaultDestroyedDoNotWaitForEver) {
  for (const std::string fault : {"dead-node:10 --at 590", "--kind dead-element",
                                  "--kind dead-link", "--kind dead-node --topology crossbar:8"}) {
    view("faults " + fault);
    browser.press("End");
    EXPECT_THAT(browser.text_of("#status"), HasSubstr(", 0 waiting")) << fault;
  }
}

TEST_F(Viewer, AWindowAfterAFaultShowsItsStateButNoEvent) {
  view("faults dead-link:4 --at 600 --window 5000:6000");
  EXPECT_THAT(browser.text_of("header"), HasSubstr("Fault: dead-link:4"));
  EXPECT_THAT(browser.text_of("aside"), Not(HasSubstr("a fault strikes")));
  EXPECT_GT(alarm_pixels(), 100);
}

TEST_F(Viewer, ShowsAProgramWithABroadcast) {
  view("bench boot --topology crossbar:4 --bytes 256");
  EXPECT_THAT(browser.text_of("footer"), HasSubstr("computing"));
  EXPECT_THAT(browser.text_of("aside"), Not(HasSubstr("Events")));
  EXPECT_EQ(browser.evaluate("player.recording.packets.filter((p) => p.kind === 'broadcast')"
                             ".map((p) => p.crossings.length)[0]"),
            4);
}

TEST_F(Viewer, PlaysEveryPacketOfEveryKindOfRun) {
  for (const std::string run :
       {"sweep --topology sp2:64 --warmup 200 --cycles 200", "faults burst:4:200 --at 600",
        "faults dead-element:0 --topology sp2:8", "faults node-reset:1 --topology crossbar:4",
        "faults stuck-0:3:control --topology mesh:2x2", "sweep --cycles 10 --window 900000:"}) {
    view(run);
    EXPECT_EQ(browser.evaluate(R"(
      player.recording.packets.every((packet, i) => {
        if (i % 16 === 0 || problemsOf(packet).length > 0) player.visit(packet);
        return journeyOf(packet, player.recording).every((step) => step.cycles > 0);
      }))"),
              true)
        << run;
  }
}

}  // namespace
}  // namespace weft::cli

// The flags that watch a run, and the files that they leave.
#include <gmock/gmock.h>

#include <regex>

#include "cli/router_program.hpp"
#include "sim/wave_file.hpp"

namespace weft::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ViewCommand : public WeftProgram {
 protected:
  nlohmann::json recording(const std::string& file = "weft-view.html") const {
    const std::string page = folder.read(file);
    const std::size_t start = page.find('>', page.find("id=\"recording\"")) + 1;
    return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
  }

  std::vector<int> packet_numbers() const {
    std::vector<int> numbers;
    const nlohmann::json page = recording();
    for (const auto& packet : page.at("packets")) numbers.push_back(packet[0]);
    return numbers;
  }

  // The first group of each line of the save file that matches.
  std::vector<std::string> saved(const std::string& pattern) const {
    const std::string text = folder.read("run.gtkw");
    const std::regex expression{pattern};
    return {std::sregex_token_iterator{text.begin(), text.end(), expression, 1}, {}};
  }
};

TEST_F(ViewCommand, WatchingChangesNoResult) {
  for (const std::string run :
       {"sweep --loads 0.7 --warmup 500 --cycles 3000",
        "sweep --loads 0.4 --warmup 500 --cycles 3000 --topology crossbar:8",
        "sweep --loads 0.6 --warmup 200 --cycles 600 --topology torus:3x3",
        "bench exchange --bytes 200 --topology torus:3x3", "bench exchange --bytes 2000",
        "faults --trial 3 --topology sp2:8"}) {
    const auto timeless = [](const nlohmann::json& results) {
      return std::regex_replace(results.dump(), std::regex{R"("cpu_seconds":[^,}]*)"}, "");
    };
    EXPECT_EQ(timeless(json("view " + run)), timeless(json(run)));
    EXPECT_FALSE(recording()["packets"].empty()) << run;
  }
}

TEST_F(ViewCommand, ThreadsAndIdleSkippingChangeNoRecording) {
  const std::string run = "view sweep --warmup 300 --cycles 2500 --loads 0.1 ";
  json(run + "--threads 1");
  const nlohmann::json usual = recording();
  json(run + "--threads 2 --no-idle-skip");
  EXPECT_EQ(recording(), usual);
  EXPECT_EQ(usual["format"], 2);
  EXPECT_EQ(usual["first"], 300);
  EXPECT_EQ(usual["last"], 2300);
  json("view sweep --warmup 300 --cycles 400");
  EXPECT_EQ(recording()["last"], 700);
}

TEST_F(ViewCommand, ThreadsAndIdleSkippingChangeNoRecordingOfRouters) {
  const std::string run = "view sweep --topology torus:4x4 --warmup 100 --cycles 400 --loads 0.1 ";
  json(run + "--threads 1");
  const nlohmann::json usual = recording();
  json(run + "--threads 2 --no-idle-skip");
  EXPECT_EQ(recording(), usual);
  EXPECT_EQ(usual["routers"], nlohmann::json({{"vcs", 4}, {"depth", 8}}));
  EXPECT_EQ(usual["deadlock"], nullptr);
}

TEST_F(ViewCommand, ASweepThatCanDeadlockIsRecordedFromItsStart) {
  folder.write("clockwise.txt", "* * * * 1 *\n");
  const Outcome outcome = weft(
      "view sweep --topology ring:4 --routing clockwise.txt --loads 0.9 --warmup 5000 "
      "--packet-flits 8 --allow-deadlock --wave run.fst" +
      kThreePortRouter);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(folder.names(),
              ElementsAre("clockwise.txt", "run.fst", "run.gtkw", "weft-view.html"));
  const nlohmann::json page = recording();
  EXPECT_EQ(page["first"], 0);
  EXPECT_EQ(page["last"], page["deadlock"].get<int>() + 64);
}

TEST_F(ViewCommand, AWindowHoldsThePacketsThatTouchItAndTheFollowedOne) {
  write_trace("0,0,5,32\n980,0,5,32\n1500,1,5,32\n1999,2,5,32\n2100,3,5,32\n3000,4,5,32\n");
  json("view --window 1000:2000 replay trace.csv");
  EXPECT_THAT(packet_numbers(), ElementsAre(1, 2, 3));
  EXPECT_THAT(weft("view replay trace.csv --window 1000:2000 --follow 4:5").err,
              HasSubstr("packet 5 is outside the window"));
  EXPECT_THAT(packet_numbers(), ElementsAre(1, 2, 3, 5));
  EXPECT_THAT(weft("view replay trace.csv --follow 6").err, HasSubstr("sent no packet 6"));
  EXPECT_THAT(weft("view replay trace.csv --window 9000:").err, HasSubstr("the view is empty"));
}

TEST_F(ViewCommand, APacketThatARecoveringLinkLostTakesNoOthersRouteReading) {
  json("view faults flip:32:data6 --at 700");
  const nlohmann::json page = recording();
  for (const auto& packet : page.at("packets")) {
    const auto& crossings = packet[6];
    EXPECT_EQ(crossings[0][2].is_null(), crossings.size() == 1) << packet;
  }
}

TEST_F(ViewCommand, ALongRunEndsItsWindowWhenThePageIsFull) {
  const Outcome outcome =
      weft("view sweep --loads 0.5 --packet-bytes 16 --no-shadow --cycles 60000 --window 0:");
  EXPECT_THAT(outcome.err, HasSubstr("the view is full at cycle"));
  EXPECT_LT(folder.read("weft-view.html").size(), 5'000'000);
  EXPECT_EQ(recording()["filled"], true);
}

TEST_F(ViewCommand, RefusesWhatItCannotShow) {
  write_trace("0,0,5,32\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"view", "choose from sweep, replay"},
      {"view trace.csv", "weft view replay TRACE.csv"},
      {"view sweep --loads 0.1,0.2", "--view records one load"},
      {"view bench latency --bytes 8,16", "--view records one run"},
      {"view faults --trials 2", "--view holds one trial"},
      {"view replay trace.csv --view trace.csv", "it is also an input"},
      {"view --window 0:9 replay trace.csv --window 0:9", "more than once"},
      {"view replay trace.csv --window 500", "FIRST:LAST"},
      {"view replay trace.csv --window 9:3", "--window's end"},
      {"view replay trace.csv --follow 0:16", "--follow's node"},
      {"view replay trace.csv --follow 1:2:3", "SOURCE:DESTINATION"},
      {"replay trace.csv --window 0:9", "--window needs --view"},
      {"replay trace.csv --follow 0", "--follow needs --view or --wave"},
      {"view mpirun -n 2 ./missing", "missing"},
      {"topology --view a.html", "simulates nothing"}};
  for (const auto& [arguments, cause] : cases) EXPECT_THAT(refusal(arguments), HasSubstr(cause));
  EXPECT_THAT(folder.names(), ElementsAre("trace.csv"));
}

TEST_F(ViewCommand, AFailedRunKeepsItsViewAndTheOlderFile) {
  folder.write("weft-view.html", "older");
  const Outcome outcome =
      weft("view mpirun -n 2 --time-limit 100000 " WEFT_MPI_PROGRAMS "/scenes clock");
  EXPECT_NE(outcome.status, 0);
  std::smatch kept;
  ASSERT_TRUE(std::regex_search(outcome.err, kept, std::regex{"view of the failed run is in (.*)"}))
      << outcome.err;
  EXPECT_FALSE(recording(kept[1])["packets"].empty());
  EXPECT_EQ(folder.read("weft-view.html"), "older");
}

TEST_F(ViewCommand, TheSaveFileGroupsSignalsAlongThePacketsPath) {
  write_trace("0,4,5,32\n50,0,15,32\n");
  const std::map<std::string, std::vector<std::string>> groups{
      {"sp2:16",
       {"leaving node 0", "element 0 port 0 to port 7", "element 7 port 0 to port 3",
        "element 3 port 7 to port 3"}},
      {"crossbar:16", {"leaving node 0", "element 0 port 0 to port 15"}}};
  for (const auto& [network, expected] : groups) {
    json("replay trace.csv --routing fixed --wave run.fst --follow 0:15 --topology " + network);
    EXPECT_EQ(saved("@800200\n-(.*)"), expected);
    EXPECT_THAT(saved("\n\\*\\S+ (.*)"), ElementsAre("51"));  // the marker

    WaveFile wave{folder.path("run.fst")};
    const std::vector<std::string> signals = saved(R"(\+\{\w+\} (.*)\[\d+:0\])");
    for (const std::string& signal : signals) EXPECT_TRUE(wave.has(signal)) << signal;
    EXPECT_EQ(wave.name_at(signals.at(0), 51), "BYTE");
    EXPECT_EQ(wave.name_at(signals.at(3), 52), "ROUTING");
    EXPECT_EQ(wave.name_at(signals.at(3), 65), "CROSSING");
  }
}

TEST_F(ViewCommand, TheSaveFileGroupsARoutersSignalsByPortAndChannel) {
  write_trace("0,2,1,9\n50,0,1,18\n");
  const std::string run = "replay trace.csv --topology mesh:3x1" + kThreePortRouter;
  EXPECT_EQ(json(run + "--wave run.fst --follow 0:1")["packets"], json(run)["packets"]);
  EXPECT_THAT(saved("@800200\n-(.*)"),
              ElementsAre("leaving node 0", "router 0 port 0 vc 0 to port 1 vc 0",
                          "router 1 port 2 vc 0 to port 0 vc 0"));

  WaveFile wave{folder.path("run.fst")};
  for (const std::string& signal : saved(R"(\+\{\w+\} (.*)\[\d+:0\])")) {
    EXPECT_TRUE(wave.has(signal)) << signal;
  }
  const auto named = [&](const std::string& alias) {
    return saved("\\+\\{" + alias + R"(\} (.*)\[\d+:0\])");
  };
  const auto tag = std::stoull(saved("-packet 1, tag (.*)").at(0), nullptr, 16);
  for (int link = 0; link < 3; ++link) {  // two cycles a hop
    const int head = 51 + 2 * link;
    EXPECT_EQ(wave.name_at(named("flit").at(link), head - 1), "NONE");
    EXPECT_EQ(wave.name_at(named("flit").at(link), head), "HEAD");
    EXPECT_EQ(wave.name_at(named("flit").at(link), head + 1), "TAIL");
    EXPECT_EQ(wave.value_at(named("tag").at(link), head), tag);
    EXPECT_EQ(wave.value_at(named("credit").at(link), head + 2), 1);
  }
  EXPECT_EQ(wave.name_at(named("input").at(1), 53), "EMPTY");
  EXPECT_EQ(wave.name_at(named("input").at(1), 54), "CROSSING");
  EXPECT_EQ(wave.value_at(named("credits").at(0), 54), 0);
}

TEST_F(ViewCommand, AWaveformDoesNotReplaceAPipe) {
  write_trace("0,0,1,32\n");
  EXPECT_THAT(refusal("replay trace.csv --wave pipe.fst", "mkfifo pipe.fst &&"),
              HasSubstr("needs an ordinary file"));
  EXPECT_TRUE(std::filesystem::is_fifo(folder.path("pipe.fst")));
}

TEST_F(ViewCommand, ASaveFileOfTheUsersOwnIsKept) {
  write_trace("0,0,1,32\n");
  folder.write("run.gtkw", "[*] GTKWave Analyzer\n");
  EXPECT_THAT(weft("replay trace.csv --topology sp2:2 --wave run.fst").err,
              HasSubstr("left as it is"));
  EXPECT_EQ(folder.read("run.gtkw"), "[*] GTKWave Analyzer\n");
  json("replay trace.csv --topology sp2:2 --wave other.fst --csv other.gtkw");
  EXPECT_THAT(folder.read("other.gtkw"), HasSubstr("destination"));
}

}  // namespace
}  // namespace weft::cli

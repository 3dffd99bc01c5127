// weft faults, end to end.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::HasSubstr;

class Faults : public WeftProgram {
 protected:
  nlohmann::json campaign(const std::string& arguments) const {
    nlohmann::json result = json("faults --topology crossbar:4 " + arguments);
    result.erase("cpu_seconds");
    result.erase("notices");
    return result;
  }
};

TEST_F(Faults, GivesThePromisedFieldsWhateverTheThreads) {
  const auto result = campaign("--trials 6 --threads 1");
  EXPECT_EQ(result.at("format"), 1);
  EXPECT_EQ(result.at("trials"), 6);
  EXPECT_EQ(result.at("masked").get<int>() + result.at("detected").get<int>(), 6);
  EXPECT_EQ(result.at("located"), result.at("detected"));
  EXPECT_GE(result.at("messages"), 6 * 20);
  EXPECT_GT(result.at("recovery_cycles_max"), 0);
  for (const char* key : {"silent", "lost", "duplicated", "corrupted", "reordered", "hangs"}) {
    EXPECT_EQ(result.at(key), 0) << key;
  }
  EXPECT_EQ(campaign("--trials 6 --threads 3"), result);
}

TEST_F(Faults, ThePrintedCommandReplaysATrialWhateverTheFileIsCalled) {
  folder.write("it's a $net", "router 0 node 0 node 1 router 1\nrouter 1 node 2\n");
  const auto run =
      json("faults --topology \"it's a \\$net\" --trials 3 --kind Link,dead-node --seed 9")
          .at("runs")
          .at(2);
  const std::string replay = run.at("replay");
  ASSERT_TRUE(replay.starts_with("weft "));
  EXPECT_EQ(json(replay.substr(5)).at("runs").at(0), run);
}

TEST_F(Faults, OverlappingTrialsAreReplayedShardedAndJournalled) {
  const std::string flags = "dead-link:0 --overlap 2 --trials 2 ";
  const auto whole = campaign(flags + "--resume all.journal");
  EXPECT_EQ(whole.at("sound_parts_removed"), 0);
  EXPECT_GT(whole.at("overlapped"), 0);
  const auto run = whole.at("runs").at(1);
  EXPECT_THAT(run.at("fault").get<std::string>(), HasSubstr("dead-link:0, then "));
  EXPECT_EQ(json(run.at("replay").get<std::string>().substr(5)).at("runs").at(0), run);

  folder.write("1.json", weft("faults --topology crossbar:4 --json --shard 1/2 " + flags).out);
  folder.write("2.json", weft("faults --topology crossbar:4 --json --shard 2/2 " + flags).out);
  EXPECT_EQ(json("merge 1.json 2.json --report out.html").at("runs"), whole.at("runs"));
  EXPECT_EQ(json("merge all.journal").at("runs"), whole.at("runs"));
}

TEST_F(Faults, NamesTheRoutingThatItStartsWith) {
  folder.write("ring",
               "router 0 node 0 router 1\nrouter 1 node 1 router 2\nrouter 2 node 2 router 3\n"
               "router 3 node 3 router 4\nrouter 4 node 4 router 0\n");
  const auto result = json("faults --topology ring flip:0:data0");
  EXPECT_EQ(result.at("settings").at("algorithm"), "up-down");
  EXPECT_THAT(result.at("notices").dump(), HasSubstr("up*/down*"));
}

TEST_F(Faults, BreaksWhatItIsToldWhenItIsTold) {
  const auto run = campaign("dead-node:2 --at 4000").at("runs").at(0);
  EXPECT_EQ(run.at("fault_cycle"), 4000);
  EXPECT_THAT(run.at("diagnosis").get<std::string>(), HasSubstr("node 2, permanent"));
}

TEST_F(Faults, HarmExitsWithOneAndNamesATrial) {
  const Outcome outcome = weft("faults --topology crossbar:2 burst:0:1000 --without resend --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_GT(nlohmann::json::parse(outcome.out).at("lost"), 0);
  EXPECT_THAT(outcome.err, HasSubstr("--without resend --trial 0"));
}

TEST_F(Faults, AResumedCampaignEqualsAnUnbrokenOne) {
  const auto whole = campaign("--trials 4");
  campaign("--trials 3 --threads 1 --resume journal");
  std::string journal = folder.read("journal");
  folder.write("journal", journal.substr(0, journal.size() - 40));
  EXPECT_EQ(campaign("--trials 4 --resume journal"), whole);

  // Nothing is run again, which a doctored figure shows.
  journal = folder.read("journal");
  const std::string key = "\"messages\":";
  journal.insert(journal.find(key) + key.size(), "1000");
  for (std::size_t at = 0; (at = journal.find('\n', at)) != std::string::npos; at += 4) {
    journal.replace(at, 1, "\r\n\r\n");
  }
  folder.write("journal", journal);
  EXPECT_GT(campaign("--trials 4 --resume journal").at("messages"), 100'000);
  EXPECT_EQ(folder.read("journal"), journal);
}

TEST_F(Faults, AnotherFileIsNeverTakenForTheJournal) {
  campaign("--trials 1 --resume journal");
  const std::string journal = folder.read("journal");
  const std::string start = "faults --topology crossbar:4 --trials 1 --resume ";
  EXPECT_THAT(refusal(start + "journal --seed 2"), HasSubstr("journal:1: it is the journal of"));
  EXPECT_THAT(refusal(start + "journal --csv journal"), HasSubstr("an input"));
  EXPECT_EQ(folder.read("journal"), journal);
  for (const std::string& text : {std::string{"notes\n"}, std::string{"{\"format\":2}\n"},
                                  journal + "{\"trial\":1}\n", std::string(100'000, '[')}) {
    folder.write("other", text);
    EXPECT_THAT(refusal(start + "other"), HasSubstr("other:"));
    EXPECT_EQ(folder.read("other"), text);
  }
  EXPECT_THAT(refusal(start + "."), HasSubstr("ordinary file"));
  EXPECT_THAT(refusal(start + "no/such/file"), HasSubstr("cannot write"));
}

TEST_F(Faults, AJournalKnowsItsNetworkAndOutlivesACutFirstLine) {
  const std::string command = "faults --topology net --trials 1 --resume journal";
  folder.write("net", "router 0 node 0 node 1 node 2\n");
  folder.write("journal", R"({"format":1,"campa)");
  const auto first = json(command).at("runs");
  EXPECT_EQ(json(command).at("runs"), first);
  folder.write("net", "router 0 node 0 node 1 node 2 5\n");
  EXPECT_THAT(refusal(command), HasSubstr("wiring"));
}

TEST_F(Faults, AJournalOfOtherRtlIsRefusedAndTheFirstReleasesIsRead) {
  const auto whole = campaign("--trials 1 --resume journal");
  std::string journal = folder.read("journal");
  const std::size_t field = journal.find(R"(,"rtl":")");
  journal.insert(journal.find('}') - 1, "0");
  folder.write("journal", journal);
  EXPECT_THAT(refusal("faults --topology crossbar:4 --trials 1 --resume journal"),
              HasSubstr("other RTL"));

  folder.write("journal", journal.erase(field, journal.find('}') - field));
  EXPECT_EQ(campaign("--trials 1 --resume journal"), whole);
  EXPECT_EQ(folder.read("journal"), journal);
}

TEST_F(Faults, WritesAReportAndAWaveform) {
  campaign("flip:0:credit --report out.html --wave out.fst");
  EXPECT_THAT(folder.read("out.html"), HasSubstr("Throughput through flip:0:credit"));
  EXPECT_GT(folder.read("out.fst").size(), 10'000U);
}

TEST_F(Faults, BadFlagsAreNamedWithTheChoices) {
  EXPECT_THAT(refusal("faults --kind cable"), HasSubstr("dead-link, dead-element"));
  EXPECT_THAT(refusal("faults --topology crossbar:4 --kind element"), HasSubstr("do not apply"));
  EXPECT_THAT(refusal("faults --topology crossbar:4 dead-element:0"), HasSubstr("do not apply"));
  EXPECT_THAT(refusal("faults --topology crossbar:4 --without shadow"), HasSubstr("no shadow"));
  EXPECT_THAT(refusal("faults --trials 0"), HasSubstr("--trials"));
  EXPECT_THAT(refusal("faults --each"), HasSubstr("--kind"));
  EXPECT_THAT(refusal("faults --without luck"), HasSubstr("crc, shadow or resend"));
  EXPECT_THAT(refusal("faults --routing adaptive"), HasSubstr("fixed"));
  EXPECT_THAT(refusal("faults dead-link:64"), HasSubstr("links 0 to 63"));
  EXPECT_THAT(refusal("faults --at 2000 --cycles 1000"), HasSubstr("traffic's end"));
  EXPECT_THAT(refusal("faults --wave all.fst"), HasSubstr("--trial"));
}

}  // namespace
}  // namespace weft::cli

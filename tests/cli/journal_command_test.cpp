// Journals after a crash, and weft merge of journals.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Journals : public WeftProgram {
 protected:
  // The released journal's header, and then its six trials.
  std::vector<std::string> released_lines() const {
    std::filesystem::copy(WEFT_STORED "/0.2.0/pair.anynet", folder.path());
    std::ifstream file{WEFT_STORED "/0.2.0/faults.journal"};
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(line + '\n');
    return lines;
  }

  std::string trials_in(const std::string& journal) const {
    folder.write("journal", journal);
    const nlohmann::json result = json("merge journal");
    std::string numbers;
    for (const auto& run : result.at("runs")) numbers += run.at("trial").dump();
    return numbers;
  }

  static std::string edited(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
  }

  std::string resume = "faults --topology crossbar:2 --cycles 600 --threads 1 --resume journal ";
  std::string nuls = std::string(4096, '\0');
};

TEST_F(Journals, KeepEveryWholeLineAroundNulBytes) {
  const auto line = released_lines();
  const std::string start = line[0] + line[1];
  EXPECT_EQ(trials_in(start + line[2] + nuls), "01");
  EXPECT_THAT(weft("merge journal").err, HasSubstr("journal:4: there are NUL bytes"));
  EXPECT_EQ(trials_in(start + line[2].substr(0, 50) + nuls), "0");
  EXPECT_EQ(trials_in(start + line[2].substr(0, line[2].size() - 1) + nuls), "01");
  EXPECT_EQ(trials_in(start + nuls + line[3] + line[4]), "023");
  EXPECT_EQ(trials_in(start + line[2].substr(0, 50) + nuls + line[3].substr(50) + line[4]), "03");
}

TEST_F(Journals, ThatEndInNulBytesResumeAsIfTheyHadNone) {
  json(resume + "--trials 2");
  const std::string whole = folder.read("journal");
  const std::size_t last_line = whole.rfind('\n', whole.size() - 2) + 1;
  for (const std::size_t kept : {whole.size(), last_line, std::size_t{0}}) {
    folder.write("journal", whole.substr(0, kept) + nuls);
    EXPECT_EQ(json(resume + "--trials 2").at("trials"), 2);
    EXPECT_EQ(folder.read("journal"), whole);
  }
}

TEST_F(Journals, AreNotConfusedWithOtherFilesThatHoldNulBytes) {
  for (const std::string& text :
       {std::string{"{\0\"\0f\0", 6}, nuls + "an image", "notes" + nuls}) {
    folder.write("journal", text);
    EXPECT_THAT(refusal(resume + "--trials 1"), HasSubstr("journal:1: this is not"));
    EXPECT_EQ(folder.read("journal"), text);
  }
}

TEST_F(Journals, OfTheFirstReleaseAreNotAddedTo) {
  json(resume + "--trials 1");
  std::string journal = folder.read("journal");
  const std::size_t field = journal.find(R"(,"rtl":")");
  folder.write("journal", journal.erase(field, journal.find('}') - field));
  EXPECT_THAT(refusal(resume + "--trials 2"), HasSubstr("release 0.1.0"));
  EXPECT_EQ(folder.read("journal"), journal);
  EXPECT_EQ(trials_in(journal), "0");
}

TEST_F(Journals, MergeWithGapsAndRepeatsButNotWithContradictions) {
  const auto line = released_lines();
  EXPECT_EQ(trials_in(line[0] + line[5] + line[1] + line[0] + line[5]), "04");
  EXPECT_THAT(weft("merge journal").err, HasSubstr("2 of the trials from 0 to 4"));
  const auto with = [&](const std::string& other) {
    folder.write("other", other);
    return refusal("merge journal other");
  };
  EXPECT_THAT(with(line[0] + edited(line[1], ":590", ":591")), HasSubstr("trial 0 is repeated"));
  EXPECT_THAT(with(edited(line[0], "--seed 1", "--seed 2")), HasSubstr("--seed 2"));
  EXPECT_THAT(with(edited(line[0], "d61c", "0000")), HasSubstr("different RTL"));
  EXPECT_THAT(with("{\n}\n"), HasSubstr("journal is a journal, so every file must be"));
  for (const char* number : {":-1", ":1.5", ":1e30"}) {
    EXPECT_THAT(with(line[0] + edited(line[2], ":626", number)),
                HasSubstr("other:2: 'fault_cycle' cannot be"));
  }
  EXPECT_THAT(refusal("merge journal --csv journal"), HasSubstr("also an input"));
  EXPECT_THAT(refusal("merge journal --baseline other"), HasSubstr("for sweeps"));
}

TEST_F(Journals, ThatHoldAFailedTrialMergeIntoAFailure) {
  const auto line = released_lines();
  folder.write("journal", line[0] + edited(line[1], R"("lost":0)", R"("lost":1)"));
  EXPECT_EQ(weft("merge journal").status, 1);
}

TEST_F(Journals, MergeThoughTheirNetworksFileHasChangedOrGone) {
  const std::string name = "it's --seed 2";
  folder.write(name, "router 0 node 0 node 1\n");
  json("faults --topology \"" + name + "\" --seed 9 --cycles 600 --trials 1 --resume journal");
  const auto result = json("merge journal");
  EXPECT_EQ(result.at("settings").at("topology"), name);
  EXPECT_EQ(result.at("settings").at("seed"), 9);
  EXPECT_EQ(result.at("nodes"), 2);

  folder.write(name, "router 0 node 0 node 1 node 2\n");
  EXPECT_EQ(json("merge journal").at("nodes"), nullptr);
  std::filesystem::remove(folder.path(name));
  EXPECT_EQ(json("merge journal").at("runs"), result.at("runs"));
  EXPECT_THAT(weft("merge journal").err, AllOf(HasSubstr("nodes"), HasSubstr("unknown")));
}

}  // namespace
}  // namespace weft::cli

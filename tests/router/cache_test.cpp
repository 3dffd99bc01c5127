// Building a router on demand. A stand-in for the compiler copies each library from the tests' own
// cache, so that these need no further build.
#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ModelCache : public WeftProgram {
 protected:
  static constexpr const char* kSweep =
      "sweep --topology torus:3x3 --loads 0.2 --warmup 100 --cycles 500 --csv -";
  static constexpr const char* kOwnCache =
      R"(BUILT=$WEFT_CACHE WEFT_CACHE="$PWD/a cache's folder" CXX="sh $PWD/compiler")";

  ModelCache() {
    folder.write("compiler", R"(case "$*" in *-shared*)
  echo "${PWD##*/}" >>../builds
  folder=${PWD##*/}
  cp "$BUILT/${folder%.*}" model.so ;;
esac
)");
  }

  std::size_t builds() const {
    return std::ranges::count(folder.read("a cache's folder/builds"), '\n');
  }
};

TEST_F(ModelCache, TwoRunsAtOnceBuildEachModelOnceAndALaterOneBuildsNothing) {
  ASSERT_NE(std::getenv("WEFT_CACHE"), nullptr) << "ctest sets this";
  ASSERT_EQ(weft(kSweep).status, 0);
  folder.write("twice", R"("$@" & first=$!; "$@" && wait $first)");
  const Outcome both = weft(kSweep, std::string{kOwnCache} + " sh twice");
  EXPECT_EQ(both.status, 0) << both.err;
  EXPECT_THAT(both.err, HasSubstr("building a router"));
  EXPECT_EQ(builds(), 2U);  // the router and the terminal

  const Outcome later = weft(kSweep, std::string{kOwnCache} + " PATH=/nowhere");
  EXPECT_EQ(later.status, 0) << later.err;
  EXPECT_THAT(later.err, testing::Not(HasSubstr("building")));
}

TEST_F(ModelCache, AMissingToolIsNamedWithItsPackage) {
  EXPECT_THAT(refusal(kSweep, "WEFT_CACHE=cache VERILATOR_ROOT=/nowhere"),
              HasSubstr("apt-get install verilator"));
  EXPECT_THAT(refusal(kSweep, "WEFT_CACHE=cache CXX=no-such-compiler"),
              HasSubstr("apt-get install g++"));
  std::filesystem::permissions(folder.write("other/bin/verilator", "echo Verilator 4.038 2020"),
                               std::filesystem::perms::owner_all);
  EXPECT_THAT(refusal(kSweep, "WEFT_CACHE=cache VERILATOR_ROOT=$PWD/other"),
              AllOf(HasSubstr("which Weft was built with"), HasSubstr("4.038")));
}

TEST_F(ModelCache, AFailedBuildLeavesItsLogAndNoLibrary) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT(refusal(kSweep, "WEFT_CACHE=cache CXX=false"), HasSubstr("/log"));
  }
  int folders = 0;
  for (const auto& entry : std::filesystem::directory_iterator{folder.path("cache")}) {
    EXPECT_NE(entry.path().extension(), ".so");
    folders += entry.is_directory();
  }
  EXPECT_EQ(folders, 1);
}

TEST_F(ModelCache, ACacheThatCannotBeWrittenIsNamed) {
  folder.write("file", "");
  EXPECT_THAT(refusal(kSweep, "WEFT_CACHE=file/cache"), HasSubstr("set WEFT_CACHE"));
}

}  // namespace
}  // namespace weft::cli

// The reports, in a browser.
#include "view/page.hpp"

namespace weft::cli {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Browser, NoticesErrorsAndRequests) {
  const ScratchFolder folder;
  Browser browser;
  browser.open(
      folder.write("bad.html", "<img src=gone.png><script>console.error('one'); two()</script>"));
  EXPECT_THAT(browser.complaints(), Contains(HasSubstr("\"one\"")));
  EXPECT_THAT(browser.complaints(), Contains(HasSubstr("two is not defined")));
  EXPECT_THAT(browser.requests(), Contains(HasSubstr("gone.png")));
}

TEST_F(Page, EveryReportDrawsItsCharts) {
  write_trace("0,0,5,32\n9,1,5,64\n");
  for (const std::string run :
       {"sweep --loads 0.2,1 --warmup 500 --cycles 2000", "replay trace.csv",
        "bench latency --bytes 8,64", "faults --topology sp2:8 --trials 1"}) {
    ASSERT_EQ(weft(run + " --report report.html").status, 0) << run;
    browser.open(folder.path("report.html"));
    EXPECT_GT(pixels("canvas", 0x00, 0x72, 0xb2), 10) << run;
    EXPECT_EQ(browser.evaluate("[...document.querySelectorAll('canvas')].every(Chart.getChart)"),
              true);
  }
}

TEST_F(Page, AProgramsReportAndViewShowItsWorkers) {
  ASSERT_EQ(run(WEFT_EXAMPLE,
                "--topology sp2:4 --report report.html --view view.html --window 100000:130000")
                .status,
            0);
  browser.open(folder.path("report.html"));
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('figure svg').length"), 2);
  browser.open(folder.path("view.html"));
  EXPECT_EQ(browser.evaluate("player.recording.activities.filter((t) => t.length > 2).length"), 3);
  EXPECT_GT(pixels("#timeline canvas", 0x00, 0x72, 0xb2), 100);  // computing
}

TEST_F(Page, MarkupInAFileNameStaysText) {
  // It names a file in a folder, since it has a slash.
  const std::string name = R"(</script></title><b id="made"><img src=x onerror=boom()>&amp;<!--)";
  folder.write("x" + name + ".net", "router 0 node 0 node 1 router 1\nrouter 1 node 2\n");
  folder.write("x" + name + ".csv", "cycle,source,destination,bytes\n0,0,2,32\n");
  const std::string network = " --topology 'x" + name + ".net' ";
  const std::string replay = "replay 'x" + name + ".csv'" + network;
  const std::vector<std::string> runs{
      replay + "--view", replay + "--report", "topology" + network + "--report",
      "sweep --topology sp2:4 --loads 0.1 --cycles 2000" + network + "--report"};
  for (const std::string& run : runs) {
    ASSERT_EQ(weft(run + " page.html").status, 0) << run;
    browser.open(folder.path("page.html"));
    EXPECT_THAT(browser.text_of("body"), HasSubstr(name)) << run;
    EXPECT_EQ(browser.evaluate("document.querySelectorAll('#made, img').length"), 0) << run;
  }
}

}  // namespace
}  // namespace weft::cli

// The choice among a route's outputs, for every set of them and every tie-break.
#include <ChooserModel.h>
#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Chooser, TakesTheOptionThatAgreesWithItsRandomBitsFromTheTopDown) {
  VerilatedContext context;
  ChooserModel chooser{&context};
  for (int options = 1; options < 256; ++options) {
    for (int random = 0; random < 8; ++random) {
      int distance = 0;
      while ((options >> (random ^ distance) & 1) == 0) ++distance;
      chooser.options_i = options;
      chooser.random_i = random;
      chooser.eval();
      ASSERT_EQ(chooser.choice_o, random ^ distance) << options << " with " << random;
    }
  }
}

}  // namespace
}  // namespace weft

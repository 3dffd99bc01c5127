// The choice among a route's outputs, for every set of them and every tie-break.
#include <ChooserModel.h>
#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Chooser, TakesTheOptionThatAgreesWithItsRandomBitsFromTheTopDown) {
  VerilatedContext context;
  ChooserModel chooser{&context};
  for (int options = 1; options < 256; ++options) {
    for (int luck = 0; luck < 8; ++luck) {
      int distance = 0;
      while ((options >> (luck ^ distance) & 1) == 0) ++distance;
      chooser.options_i = options;
      chooser.luck_i = luck;
      chooser.eval();
      ASSERT_EQ(chooser.choice_o, luck ^ distance) << options << " with " << luck;
    }
  }
}

}  // namespace
}  // namespace weft

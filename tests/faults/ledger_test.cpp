// What a trial makes of the messages that arrive.
#include "faults/ledger.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace weft::ledger_test {
namespace {

// With the CRCs off, any bit of a tag may arrive flipped.
TEST(Ledger, ATagThatWasNotSentIsCorruptionAndDeliversNothing) {
  for (const int tag : {1, -1, std::numeric_limits<int>::min()}) {
    faults::Ledger ledger{2, 1};
    ledger.plan({.source = {0}, .destination = {1}, .bytes = 8, .counts = true});
    Message message;
    message.source = {0};
    message.tag = {tag};
    message.bytes = ledger.contents(ledger.start_next({0}, {}));
    ledger.receive({1}, message, {10});
    const MessageCounts counts = ledger.counts();
    EXPECT_EQ(counts.corrupted, 1) << tag;
    EXPECT_EQ(counts.lost, 1) << tag;
    EXPECT_EQ(counts.duplicated + counts.reordered, 0) << tag;
  }
}

}  // namespace
}  // namespace weft::ledger_test

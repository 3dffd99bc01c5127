// How streams, gets and replies share the adapter's link.
#include <string>

#include "sender_fixture.hpp"

namespace weft::adapter_test {
namespace {

using enum Operation;

// Streams and gets that all have much to send, and wait for nothing but the link.
class Sharing : public Sender {
 protected:
  static constexpr int kEach = 8;

  Sharing() { stalled = true; }
  void stream(int channel, int peer) { host(channel).submit(request(kDatagram, kEach + 1, peer)); }
  void gets(int channel) {
    const std::uint32_t key = rig.key_to_all(kPort, channel);
    send({.kind = Kind::kOpen, .channel = channel});
    for (int number = 0; number < kEach; ++number) {
      send({Kind::kGet, kPeer, kSelf, channel, false, 0, 0, number, kPacketBytes, kData, key});
    }
  }

  // A letter for each long packet: g for a get's data, or a for peer 0 and so on. The system
  // channel's are capitals. The first three are left out, for they had no rivals.
  std::string order() {
    listen();
    stalled = false;
    std::string letters;
    for (const Frame& frame : listen()) {
      const int letter = frame.kind == Kind::kGetData ? 6 : frame.destination;
      if (frame.payload.size() == kPacketBytes)
        letters += static_cast<char>((frame.channel == 1 ? 'A' : 'a') + letter);
    }
    return letters.substr(3);
  }

  // Whether `letters` starts with `length` letters of `cycle`, repeated, from any place in it.
  static testing::AssertionResult goes_round(const std::string& letters, const std::string& cycle,
                                             std::size_t length) {
    std::string repeated;
    while (repeated.size() < length + cycle.size()) repeated += cycle;
    if (letters.size() >= length && repeated.find(letters.substr(0, length)) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << letters << " does not repeat " << cycle;
  }
  static std::string only(std::string letters, const std::string& wanted) {
    std::erase_if(letters, [&](char letter) { return wanted.find(letter) == std::string::npos; });
    return letters;
  }
};

TEST_F(Sharing, ChannelsAlternateAndSoDoGetsAndStreamsWhoeverElseWaits) {
  for (const int channel : {0, 1}) {
    for (int peer = 10; peer < 13 + channel; ++peer) host(channel).submit({kMessage, peer});
  }
  listen();
  for (const int channel : {0, 1}) {
    stream(channel, 0);
    stream(channel, 1);
    gets(channel);
  }
  const std::string letters = order().substr(0, 24);
  std::string channels;
  for (const char letter : letters) channels += letter < 'a' ? 's' : 'u';
  EXPECT_TRUE(goes_round(channels, "su", 24));
  EXPECT_TRUE(goes_round(only(letters, "abg"), "agbg", 12));
  EXPECT_TRUE(goes_round(only(letters, "ABG"), "AGBG", 12));
}

TEST_F(Sharing, AChannelKeepsItsTurnUntilItReachesTheOneStreamThatCanSend) {
  for (const int waiting : {10, 11, 12}) {
    host(waiting == 10 ? 0 : 1).submit({kMessage, waiting});
    listen();
    stalled = true;
    for (const int channel : {0, 1}) stream(channel, 0);
    EXPECT_TRUE(goes_round(order(), "aA", 10));
  }
}

TEST_F(Sharing, OneChannelAloneAlternatesItsGetsAndStreams) {
  for (const int channel : {0, 1}) {
    stalled = true;
    stream(channel, 0);
    gets(channel);
    EXPECT_TRUE(goes_round(order(), channel == 0 ? "ag" : "AG", 10));
  }
}

TEST_F(Sharing, StreamsThatOnlyWaitDoNotHoldUpGetsOrTheOtherChannel) {
  for (int peer = 10; peer < 10 + static_cast<int>(kSlots); ++peer) host().submit({kMessage, peer});
  stalled = false;
  listen();
  stalled = true;
  gets(0);
  stream(1, 0);
  const std::string letters = order();
  EXPECT_EQ(letters.size(), 2 * kEach - 3);
  EXPECT_EQ(letters.substr(0, 6).find("AAA"), std::string::npos) << letters;
  EXPECT_EQ(letters.substr(0, 6).find("gg"), std::string::npos) << letters;
}

TEST_F(Sharing, ARouteAndItsPacketFollowTheLastWithNoGap) {
  stalled = false;
  stream(0, 0);
  listen();
  constexpr int kOnTheWire = 1 + 535;
  for (int i = 2; i < kEach; ++i)
    EXPECT_EQ((arrivals.at(i) - arrivals.at(i - 1)).value, kOnTheWire);
}

TEST_F(Sharing, AReplyWaitsOnlyForThePacketThatHasBegun) {
  stream(0, 0);
  listen();
  exchange({.kind = Kind::kOpen});
  stalled = false;
  EXPECT_EQ(listen().at(1).kind, Kind::kOpened);
}

}  // namespace
}  // namespace weft::adapter_test

// Packets that an adapter must throw away, each wrong in just one respect.
#include <boost/crc.hpp>

#include "receiver_fixture.hpp"

namespace weft::adapter_test {
namespace {

class BadPacket : public Receiver {
 protected:
  static constexpr std::array kKinds{Kind::kMessage,  Kind::kPut,       Kind::kGet,
                                     Kind::kDatagram, Kind::kBroadcast, Kind::kReceipt,
                                     Kind::kOpen,     Kind::kProbe,     Kind::kGetProbe,
                                     Kind::kAnswer,   Kind::kOpened,    Kind::kGetData};

  testing::AssertionResult dropped(const Bytes& bytes, bool marked_bad = false) {
    const std::uint32_t before = count(reg::BadPackets::kOffset);
    const auto written = last_write();
    send(bytes, marked_bad);
    if (!listen().empty()) return testing::AssertionFailure() << "it was answered";
    if (last_write() != written) return testing::AssertionFailure() << "it was written";
    const std::uint32_t counted = count(reg::BadPackets::kOffset) - before;
    if (counted != 1) return testing::AssertionFailure() << "it was counted as " << counted;
    return testing::AssertionSuccess();
  }
  testing::AssertionResult dropped(const Frame& frame) { return dropped(with_crc(frame.body())); }

  void TearDown() override { expect_next(kNext); }
};

TEST_F(BadPacket, EveryBitOfTheCrcCounts) {
  for (int bit = 0; bit < 32; ++bit) {
    EXPECT_TRUE(dropped(with_crc(sound(Kind::kPut).body(), 1U << bit))) << bit;
  }
}

// The adapter runs the check value through its CRC register too, and compares what is left with a
// constant. That spreads one wrong bit over the whole register, where a partial comparison would
// still see it. So these errors are chosen to leave just one bit of the register wrong.
TEST_F(BadPacket, EveryBitOfTheCrcsResidueCounts) {
  constexpr std::uint32_t kPolynomial = 0xedb88320;
  const auto residue = [](const Bytes& bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
  };
  for (int bit = 0; bit < 32; ++bit) {
    std::uint32_t error = 1U << bit;
    for (int step_back = 0; step_back < 32; ++step_back) {
      error = error >> 31U != 0 ? (error ^ kPolynomial) << 1U | 1U : error << 1U;
    }
    const Bytes body = sound(Kind::kPut).body();
    ASSERT_EQ(residue(with_crc(body, error)) ^ residue(with_crc(body)), 1U << bit);
    EXPECT_TRUE(dropped(with_crc(body, error))) << bit;
  }
}

TEST_F(BadPacket, TheCrcCoversEveryByte) {
  const Bytes whole = with_crc(sound(Kind::kPut).body());
  for (std::size_t index = 0; index < whole.size(); ++index) {
    Bytes damaged = whole;
    damaged[index] ^= std::byte{1} << index % 8;
    EXPECT_TRUE(dropped(damaged)) << index;
  }
}

TEST_F(BadPacket, ALinksMarkOutweighsARightCrc) {
  EXPECT_TRUE(dropped(with_crc(sound(Kind::kPut).body()), /*marked_bad=*/true));
}

TEST_F(BadPacket, EachKindHasOneLength) {
  for (const Kind kind : kKinds) {
    const Bytes body = sound(kind).body();
    for (const int change : {-8, -1, 1, 8}) {
      Bytes resized = body;
      resized.resize(body.size() + change);
      EXPECT_TRUE(dropped(with_crc(resized)))
          << "kind " << static_cast<int>(kind) << ", " << change;
    }
  }
}

TEST_F(BadPacket, OneOfAnySizeCostsOnlyItself) {
  for (const std::uint32_t size : {0, 1, 3, 4, 5, 7, 8, 9, 11, 575, 576, 577, 580, 1020}) {
    EXPECT_TRUE(dropped(random_bytes(size))) << size;
  }
}

TEST_F(BadPacket, APayloadIsAtMost512Bytes) {
  Frame put = sound(Kind::kPut, kNext, 513);
  put.payload = random_bytes(513);
  EXPECT_TRUE(dropped(put));
}

TEST_F(BadPacket, AnUnknownKindIsDropped) {
  for (const int kind : {0, 7, 11, 15}) {
    for (const std::uint32_t bytes : {0, 8}) {
      Frame frame = sound(Kind::kProbe);
      frame.kind = static_cast<Kind>(kind);
      frame.payload = random_bytes(bytes);
      EXPECT_TRUE(dropped(frame));
    }
  }
}

TEST_F(BadPacket, EveryBitOfTheDestinationCounts) {
  for (int bit = 0; bit < 9; ++bit) {
    for (const Kind kind : {Kind::kPut, Kind::kDatagram, Kind::kOpen}) {
      Frame frame = sound(kind);
      frame.destination ^= 1 << bit;
      EXPECT_TRUE(dropped(frame)) << bit;
    }
  }
}

TEST_F(BadPacket, ASourceBeyondTheTablesIsNotTakenForAnother) {
  for (const int beyond : {kPeers, 2 * kPeers, 4 * kPeers}) {
    for (const Kind kind : {Kind::kPut, Kind::kBroadcast}) {
      EXPECT_TRUE(dropped(from(kPeer + beyond, sound(kind)))) << beyond;
    }
  }
}

TEST_F(BadPacket, ASoundOneOfAnyKindIsNotCounted) {
  for (const Kind kind : kKinds) exchange(from(kPeer + 1, sound(kind)));
  EXPECT_EQ(count(reg::BadPackets::kOffset), 0);
}

}  // namespace
}  // namespace weft::adapter_test

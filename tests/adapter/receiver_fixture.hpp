// An adapter with an open stream from one peer, whose packets the test makes.
#pragma once

#include "far_end.hpp"

namespace weft::adapter_test {

class Receiver : public FarEnd {
 protected:
  static constexpr int kEpoch = 5;
  static constexpr int kNext = 3;  // the number that the stream expects
  static constexpr std::array kSequenced{Kind::kMessage, Kind::kPut, Kind::kGet, Kind::kProbe,
                                         Kind::kGetProbe};

  explicit Receiver(const BusTiming& bus = {}) : FarEnd{bus} {
    for (const int channel : {0, 1}) key = rig.key_to_all(kPort, channel);
    send(sound(Kind::kOpen));
    for (int number = 0; number < kNext; ++number) send(sound(Kind::kPut, number));
    listen();
  }

  // A packet that the adapter has no reason to refuse.
  Frame sound(Kind kind, int number = kNext, std::uint32_t bytes = 8) {
    Frame frame{
        .kind = kind, .epoch = kEpoch, .round = 2, .number = (number + kNumbers) % kNumbers};
    if (kind <= Kind::kBroadcast || kind == Kind::kGetData) {
      frame.remaining = bytes;
      frame.address = kData + 5;
      frame.key = key;
      if (kind != Kind::kGet) frame.payload = random_bytes(std::min(bytes, kPacketBytes));
    }
    return frame;
  }

  static Frame from(int source, Frame frame, int channel = 0) {
    frame.source = source;
    frame.channel = channel;
    return frame;
  }

  // Sends the packet, and expects just this answer, with no byte of memory written.
  void expect_only_answer(const Frame& frame, Outcome outcome, int number) {
    const auto written = last_write();
    EXPECT_EQ(exchange(frame), Frames{frame.answer(outcome, number)});
    EXPECT_TRUE(last_write() == written) << testing::PrintToString(frame);
  }

  // The stream is where it was, and takes its next packet.
  void expect_next(int number) {
    const Frame put = sound(Kind::kPut, number);
    EXPECT_EQ(exchange(put), Frames{put.answer(Outcome::kOk, number + 1)});
    EXPECT_TRUE(same(memory({put.address, put.remaining}), put.payload));
  }

  std::uint32_t key = 0;
};

}  // namespace weft::adapter_test

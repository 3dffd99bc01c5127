// An adapter whose requests the test answers, rightly or not.
#pragma once

#include "far_end.hpp"

namespace weft::adapter_test {

class Sender : public FarEnd {
 protected:
  using Numbers = std::vector<int>;
  static constexpr int kFirst = kNumbers - 2;  // so the numbers soon wrap
  static constexpr std::uint32_t kKey = 0x9abc'def0;

  static Request request(Operation operation, int packets, int peer = kPeer) {
    return {operation, peer, packets * kPacketBytes - 500, kData, 0x1234'5678, kKey};
  }

  // Submits a request on a stream that is not open, and keeps the packet that opens it.
  void ask(const Request& asked) {
    host().submit(asked);
    const Frames heard = listen();
    ASSERT_EQ(heard.size(), 1);
    latest = heard[0];
    ASSERT_EQ(latest.kind, Kind::kOpen);
  }
  Numbers begin(const Request& asked) {
    ask(asked);
    return after(latest.reply(Kind::kOpened, kFirst));
  }

  // These give the packets that the adapter then sends. All numbers count from kFirst.
  Numbers after(const Frame& frame) { return numbers_of(exchange(frame)); }
  Numbers after(Outcome outcome, int number) { return after(answer(outcome, number)); }
  Numbers numbers_of(Frames frames) {
    sent = std::move(frames);
    Numbers numbers;
    for (const Frame& frame : sent)
      numbers.push_back((frame.number - kFirst + kNumbers) % kNumbers);
    if (!sent.empty()) latest = sent.back();
    return numbers;
  }

  Frame answer(Outcome outcome, int number) const {
    return latest.answer(outcome, kFirst + number);
  }
  Frame data(int number, std::uint32_t bytes = kPacketBytes) {
    Frame frame = latest.reply(Kind::kGetData, kFirst + number, bytes);
    frame.payload = random_bytes(bytes);
    return frame;
  }

  // Copies of a packet that are each of another stream or epoch.
  static Frames strays_like(const Frame& frame) {
    Frames strays(kEpochs + 1, frame);
    for (int i = 1; i < kEpochs; ++i) strays[i].epoch = (frame.epoch + i) % kEpochs;
    strays.front().channel ^= 1;
    strays.back().source ^= 1;
    return strays;
  }

  // The adapter sends nothing, writes nothing and completes nothing.
  testing::AssertionResult ignored(const Frame& frame) {
    const auto written = last_write();
    if (exchange(frame).empty() && last_write() == written && !host().reap()) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it heeded " << testing::PrintToString(frame);
  }

  std::optional<Outcome> outcome() {
    const auto done = host().reap();
    return done ? std::optional{done->outcome} : std::nullopt;
  }

  Frames sent;
  Frame latest;
};

}  // namespace weft::adapter_test

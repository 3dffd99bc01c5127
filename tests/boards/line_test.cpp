// The serial line: frames, noise, and ports with no board behind them.
#include <fcntl.h>
#include <poll.h>
#include <pty.h>

#include <functional>
#include <thread>

#include "boards/fixture.hpp"
#include "boards/frames.hpp"
#include "weft/host_driver/board.hpp"

namespace weft {
namespace {

using testing::HasSubstr;

// A pseudo-terminal whose far end writes `answer(what it has just heard)`, many times a second.
class Impostor {
 public:
  explicit Impostor(std::function<std::string(const std::string&)> answer) {
    termios raw{};
    cfmakeraw(&raw);
    openpty(&near_, &far_, nullptr, &raw, nullptr);
    fcntl(near_, F_SETFL, O_NONBLOCK);
    thread_ = std::jthread{[this, answer = std::move(answer)](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        pollfd wanted{.fd = near_, .events = POLLIN, .revents = 0};
        poll(&wanted, 1, 5);
        std::string heard(256, '\0');
        heard.resize(std::max<ssize_t>(read(near_, heard.data(), heard.size()), 0));
        const std::string said = answer(heard);
        std::ignore = write(near_, said.data(), said.size());
      }
    }};
  }
  ~Impostor() {
    thread_ = {};
    close(near_);
    close(far_);
  }

  std::string port() const { return ttyname(far_); }
  std::string flags() const { return "board --timeout 1 --port " + port(); }

 private:
  int near_ = -1;
  int far_ = -1;
  std::jthread thread_;
};

class Line : public WeftBoard {
 protected:
  std::string failure(const Impostor& impostor) const {
    const cli::Outcome outcome = weft(impostor.flags());
    EXPECT_EQ(outcome.status, 1);
    return outcome.err;
  }
};

TEST_F(Line, APortThatCannotBeHadIsBadInput) {
  folder.write("plain", "");
  EXPECT_THAT(refusal("board --port nowhere"), HasSubstr("cannot open nowhere"));
  EXPECT_THAT(refusal("board --port plain"), HasSubstr("not a serial port"));
  EXPECT_THAT(refusal("board", "WEFT_PORT="), HasSubstr("--port"));

  const PoweredBoard powered{virtual_board("hx8k/element")};
  const Bridge first{powered.port(), kPatience};
  EXPECT_THAT(refusal("board --port " + powered.port()), HasSubstr("in use"));
}

TEST_F(Line, ABadActionIsRefusedBeforeThePortIsOpened) {
  EXPECT_THAT(refusal("board swep"), HasSubstr("info, self-test, sweep"));
  EXPECT_THAT(refusal("board run"), HasSubstr("PROGRAM.bin"));
  EXPECT_THAT(refusal("board info extra"), HasSubstr("no operand"));
  EXPECT_THAT(refusal("board errors --loads 0.1"), HasSubstr("no use for --loads"));
}

TEST_F(Line, SilenceIsNamed) {
  EXPECT_THAT(failure(Impostor{[](const std::string&) { return ""; }}),
              HasSubstr("silent for 1 s"));
}

TEST_F(Line, AnEchoOrAnotherDesignsChatterIsNamed) {
  EXPECT_THAT(failure(Impostor{[](const std::string& heard) { return heard; }}),
              HasSubstr("no sound answer"));
  EXPECT_THAT(failure(Impostor{[](const std::string&) { return "login: \r\n"; }}),
              HasSubstr("no sound answer"));
}

TEST_F(Line, ABoardThatNeverMovesOnIsNotAwaitedForEver) {
  EXPECT_THAT(failure(Impostor{[](const std::string&) { return reply_frame(3, 0); }}),
              HasSubstr("no sound answer"));
}

TEST_F(Line, AnotherRegisterMapIsNamed) {
  const Impostor newer{[](const std::string& heard) {
    if (heard.empty()) return heard;
    unsigned number = 0;
    for (int n = 2; n < 6; ++n) number = number << 1U | (heard[0] >> n & 1U);
    return reply_frame(number, 0xb0a70002);
  }};
  EXPECT_THAT(refusal(newer.flags()), HasSubstr("identity is 0xb0a70002"));
}

TEST_F(Line, TheHostChecksEveryBitOfTheCrcOfAReply) {
  const Impostor noisy{[](const std::string& heard) {
    if (heard.empty()) return heard;
    unsigned number = 0;
    for (int n = 2; n < 6; ++n) number = number << 1U | (heard[0] >> n & 1U);
    std::string replies;
    for (int bit = 0; bit < 16; ++bit) {
      replies += reply_frame(number, 0xbad, false, 1U << bit);
      replies += reply_frame(number, 0xbad, false, error_with_residue_in(bit));
    }
    return replies + reply_frame(number, 0x600d);
  }};
  Bridge bridge{noisy.port(), kPatience};
  EXPECT_EQ(bridge.read(0), 0x600d);
}

TEST_F(Line, AnUnpluggedBoardIsNamed) {
  PoweredBoard powered{virtual_board("hx8k/element")};
  Bridge bridge{powered.port(), kPatience};
  powered.unplug();
  EXPECT_THAT([&] { bridge.read(0); }, testing::ThrowsMessage<BoardError>(HasSubstr("has gone")));
}

TEST_F(Line, WhatAKilledHostLeftIsNotTakenForAnswers) {
  const PoweredBoard powered{virtual_board("hx8k/element")};
  std::string requests;
  for (unsigned n = 0; n < 200; ++n) requests += request_frame(n, board::reg::Build::kOffset);
  const int port = open(powered.port().c_str(), O_RDWR | O_NOCTTY);
  ASSERT_EQ(write(port, requests.data(), requests.size()), std::ssize(requests));
  pollfd answered{.fd = port, .events = POLLIN, .revents = 0};
  ASSERT_EQ(poll(&answered, 1, 60'000), 1);
  close(port);

  Bridge bridge{powered.port(), kPatience};
  EXPECT_EQ(Board{bridge}.identity().board, "hx8k");
}

// Each destination goes to the next node, so a write that was lost, repeated or late would show.
TEST_F(Line, NoiseChangesNoResult) {
  const auto run = [](const std::string& flags) {
    const PoweredBoard powered{virtual_board("hx8k/crossbar", flags)};
    Bridge bridge{powered.port(), kPatience};
    Board board{bridge};
    board.await_self_test();
    TrafficPlan plan{.load = 0.5, .cycles = Cycles{5000}, .pattern = board::Pattern::kListed};
    for (int n = 0; n < 8; ++n) plan.destinations.push_back({7 - n});
    const TrafficCounts counts = board.run(plan);
    EXPECT_EQ(counts.faults(), "");
    EXPECT_TRUE(flags.empty() || bridge.resends() > 5);
    return std::tuple{board.identity().board, counts.arrived, counts.in_time, counts.latency};
  };
  EXPECT_EQ(run("--noise 80"), run(""));
}

}  // namespace
}  // namespace weft

// One adapter, and a test in the place of all its peers. The test writes and reads every field of
// every packet, so it can say what no adapter would.
#pragma once

#include <deque>
#include <ostream>
#include <vector>

#include "rig.hpp"

namespace weft::adapter_test {

// As rtl/adapter_dma/weft_dma_pkg.sv numbers them.
enum class Kind {
  kMessage = 1,
  kPut,
  kGet,
  kDatagram,
  kBroadcast,
  kReceipt,
  kOpen = 8,
  kProbe,
  kGetProbe,
  kAnswer = 12,
  kOpened,
  kGetData
};
inline constexpr Outcome kDrained{13};
inline constexpr Outcome kGap{14};
inline constexpr Outcome kFull{15};

inline constexpr int kSelf = 42;  // the adapter's number
inline constexpr int kPeer = 21;
inline constexpr int kPeers = 64;
inline constexpr int kEpochs = 8;
inline constexpr int kRounds = 4;
inline constexpr int kNumbers = 2048;

// A packet after its route, as docs/adapter.md lays it out.
struct Frame {
  Kind kind = Kind::kAnswer;
  int source = kPeer;
  int destination = kSelf;
  int channel = 0;
  bool more = false;
  int epoch = 0;
  int round = 0;
  int number = 0;
  std::uint32_t remaining = 0;  // or an answer's outcome
  Address address = 0;          // only an operation has these two
  std::uint32_t key = 0;
  Bytes payload{};

  Bytes body() const;  // all but the CRC
  static Frame parse(const Bytes& body);
  // A packet that goes the other way in the same stream, epoch and round.
  Frame reply(Kind its_kind, int its_number, std::uint32_t its_remaining = 0) const;
  Frame answer(Outcome outcome, int its_number) const;
  friend bool operator==(const Frame&, const Frame&) = default;
};
using Frames = std::vector<Frame>;
void PrintTo(const Frame& frame, std::ostream* out);

// Appends the CRC-32, with the bits of `error` inverted.
Bytes with_crc(Bytes body, std::uint32_t error = 0);

class FarEnd : public testing::Test {
 protected:
  static constexpr int kPort = 2;  // where the adapter is cabled. The test is at port 0

  // Every peer is a member, and is routed to the test. Nothing times out before set_tick().
  explicit FarEnd(const BusTiming& bus = {});
  void start();
  void set_tick(std::uint32_t cycles, std::uint32_t tries = 255);
  void service_write(std::uint32_t offset, std::uint32_t value);

  void send(const Bytes& bytes, bool marked_bad = false);
  void send(const Frame& frame) { send(with_crc(frame.body())); }
  Frames listen();  // until the links have been quiet for a while
  Frames listen_for(Cycles duration);
  Frames exchange(const Frame& frame);

  Host& host(int channel = 0) { return rig.host(kPort, channel); }
  std::uint32_t count(std::uint32_t counter) { return rig.count(kPort, counter); }
  std::optional<Cycles> last_write() const { return rig.cluster.last_write({kPort}); }
  Bytes memory(AddressRange range) { return rig.bytes(kPort, range); }
  Bytes random_bytes(std::uint32_t bytes) { return rig.fill(0, {kData, bytes}); }

  Rig rig;
  bool stalled = false;          // the test takes nothing from its link
  std::vector<Cycles> arrivals;  // of the end of each packet
  int marked = 0;                // packets that came marked as bad

 private:
  struct Item {
    std::uint8_t data;
    bool end;
  };

  void work_the_link();

  std::deque<Item> unsent_;
  Bytes arriving_;
  Frames heard_;
  std::size_t quiet_ = 0;    // cycles since a byte moved
  std::size_t longest_ = 0;  // packet sent since listen()
};

}  // namespace weft::adapter_test

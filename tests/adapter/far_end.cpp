#include "far_end.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>
#include <utility>

#include "axi/node_bus.hpp"
#include "weft/sim/service.hpp"

namespace weft::adapter_test {
namespace {

constexpr std::size_t kHeaderSize = 8;
constexpr std::size_t kCrcSize = 4;

bool is_operation(Kind kind) { return kind >= Kind::kMessage && kind <= Kind::kBroadcast; }

void append_number(Bytes& bytes, std::uint64_t value, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<std::byte>(value >> 8 * i));
}

std::uint64_t number_in(const Bytes& bytes, std::size_t first, std::size_t size) {
  std::uint64_t value = 0;
  while (size-- > 0) value = value << 8U | std::to_integer<unsigned>(bytes.at(first + size));
  return value;
}

}  // namespace

Bytes Frame::body() const {
  const auto at = [](auto value, unsigned bit) { return static_cast<std::uint64_t>(value) << bit; };
  Bytes bytes;
  append_number(bytes,
                at(destination, 0) | at(source, 9) | at(kind, 18) | at(channel, 22) | at(more, 23) |
                    at(epoch, 24) | at(round, 27) | at(number, 29) | at(remaining, 40),
                kHeaderSize);
  if (is_operation(kind)) append_number(bytes, at(address, 0) | at(key, 32), 8);
  bytes.insert(bytes.end(), payload.begin(), payload.end());
  return bytes;
}

Frame Frame::parse(const Bytes& body) {
  const auto bits = [header = number_in(body, 0, kHeaderSize)](unsigned high, unsigned low) {
    return static_cast<int>(header << (63 - high) >> (63 - high + low));
  };
  Frame frame{static_cast<Kind>(bits(21, 18)),
              bits(17, 9),
              bits(8, 0),
              bits(22, 22),
              bits(23, 23) != 0,
              bits(26, 24),
              bits(28, 27),
              bits(39, 29),
              static_cast<std::uint32_t>(bits(63, 40))};
  std::size_t used = kHeaderSize;
  if (is_operation(frame.kind)) {
    frame.address = number_in(body, used, 4);
    frame.key = number_in(body, used + 4, 4);
    used += 8;
  }
  frame.payload = slice(body, used, body.size() - used);
  return frame;
}

Frame Frame::reply(Kind its_kind, int its_number, std::uint32_t its_remaining) const {
  return {its_kind,     destination, source, channel,
          false,        epoch,       round,  (its_number + kNumbers) % kNumbers,
          its_remaining};
}

Frame Frame::answer(Outcome outcome, int its_number) const {
  return reply(Kind::kAnswer, its_number, static_cast<std::uint32_t>(outcome));
}

void PrintTo(const Frame& frame, std::ostream* out) {
  *out << fmt::format(
      "kind {} from {} to {} on {}, more {}, epoch {}, round {}, number {}, remaining {}, at "
      "{:#x}, "
      "key {:#x}, {} bytes",
      static_cast<int>(frame.kind), frame.source, frame.destination, frame.channel, frame.more,
      frame.epoch, frame.round, frame.number, frame.remaining, frame.address, frame.key,
      frame.payload.size());
}

Bytes with_crc(Bytes body, std::uint32_t error) {
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  append_number(body, crc.checksum() ^ error, kCrcSize);
  return body;
}

FarEnd::FarEnd(const BusTiming& bus)
    : rig{{"fattree:4", true},
          {.nodes = {kPort},
           .rings = {.queue = 0},
           .options = {.network = {.skip_idle = false}, .bus = bus},
           .started = false}} {
  rig.each_cycle.emplace_back([this] { work_the_link(); });
  rig.each_cycle.emplace_back([&bus = rig.bus(kPort).memory] {
    for (const auto& burst : {bus.ar, bus.aw}) {
      if (burst.valid && burst.payload.address % 4 != 0) ADD_FAILURE() << "a burst is not aligned";
    }
  });
  start();
}

void FarEnd::start() {
  Host& system = host(1);
  for (int peer = 0; peer < kPeers; ++peer) {
    rig.load_route(kPort, peer, rig.routes.route({kPort}, {0}));
    system.write(reg::Partition::at(peer), peer);
    system.write(reg::Member::at(peer), reg::Member::kAdmitted.put(1) | peer);
  }
  system.write(reg::PartitionSize::kOffset, kPeers);
  set_tick(65'536);
  for (const int channel : {0, 1}) host(channel).open(rig.setup.rings);
  system.write(reg::Node::kOffset, kSelf | reg::Node::kCount.put(kPeers));
}

void FarEnd::set_tick(std::uint32_t cycles, std::uint32_t tries) {
  host(1).write(reg::Timeout::kOffset,
                reg::Timeout::kTick.put(cycles - 1) | reg::Timeout::kTries.put(tries));
}

void FarEnd::service_write(std::uint32_t offset, std::uint32_t value) {
  ServiceExchange access{{static_cast<ElementRegister>(offset), static_cast<std::uint16_t>(value)}};
  NodePins& pins = rig.cluster.network().pins(NodeId{kPort});
  for (int cycle = 0; cycle < 100 && !access.done(); ++cycle) {
    pins.service_in = access.next(pins.service_out);
    rig.wait({1});
  }
}

void FarEnd::send(const Bytes& bytes, bool marked_bad) {
  for (const std::uint8_t turn : rig.routes.route({0}, {kPort})) unsent_.push_back({turn, false});
  for (const std::byte byte : bytes) unsent_.push_back({static_cast<std::uint8_t>(byte), false});
  unsent_.push_back({marked_bad, true});
  longest_ = std::max(longest_, bytes.size());
}

Frames FarEnd::listen() {
  // A packet is written to memory, at a word a cycle, before it is answered.
  const std::size_t enough = 70 + std::exchange(longest_, 0) / 4;
  quiet_ = 0;
  EXPECT_TRUE(rig.cluster.run_until([&] { return quiet_ > enough; }, {50'000}));
  return std::exchange(heard_, {});
}

Frames FarEnd::listen_for(Cycles duration) {
  rig.wait(duration);
  return std::exchange(heard_, {});
}

Frames FarEnd::exchange(const Frame& frame) {
  send(frame);
  return listen();
}

void FarEnd::work_the_link() {
  NodePins& pins = rig.cluster.network().pins(NodeId{0});
  ++quiet_;
  pins.send_valid = !unsent_.empty();
  if (pins.send_valid) {
    pins.send_data = unsent_.front().data;
    pins.send_end = unsent_.front().end;
    if (pins.send_ready) {
      unsent_.pop_front();
      quiet_ = 0;
    }
  }

  pins.receive_ready = !stalled;
  if (!pins.receive_valid || stalled) return;
  quiet_ = 0;
  if (!pins.receive_end) return arriving_.push_back(std::byte{pins.receive_data});
  const Bytes bytes = std::exchange(arriving_, {});
  if ((pins.receive_data & 1U) != 0) {
    ++marked;
    return;
  }
  ASSERT_GE(bytes.size(), kHeaderSize + kCrcSize);
  const Bytes body = slice(bytes, 0, bytes.size() - kCrcSize);
  EXPECT_TRUE(same(bytes, with_crc(body)));
  heard_.push_back(Frame::parse(body));
  arrivals.push_back(rig.cluster.now());
}

}  // namespace weft::adapter_test

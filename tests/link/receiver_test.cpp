// A link's receiver against a model of docs/link.md, on wires that are mostly right.
#include <LinkReceiverModel.h>

#include <array>
#include <boost/crc.hpp>
#include <deque>

#include "common/clocked.hpp"

namespace weft {
namespace {

constexpr int kIdleSymbol = 0x100, kEndOfPacket = 0x10f, kResyncSymbol = 0x1f0;

// What the receiver must do in each cycle. An item of 256 or 257 is a good or a bad end.
struct ReceiverRules {
  enum State { kDown, kAnswering, kDraining, kRunning };
  enum Wires { kNotThere = 0b00, kNone = 0b01, kCredit = 0b10, kAnswer = 0b11 };
  static constexpr std::size_t kHeld = 16;

  int due_check_byte() const { return crc.checksum() >> (trailer == 2 ? 8 : 0) & 0xff; }

  void step(int wires, bool ready, bool abort) {
    const bool running = state == kRunning;
    const bool is_byte = wires < kIdleSymbol;
    const bool room = items.size() < kHeld;
    const bool drained = items.empty() && !open;
    const bool pops = ready && !items.empty();
    if (pops) items.pop_front();

    credit_wires = state == kAnswering ? kAnswer : state == kDown ? kNotThere : kNone;
    if (running && (pops || owed > 0)) credit_wires = kCredit;
    if (running && !pops && owed > 0) --owed;
    if (state == kDraining) owed = kHeld - 1;

    const int error = wires ^ due_check_byte();
    const bool in_body = running && trailer == 0;
    const bool expected =
        wires == kResyncSymbol || (trailer == 0 && (wires == kIdleSymbol || wires == kEndOfPacket));
    const bool last = running && trailer == 1;
    crc_error = running && trailer > 0 && is_byte && error != 0 && !(last && error == 0x0f);
    framing_error =
        running && ((!is_byte && !expected) || (!room && (last || (in_body && is_byte))));

    const bool closes = last || (!running && open);
    const bool ends = in_body && wires == kEndOfPacket;
    promised = ends || (running && trailer == 2) || closes;
    if (in_body && is_byte) crc.process_byte(wires);
    if (room && in_body && is_byte) items.push_back(wires);
    if (room && closes) items.push_back(last && error == 0 ? 256 : 257);
    open = ends || (room && in_body && is_byte) || (open && !(room && closes));
    if (last || !running) crc.reset();
    trailer = ends ? 2 : std::max(trailer - 1, 0);

    if (wires == kResyncSymbol) {
      state = kAnswering;
    } else if (wires == kIdleSymbol && (state == kAnswering || state == kDraining)) {
      state = state == kDraining && drained ? kRunning : kDraining;
    } else if (!running || crc_error || framing_error || abort) {
      state = kDown;
    }
  }

  void reset() {
    state = kDown;
    open = false;
    items.clear();
  }

  State state = kDown;
  Wires credit_wires = kNotThere;
  std::deque<int> items;
  boost::crc_ccitt_type crc;
  int trailer = 0;  // bytes of the CRC still to come
  int owed = 0;     // of the first credits
  bool open = false, promised = false, crc_error = false, framing_error = false;
};

class LinkReceiver : public Clocked<LinkReceiverModel> {
 protected:
  int draw_wires() {
    constexpr std::array kAny{kIdleSymbol, kEndOfPacket, kResyncSymbol, 0x00, 0x0f, 0xf0, 0x101};
    if (random.chance(rules.state == ReceiverRules::kRunning ? 0.015 : 0.1))
      return kAny.at(random.below(kAny.size()));
    if (rules.state == ReceiverRules::kDown) return kResyncSymbol;
    if (rules.state != ReceiverRules::kRunning) return kIdleSymbol;
    if (rules.trailer > 0) return rules.due_check_byte() ^ (random.chance(0.1) ? 0x0f : 0);
    if (random.chance(0.4)) return random.chance(0.4) ? kEndOfPacket : kIdleSymbol;
    return random.below(256);
  }

  ReceiverRules rules;
};

TEST_F(LinkReceiver, FollowsTheManualInEveryCycle) {
  dut.link_control_i = 1;
  dut.link_data_i = dut.ready_i = dut.abort_i = 0;
  pulse(dut.rst_i, 8);
  for (int cycle = 0; cycle < 40'000; ++cycle) {
    const int wires = draw_wires();
    dut.link_control_i = wires >> 8;
    dut.link_data_i = wires;
    dut.ready_i = random.chance(cycle / 50 % 3 * 0.5);
    dut.abort_i = random.chance(0.005);
    dut.rst_i = random.chance(0.002);
    rules.step(wires, dut.ready_i, dut.abort_i);
    if (dut.rst_i) rules.reset();
    tick();

    const bool running = rules.state == ReceiverRules::kRunning;
    const bool empty = rules.items.empty();
    ASSERT_EQ(dut.link_credit_o << 1 | dut.link_credit_n_o, rules.credit_wires) << cycle;
    ASSERT_EQ(dut.up_o, running || rules.state == ReceiverRules::kDraining) << cycle;
    ASSERT_EQ(dut.crc_error_o, rules.crc_error) << cycle;
    ASSERT_EQ(dut.framing_error_o, rules.framing_error) << cycle;
    ASSERT_EQ(dut.starved_o, rules.open && empty) << cycle;
    ASSERT_EQ(dut.idle_o, empty && !rules.open && running == (dut.link_credit_n_o != 0)) << cycle;
    ASSERT_EQ(dut.valid_o, !empty) << cycle;
    if (!empty) {
      ASSERT_EQ(dut.end_o ? 256 + dut.data_o % 2 : dut.data_o, rules.items.front()) << cycle;
    } else if (!dut.rst_i) {
      ASSERT_EQ(dut.end_o, rules.promised) << cycle;
    }
  }
}

}  // namespace
}  // namespace weft

// What only a switch asks of a link's sender: early ends, drops, and flits that cannot wait.
#include <LinkSenderModel.h>
#include <fmt/core.h>

#include <boost/crc.hpp>
#include <string>

#include "common/clocked.hpp"

namespace weft {
namespace {

class LinkSender : public Clocked<LinkSenderModel> {
 protected:
  LinkSender() {
    dut.valid_i = dut.end_i = dut.data_i = dut.drop_i = dut.cannot_stall_i = 0;
    credit_wires(0, 0, 1);
    start(20);
  }

  void credit_wires(int credit, int credit_n, int cycles) {
    dut.link_credit_i = credit;
    dut.link_credit_n_i = credit_n;
    tick(cycles);
  }
  void grant(int credits) {
    credit_wires(1, 0, credits);
    credit_wires(0, 1, 1);
  }
  void answer(int credits) {
    credit_wires(1, 1, 1);
    credit_wires(0, 1, 1);
    grant(credits);
    crc.reset();
    trailer = 0;
  }
  void start(int credits) {
    pulse(dut.rst_i, 8);
    answer(credits);
  }

  // `items` has a letter for each cycle: b a byte, e a good end, x a bad end, p the promise of an
  // end. A capital comes with `flag`, as does ! with no item. The result shows the wires a cycle
  // later: b a byte, E the end symbol, c a right byte of the CRC, m a marked one, R resynchronise.
  // It then has a d for each packet that was dropped.
  std::string play(const std::string& items, std::uint8_t* flag = nullptr) {
    std::string wires;
    std::string drops;
    for (const char letter : items) {
      const int item = std::tolower(letter);
      if (flag != nullptr) *flag = item != letter || letter == '!';
      dut.valid_i = item == 'b' || item == 'e' || item == 'x';
      dut.end_i = item == 'e' || item == 'x' || item == 'p';
      dut.data_i = item == 'e' || item == 'x' ? bits(7) << 1U | (item == 'x') : bits(8);
      tick();
      wires += read_wires();
      if (dut.dropped_o) drops += 'd';
      EXPECT_EQ(dut.idle_o, dut.link_control_o);
      EXPECT_FALSE(dut.lost_o);
    }
    dut.valid_i = dut.end_i = dut.drop_i = dut.cannot_stall_i = 0;
    return wires + drops;
  }

 private:
  char read_wires() {
    const int data = dut.link_data_o;
    if (dut.link_control_o) {
      trailer = data == 0x0f ? 2 : 0;
      return data == 0x0f ? 'E' : data == 0xf0 ? 'R' : data == 0 ? '.' : '?';
    }
    if (trailer == 0) {
      crc.process_byte(data);
      return 'b';
    }
    const int error = data ^ (crc.checksum() >> 8 * --trailer & 0xff);
    if (trailer == 0) crc.reset();
    return error == 0 ? 'c' : error == 0x0f ? 'm' : '?';
  }

  boost::crc_ccitt_type crc;
  int trailer = 0;
};

TEST_F(LinkSender, APromiseStartsTheTrailerAndTheEndItemDecidesTheMark) {
  for (const std::string end : {"e..", "pe.", "ppe", "p.e"}) {
    std::string bad = end;
    bad[bad.find('e')] = 'x';
    start(20);
    EXPECT_EQ(play(fmt::format("b.b{0}b{1}b{0}.", end, bad)), "b.bEccbEcmbEcc.") << end;
  }
}

TEST_F(LinkSender, APromiseThatIsNotKeptMarksItsPacketAndDropsTheRest) {
  EXPECT_EQ(play("bppp.be.be.."), "bEcm....bEccd");
}

TEST_F(LinkSender, NothingIsTakenInTheTrailerOrWithoutCredit) {
  start(4);
  EXPECT_EQ(play("bebbbbbb"), "bEccbb..");
  EXPECT_FALSE(dut.ready_o);
  EXPECT_EQ(play("ee"), "..");
  grant(1);
  EXPECT_TRUE(dut.ready_o);
  EXPECT_EQ(play("e..."), "Ecc.");
}

TEST_F(LinkSender, ADropBetweenPacketsTakesWhatIsOfferedToItsEndAndCostsNoCredit) {
  start(6);
  EXPECT_EQ(play("!be..", &dut.drop_i), ".bEcc");
  EXPECT_EQ(play("Bb.bebe..", &dut.drop_i), ".....bEccd");
  EXPECT_EQ(play("Ebe!!.", &dut.drop_i), ".bEcc.d");
  EXPECT_FALSE(dut.ready_o);
  dut.drop_i = 1;
  dut.eval();
  EXPECT_TRUE(dut.ready_o);
}

TEST_F(LinkSender, ADropInMidPacketResynchronisesAndDropsTheRest) {
  for (const std::string drop : {"B", "!"}) {
    start(20);
    EXPECT_EQ(play("b" + drop + "b.", &dut.drop_i), "b.RR");
    EXPECT_TRUE(dut.ready_o && !dut.up_o);
    answer(20);
    EXPECT_EQ(play("bebe.."), "..bEccd");
  }
  EXPECT_EQ(play("bE.", &dut.drop_i), "b.Rd");
  answer(20);
  EXPECT_EQ(play("be.."), "bEcc");
}

TEST_F(LinkSender, AnItemThatCannotWaitIsDroppedOnlyIfThereIsNoCredit) {
  start(2);
  EXPECT_EQ(play("!B!E!!!", &dut.cannot_stall_i), ".b.Ecc.");
  EXPECT_EQ(play("Bb", &dut.cannot_stall_i), "..");
  grant(3);
  EXPECT_EQ(play("be"), "..d");
  EXPECT_TRUE(dut.up_o);
  EXPECT_EQ(play("bbb!.E.", &dut.cannot_stall_i), "bbb...Rd");
  answer(1);
  EXPECT_EQ(play("bBb", &dut.cannot_stall_i), "b.R");
  answer(2);
  EXPECT_EQ(play("ebe.."), ".bEccd");
}

TEST_F(LinkSender, CountsAtMost64CreditsAndSaysWhenItHas16) {
  for (const int granted : {0, 1, 15, 16, 17, 32, 64, 65, 200}) {
    start(granted);
    for (int left = std::min(granted, 64); left >= 0; --left) {
      ASSERT_EQ(dut.has_16_credits_o, left >= 16) << left << " of " << granted;
      ASSERT_EQ(play("b"), left > 0 ? "b" : ".") << left << " of " << granted;
    }
  }
}

TEST_F(LinkSender, EqualCreditWiresLoseTheLinkItsCreditsAndItsOpenPacket) {
  for (const int level : {0, 1}) {
    start(20);
    play("b");
    credit_wires(level, level, 1);
    EXPECT_TRUE(dut.lost_o && !dut.up_o);
    credit_wires(0, 1, 1);
    EXPECT_EQ(play("be.b"), "RRRRd");
    answer(1);
    EXPECT_EQ(play("bb"), "b.");
  }
}

TEST_F(LinkSender, OnlyAnAnswerAndThenNoneBringItUp) {
  for (const int credit : {0, 1}) {
    pulse(dut.rst_i);
    credit_wires(0, 1, 5);
    EXPECT_EQ(play("."), "R");
    credit_wires(1, 1, 3);
    EXPECT_EQ(play("."), ".");
    credit_wires(credit, 0, 1);
    EXPECT_FALSE(dut.up_o);
    credit_wires(0, 1, 5);
    EXPECT_EQ(play("."), "R");
  }
}

}  // namespace
}  // namespace weft

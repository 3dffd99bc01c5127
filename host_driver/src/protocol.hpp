// How tagged messages are carried by the adapter's. Each is one packet, whose tag is the program's
// and whose parameter is a Header, so small and large ones keep their order.
//
//   kEager       [ticket] bytes             the ticket only if dated, or if an answer is awaited
//   kRendezvous  ticket address length key  an "offer": the receiver fetches the bytes with a get
//   kTaken                                  acknowledges an offer or a synchronous send; with the
//                                           role kReply, it ends a request whose reply was lost
//   kRecall                                 asks to cancel a message that is still unmatched
//
// In a kTaken, a kRecall and a reply, the tag is the ticket that they answer. A
// firmware::Endpoint's message reads as a plain kEager, though it may have several packets.
//
// A message with a WideTag has two more words at the end of that prefix: the tag's upper half, and
// its data.
//
// A ticket identifies a send. It is the low word of the cycle in which it was issued, so tickets do
// not repeat after a reset, and anyone can tell which incarnation one is from.
//
// A collective must not use a message from before its sender's restart, but notices and messages
// take different channels and may be read in either order. So a node that has announced a restart
// dates its collectives' messages with a ticket. One without a date is from before any restart.
#pragma once

#include <cstdint>

#include "weft/firmware/mailbox.hpp"
#include "weft/host_driver/errors.hpp"
#include "weft/host_driver/message.hpp"

namespace weft::driver {

enum class Form : std::uint32_t { kEager, kRendezvous, kTaken, kRecall };
enum class Role : std::uint32_t { kPlain, kSynchronous, kRequest, kReply };

// For a ticket within 2^31 cycles of `time`.
inline bool issued_before(std::uint32_t ticket, Cycles time) {
  return static_cast<std::int32_t>(ticket - static_cast<std::uint32_t>(time.value)) < 0;
}

struct Header {
  static constexpr adapter::Field kContext{0, 16, 0};
  static constexpr adapter::Field kForm{16, 2, 0};
  static constexpr adapter::Field kRole{18, 2, 0};
  static constexpr adapter::Field kOutcome{20, 4, 0};
  static constexpr adapter::Field kCollective{24, 1, 0};
  static constexpr adapter::Field kDated{25, 1, 0};
  static constexpr adapter::Field kWide{26, 1, 0};
  // Set in a header that would otherwise look like the offset of a later packet.
  static constexpr adapter::Field kNoOffset{31, 1, 0};

  Form form = Form::kEager;
  Role role = Role::kPlain;
  Context context{};
  Outcome outcome = Outcome::kOk;  // of the get, in a kTaken
  bool collective = false;
  bool dated = false;
  bool wide = false;

  static Header decode(std::uint32_t word) {
    return {Form(kForm.get(word)),
            Role(kRole.get(word)),
            Context{static_cast<int>(kContext.get(word))},
            Outcome(kOutcome.get(word)),
            kCollective.get(word) != 0,
            kDated.get(word) != 0,
            kWide.get(word) != 0};
  }
  std::uint32_t encode() const {
    const std::uint32_t word = kForm.put(std::uint32_t(form)) | kRole.put(std::uint32_t(role)) |
                               kContext.put(context.value) | kOutcome.put(std::uint32_t(outcome)) |
                               kCollective.put(collective ? 1 : 0) | kDated.put(dated ? 1 : 0) |
                               kWide.put(wide ? 1 : 0);
    return word | kNoOffset.put(firmware::is_later_offset(word));
  }

  bool awaits_answer() const {
    return form == Form::kRendezvous || role == Role::kSynchronous || role == Role::kRequest;
  }

  bool has_ticket() const { return awaits_answer() || dated; }

  // The protocol's own bytes at the front of the payload.
  std::uint32_t prefix_bytes() const {
    return (has_ticket() ? 4 : 0) + (form == Form::kRendezvous ? 12 : 0) + (wide ? 8 : 0);
  }
};

}  // namespace weft::driver

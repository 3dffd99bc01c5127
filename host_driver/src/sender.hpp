// The sending half of protocol.hpp.
#pragma once

#include <map>

#include "host_driver/match_bits.hpp"
#include "incarnations.hpp"
#include "obligations.hpp"
#include "outbox.hpp"
#include "protocol.hpp"
#include "task.hpp"

namespace weft::driver {

struct Outgoing {
  NodeId peer;
  Tag tag;
  ByteView bytes;
  Role role = Role::kPlain;
  std::uint32_t answers = 0;  // in a reply, the ticket of its request
  bool datagram = false;
  bool collective = false;
  // For a request that only makes sense to the incarnation that the peer had at this time.
  std::optional<Cycles> meant_for{};
  std::optional<WideTag> wide_tag{};  // whose lower half is the value of `tag`
};

struct SendTask final : Task {
  bool finished() const override { return outcome.has_value(); }
  std::string awaited() const override;
  Message collect() override;
  Activity activity(const Traffic& traffic) const override;
  std::size_t abandon() override { return offered && !finished() ? length : 0; }
  NodeId awaited_peer() const override { return peer; }

  // Whether this restart may have discarded the message, with no failure from the adapter to come.
  bool is_lost_in(const PeerRestart& restart) const;

  NodeId peer;
  Tag tag;
  std::size_t length = 0;
  std::uint32_t ticket = 0;
  Cycles issued;  // the ticket's time
  std::optional<Cycles> meant_for;
  bool offered = false;
  bool delivered = false;  // to the peer's queue
  std::optional<Outcome> outcome;
};

class Sender {
 public:
  Sender(Device& device, Memory& memory, Outbox& outbox, Obligations& obligations,
         const Incarnations& incarnations)
      : device_{device},
        memory_{memory},
        outbox_{outbox},
        obligations_{obligations},
        incarnations_{incarnations} {}

  std::shared_ptr<SendTask> start(const Outgoing& message);
  void recall(const Task& send);
  void on_taken(NodeId source, std::uint32_t ticket, Outcome outcome);
  void send_taken(Obligations::Ticket ticket, Outcome outcome, Role role = Role::kPlain);

  // The send whose offered bytes include this address, or null.
  std::shared_ptr<const SendTask> offer_at(Address address) const;

  // These fail the sends that await a kTaken. The first returns whether there were any.
  bool on_peer_restart(const PeerRestart& restart);
  void cancel_all();

  // The receiver of a failed offer may still fetch it, so its bytes are held until the key changes.
  // This says whether such bytes are held, and no live offer still needs the key.
  bool should_change_key() const;
  // Later offers carry `key`. Returns the bytes of the failed ones.
  std::vector<Block> change_key(std::uint32_t key);

 private:
  struct Untaken {
    std::shared_ptr<SendTask> task;
    Block bytes;  // of an offer
  };

  void fail(std::uint32_t ticket, Outcome outcome);
  bool is_stale(const Outgoing& message) const;
  Cycles issue_ticket();
  void track_reply(Job& job, Obligations::Ticket request);
  Block stage(const Header& header, std::uint32_t ticket, const Block& offer,
              const Outgoing& message);
  void on_delivery(SendTask& task, Outcome outcome);

  Device& device_;
  Memory& memory_;
  Outbox& outbox_;
  Obligations& obligations_;
  const Incarnations& incarnations_;
  std::map<std::uint32_t, Untaken> untaken_;  // by ticket
  std::vector<Block> failed_offers_;
  Cycles last_issued_;
  std::uint32_t offer_key_ = 0;
};

}  // namespace weft::driver

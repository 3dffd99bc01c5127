// The receiving half of protocol.hpp. It matches arrivals with receives, oldest first, using a
// queue of posted receives and a queue of unexpected messages.
#pragma once

#include <exception>
#include <list>
#include <map>

#include "sender.hpp"

namespace weft::driver {

struct Arrival {
  enum class State { kOffered, kFetching, kHere };

  std::uint64_t serial = 0;
  Envelope envelope;
  std::optional<WideTag> wide_tag;
  Role role = Role::kPlain;
  std::uint32_t ticket = 0;
  std::uint32_t answers = 0;  // in a reply, the ticket of its request
  // Only for a collective's message: when it was sent, or 0 if it is not dated.
  std::optional<Cycles> sent_at;
  State state = State::kHere;
  Outcome outcome = Outcome::kOk;
  bool owes_taken = false;
  bool claimed = false;  // a receive holds it
  bool dropped = false;  // its receive gave up on the sender, and no other will get it
  bool early = false;    // it went to the driver's buffer, so a copy to the program's costs time

  Bytes bytes;              // an eager message's payload
  firmware::Request offer;  // the get that fetches a rendezvous message
  Block block;              // that get's destination
};

// Answers messages for the program, even while that computes.
struct Service {
  virtual ~Service() = default;

  virtual bool take(const Arrival& arrival) = 0;  // false leaves it for the receives
  virtual bool over() const = 0;
  virtual void on_peer_restart(NodeId peer) = 0;
};

class Inbox;

struct ReceiveTask final : Task {
  explicit ReceiveTask(Inbox& owner) : inbox{owner} {}

  bool finished() const override;
  std::string awaited() const override;
  Message collect() override;
  Activity activity(const Traffic& traffic) const override;
  std::size_t abandon() override;
  bool may_cancel() const override { return !arrival && !request && !failure; }
  NodeId awaited_peer() const override { return arrival ? arrival->envelope.source : source; }
  void give_up() override;

  bool accepts(const Arrival& candidate) const;

  Inbox& inbox;
  NodeId source;
  Tag tag;
  std::optional<MatchBits> match_bits;  // if it takes messages with wide tags
  int ignored_tag_bits = 0;             // these are clear in `tag`, and may be set in the message's
  std::optional<WritableBytes> buffer;
  std::shared_ptr<SendTask> request;  // if this awaits its reply
  std::shared_ptr<Arrival> arrival;
  std::exception_ptr failure;
};

class Inbox {
 public:
  Inbox(Device& device, UserMailbox& mailbox, Memory& memory, Outbox& outbox, Sender& sender,
        Obligations& obligations, const Incarnations& incarnations)
      : device_{device},
        mailbox_{mailbox},
        memory_{memory},
        outbox_{outbox},
        sender_{sender},
        obligations_{obligations},
        incarnations_{incarnations},
        began_{device.now()} {}

  std::shared_ptr<ReceiveTask> start(NodeId source, Tag tag, std::optional<WritableBytes> buffer,
                                     std::shared_ptr<SendTask> request = {},
                                     int ignored_tag_bits = 0);
  void post(const std::shared_ptr<ReceiveTask>& receive);
  std::optional<Envelope> probe(NodeId source, Tag tag);
  const Arrival* peek(const ReceiveTask& receive);  // what it would take, or null
  std::uint64_t arrivals() const { return arrivals_; }

  // Reads and pops an entry of the inbound queue.
  void take(const firmware::Inbound& entry);

  // Fetches unexpected rendezvous messages while there is room, so that their senders can go on.
  void fetch_early();

  void add_service(const std::shared_ptr<Service>& service);  // it may take earlier messages too

  // Starts counting the receipts of a new broadcast, and returns the ID to give it.
  std::uint32_t expect_receipts();
  std::uint64_t receipts() const { return receipts_; }  // a bit for each source

  bool expecting() const;
  bool full() const { return unexpected_bytes_ >= memory_.early.extent().bytes; }
  std::string describe_unexpected() const;  // a remark for a report, or nothing

  // Fails the requests that the peer has forgotten, and returns whether there were any.
  bool on_peer_restart(const PeerRestart& restart);

  // Pops all that a closed channel's queue holds, and returns the senders that await an answer.
  std::vector<NodeId> discard_queue();
  // Forgets every message and cancels every receive. Returns the peers that had requests open.
  std::vector<NodeId> restart();
  Cycles incarnation_began() const { return began_; }
  std::uint64_t restarts() const { return restarts_; }

 private:
  friend ReceiveTask;
  using Unexpected = std::map<std::uint64_t, std::shared_ptr<Arrival>>;  // by serial

  void take_receipt(const firmware::Inbound& entry);
  void on_recall(NodeId source, std::uint32_t ticket);
  void fail_request(NodeId peer, std::uint32_t ticket, Outcome outcome);
  void continue_message(const std::shared_ptr<Arrival>& arrival, const firmware::Inbound& entry);
  void read_payload(Arrival& arrival, const Header& header, const firmware::Inbound& entry);
  void admit(const std::shared_ptr<Arrival>& arrival, const firmware::Inbound& last);
  // Ends a collective's message if its sender has restarted since, and returns whether it did.
  bool drop_if_stale(Arrival& arrival);
  void drop_stale_unexpected();
  void dispatch(const std::shared_ptr<Arrival>& arrival);
  bool match(ReceiveTask& receive, const std::shared_ptr<Arrival>& arrival);
  void fetch(const std::shared_ptr<Arrival>& arrival, Block block);
  void send_taken(Arrival& arrival);
  Unexpected::iterator remove_unexpected(Unexpected::iterator position);  // returns the next
  Unexpected::iterator first_for(const ReceiveTask& receive);
  Message deliver(Arrival& arrival, std::optional<WritableBytes> buffer);
  void withdraw(ReceiveTask& receive);

  Device& device_;
  UserMailbox& mailbox_;
  Memory& memory_;
  Outbox& outbox_;
  Sender& sender_;
  Obligations& obligations_;
  const Incarnations& incarnations_;
  Cycles began_;
  std::list<std::shared_ptr<ReceiveTask>> posted_;         // unmatched, oldest first
  std::map<NodeId, std::shared_ptr<Arrival>> unfinished_;  // by source
  Unexpected unexpected_;
  Unexpected unfetched_;                            // the unexpected offers not yet fetched
  std::vector<std::shared_ptr<Service>> services_;  // oldest first
  std::uint32_t broadcast_ = 0;
  std::uint64_t receipts_ = 0;
  std::uint64_t restarts_ = 0;
  std::size_t unexpected_bytes_ = 0;
  std::uint64_t arrivals_ = 0;
  std::uint64_t last_discarded_ = 0;  // arrivals up to this one came before the last restart
};

}  // namespace weft::driver

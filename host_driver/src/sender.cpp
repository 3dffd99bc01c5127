#include "sender.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "names.hpp"
#include "traffic.hpp"

namespace weft::driver {

std::string SendTask::awaited() const {
  return fmt::format("{} {}-byte message to {}",
                     delivered ? "a receive to take its" : "the delivery of its", length,
                     describe_match(peer, tag));
}

Message SendTask::collect() {
  if (outcome == Outcome::kOk) return {};
  throw TransferError{"a message to " + describe_match(peer, tag), peer, *outcome};
}

Activity SendTask::activity(const Traffic& traffic) const {
  if (!delivered) return traffic.of_request(peer, Activity::kSending);
  return offered ? traffic.of_offer(peer) : Activity::kWaiting;
}

bool SendTask::is_lost_in(const PeerRestart& restart) const {
  if (peer != restart.peer) return false;
  if (restart.has_left) return true;
  if (meant_for) return *meant_for < restart.time;
  return issued < restart.time && (delivered || !restart.whole_node);
}

std::shared_ptr<SendTask> Sender::start(const Outgoing& message) {
  auto task = std::make_shared<SendTask>();
  task->peer = message.peer;
  task->tag = message.tag;
  task->length = message.bytes.size();
  task->meant_for = message.meant_for;
  const bool is_reply = message.role == Role::kReply;
  if (is_stale(message)) {
    if (is_reply && incarnations_.has_left(message.peer)) {  // it may have asked since its reset
      send_taken({message.peer, message.answers}, Outcome::kPeerReset, Role::kReply);
    }
    task->outcome = Outcome::kPeerReset;
    return task;
  }

  Header header{Form::kEager, message.role, message.tag.context};
  header.collective = message.collective;
  header.dated = message.collective && incarnations_.announced_any();
  header.wide = message.wide_tag.has_value();
  Block offer;
  if (header.prefix_bytes() + message.bytes.size() > firmware::kPacketPayload) {
    header.form = Form::kRendezvous;
    offer = memory_.offered.allocate(message.bytes.size());
    device_.map_in(offer->address, message.bytes);
  }
  if (header.has_ticket()) {
    task->issued = issue_ticket();
    task->ticket = static_cast<std::uint32_t>(task->issued.value);
  }
  const Block packet = stage(header, task->ticket, offer, message);
  task->offered = offer != nullptr;
  if (offer || message.role == Role::kSynchronous) untaken_[task->ticket] = {task, offer};

  const firmware::Request entry{
      .operation =
          message.datagram ? firmware::Operation::kDatagram : firmware::Operation::kMessage,
      .local = packet->address,
      .bytes = packet->bytes,
      .remote = header.encode(),
      .key = is_reply ? message.answers : static_cast<std::uint32_t>(message.tag.value)};
  Job job{message.peer, {entry}, packet, [this, task](Outcome outcome) {
            on_delivery(*task, outcome);
          }};
  if (is_reply) track_reply(job, {message.peer, message.answers});
  outbox_.add(std::move(job));
  return task;
}

bool Sender::is_stale(const Outgoing& message) const {
  const NodeId peer = message.peer;
  return incarnations_.has_left(peer) ||
         (message.role == Role::kReply && obligations_.is_stale({peer, message.answers})) ||
         (message.meant_for && incarnations_.peer_restarted_since(peer, *message.meant_for));
}

Cycles Sender::issue_ticket() {
  last_issued_ = std::max(last_issued_, device_.now() - Cycles{1});
  std::uint32_t ticket = 0;
  while (ticket == 0 || untaken_.contains(ticket)) {
    ticket = static_cast<std::uint32_t>(++last_issued_.value);
  }
  return last_issued_;
}

// A reply fails with kPeerReset if the request came from the peer's old incarnation, but also if it
// is merely the first packet to the new one. Unless a notice says which, both ends fail it.
void Sender::track_reply(Job& job, Obligations::Ticket request) {
  job.repeats_after_reset = [this, request] {
    return incarnations_.peer_reset_since(request.first, {}) && !obligations_.is_stale(request);
  };
  job.on_end = [this, request, on_end = std::move(job.on_end)](Outcome outcome) {
    if (outcome == Outcome::kOk) obligations_.reply_arrived(request);
    if (outcome == Outcome::kPeerReset) send_taken(request, outcome, Role::kReply);
    on_end(outcome);
  };
}

void Sender::recall(const Task& send) {
  for (const auto& [ticket, untaken] : untaken_) {
    if (untaken.task.get() != &send) continue;
    const Header header{.form = Form::kRecall};
    outbox_.add({untaken.task->peer, {{.remote = header.encode(), .key = ticket}}});
  }
}

void Sender::send_taken(Obligations::Ticket ticket, Outcome outcome, Role role) {
  const Header header{.form = Form::kTaken, .role = role, .outcome = outcome};
  outbox_.add({.peer = ticket.first,
               .entries = {{.remote = header.encode(), .key = ticket.second}},
               .on_end =
                   [this, ticket](Outcome delivery) {
                     if (delivery == Outcome::kOk) obligations_.taken_arrived(ticket);
                   },
               .repeats_after_reset = [] { return true; }});
}

Block Sender::stage(const Header& header, std::uint32_t ticket, const Block& offer,
                    const Outgoing& message) {
  Bytes payload;
  const auto append = [&](ByteView more) {
    for (const std::byte byte : more) payload.push_back(byte);
  };
  if (header.has_ticket()) append(encode_word(ticket));
  if (offer) {
    for (const auto word : {offer->address, offer->bytes, offer_key_}) append(encode_word(word));
  }
  if (header.wide) {
    append(encode_word(message.wide_tag->bits >> 32U));
    append(encode_word(message.wide_tag->data));
  }
  if (!offer) append(message.bytes);
  Block packet = memory_.general.allocate(payload.size());
  if (!payload.empty()) device_.write_memory(packet->address, payload);
  return packet;
}

void Sender::on_delivery(SendTask& task, Outcome outcome) {
  if (task.finished()) return;  // a kTaken can overtake a lost acknowledgment
  task.delivered = true;
  if (!untaken_.contains(task.ticket)) {
    task.outcome = outcome;
  } else if (outcome == Outcome::kNotMember || outcome == Outcome::kBadNode) {
    on_taken(task.peer, task.ticket, outcome);  // the offer cannot have arrived
  } else if (outcome != Outcome::kOk) {
    fail(task.ticket, outcome);
  }
}

void Sender::on_taken(NodeId source, std::uint32_t ticket, Outcome outcome) {
  const auto found = untaken_.find(ticket);
  if (found == untaken_.end() || found->second.task->peer != source) return;
  SendTask& task = *found->second.task;
  task.delivered = true;
  if (!task.finished()) task.outcome = outcome;
  untaken_.erase(found);
}

std::shared_ptr<const SendTask> Sender::offer_at(Address address) const {
  for (const auto& [ticket, untaken] : untaken_) {
    const Block& offer = untaken.bytes;
    if (offer && address - offer->address < offer->bytes) return untaken.task;
  }
  return nullptr;
}

void Sender::fail(std::uint32_t ticket, Outcome outcome) {
  const Untaken& untaken = untaken_.at(ticket);
  if (untaken.bytes) failed_offers_.push_back(untaken.bytes);
  on_taken(untaken.task->peer, ticket, outcome);
}

bool Sender::on_peer_restart(const PeerRestart& restart) {
  std::vector<std::uint32_t> lost;
  for (const auto& [ticket, untaken] : untaken_) {
    if (untaken.task->is_lost_in(restart)) lost.push_back(ticket);
  }
  for (const std::uint32_t ticket : lost) fail(ticket, Outcome::kPeerReset);
  return !lost.empty();
}

void Sender::cancel_all() {
  while (!untaken_.empty()) fail(untaken_.begin()->first, Outcome::kCancelled);
}

bool Sender::should_change_key() const {
  return !failed_offers_.empty() &&
         std::ranges::none_of(untaken_, [](const auto& each) { return each.second.task->offered; });
}

std::vector<Block> Sender::change_key(std::uint32_t key) {
  offer_key_ = key;
  return std::exchange(failed_offers_, {});
}

}  // namespace weft::driver

#include "sender.hpp"

#include <fmt/core.h>

#include "names.hpp"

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

std::shared_ptr<SendTask> Sender::start(const Outgoing& message) {
  Header header{Form::kWhole, message.role, message.tag.context};
  Block offer;
  if (header.prefix_bytes() + message.bytes.size() > firmware::kPacketPayload) {
    header.form = Form::kOffer;
    offer = memory_.offered.allocate(message.bytes.size());
    device_.map_in(offer->address, message.bytes);
  }
  if (++last_ticket_ == 0) ++last_ticket_;
  const Block packet = stage(header, last_ticket_, offer, message.bytes);

  auto task = std::make_shared<SendTask>();
  task->peer = message.peer;
  task->tag = message.tag;
  task->length = message.bytes.size();
  task->ticket = last_ticket_;
  task->offered = offer != nullptr;
  if (offer || message.role == Role::kSynchronous) untaken_[task->ticket] = {task, offer};

  const firmware::Request entry{.operation = message.datagram ? firmware::Operation::kDatagram
                                                              : firmware::Operation::kMessage,
                                .local = packet->address,
                                .bytes = packet->bytes,
                                .remote = header.encode(),
                                .key = message.role == Role::kReply
                                           ? message.answers
                                           : static_cast<std::uint32_t>(message.tag.value)};
  outbox_.add({message.peer, {entry}, packet, [this, task](Outcome outcome) {
                 on_delivery(*task, outcome);
               }});
  return task;
}

Block Sender::stage(const Header& header, std::uint32_t ticket, const Block& offer,
                    ByteView bytes) {
  Bytes payload;
  const auto append = [&](ByteView more) {
    for (const std::byte byte : more) payload.push_back(byte);
  };
  if (header.prefix_bytes() > 0) append(encode_word(ticket));
  if (offer) {
    for (const auto word : {offer->address, offer->bytes, offer_key_}) append(encode_word(word));
  } else {
    append(bytes);
  }
  Block packet = memory_.general.allocate(payload.size());
  if (!payload.empty()) device_.write_memory(packet->address, payload);
  return packet;
}

void Sender::on_delivery(SendTask& task, Outcome outcome) {
  if (task.finished()) return;  // a kTaken can overtake a lost acknowledgment
  task.delivered = true;
  if (outcome != Outcome::kOk || !untaken_.contains(task.ticket)) task.outcome = outcome;
  // After any other failure the offer may have arrived, so its bytes must stay.
  if (outcome == Outcome::kNotMember || outcome == Outcome::kBadNode) untaken_.erase(task.ticket);
}

void Sender::on_taken(NodeId source, std::uint32_t ticket, Outcome outcome) {
  const auto found = untaken_.find(ticket);
  if (found == untaken_.end() || found->second.task->peer != source) return;
  SendTask& task = *found->second.task;
  if (!task.finished()) task.outcome = outcome;
  untaken_.erase(found);
}

void Sender::restart(std::uint32_t key) {
  while (!untaken_.empty()) {
    const auto& [ticket, first] = *untaken_.begin();
    on_taken(first.task->peer, ticket, Outcome::kCancelled);
  }
  offer_key_ = key;
}

}  // namespace weft::driver

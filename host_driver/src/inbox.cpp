#include "inbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "names.hpp"
#include "traffic.hpp"

namespace weft::driver {
namespace {

// The memory that an unexpected message is charged. The overhead makes empty messages count too.
std::size_t storage_cost(const Arrival& arrival) { return arrival.bytes.size() + 64; }

bool failed(const std::shared_ptr<SendTask>& send) {
  return send && send->finished() && send->outcome != Outcome::kOk;
}

}  // namespace

bool ReceiveTask::finished() const {
  if (arrival) return arrival->state == Arrival::State::kHere;
  return failure || failed(request);
}

std::string ReceiveTask::awaited() const {
  if (arrival) {
    return "the bytes of a message from " + describe_match(arrival->envelope.source, tag);
  }
  if (request && !request->finished()) return request->awaited();
  return (request ? "a reply from " : "a message from ") + describe_match(source, tag);
}

Activity ReceiveTask::activity(const Traffic& traffic) const {
  if (!arrival) {
    return request && !request->finished() ? request->activity(traffic) : Activity::kWaiting;
  }
  if (arrival->state == Arrival::State::kHere) return Activity::kReceiving;
  return traffic.of_request(arrival->envelope.source, Activity::kReceiving);
}

bool ReceiveTask::accepts(const Arrival& candidate) const {
  const Envelope& given = candidate.envelope;
  if (source != kAnyNode && source != given.source) return false;
  if (request || candidate.role == Role::kReply) {
    return request && !failed(request) && candidate.role == Role::kReply &&
           request->ticket == candidate.answers;
  }
  if (match_bits.has_value() != candidate.wide_tag.has_value()) return false;
  if (match_bits && !match_bits->accepts(*candidate.wide_tag)) return false;
  return tag == Tag{given.tag.value & ~ignored_tag_bits, given.tag.context} ||
         tag == Tag::any(given.tag.context);
}

Message ReceiveTask::collect() {
  if (!arrival) {
    inbox.withdraw(*this);
    if (failure) std::rethrow_exception(failure);
    return request->collect();
  }
  if (request) arrival->envelope.tag = tag;
  return inbox.deliver(*arrival, buffer);
}

// The peer is lost. Its message is dropped, or it would fail every later wildcard receive too.
void ReceiveTask::give_up() {
  if (arrival) arrival->dropped = true;
  arrival.reset();
  inbox.withdraw(*this);
}

std::size_t ReceiveTask::abandon() {
  inbox.withdraw(*this);
  return request ? request->abandon() : 0;
}

std::shared_ptr<ReceiveTask> Inbox::start(NodeId source, Tag tag,
                                          std::optional<WritableBytes> buffer,
                                          std::shared_ptr<SendTask> request, int ignored_tag_bits) {
  auto receive = std::make_shared<ReceiveTask>(*this);
  receive->source = source;
  receive->tag = tag;
  receive->ignored_tag_bits = ignored_tag_bits;
  receive->buffer = buffer;
  receive->request = std::move(request);
  post(receive);
  return receive;
}

void Inbox::post(const std::shared_ptr<ReceiveTask>& receive) {
  drop_stale_unexpected();
  const auto found = first_for(*receive);
  if (found == unexpected_.end()) {
    posted_.push_back(receive);
  } else if (match(*receive, found->second)) {
    remove_unexpected(found);
  }
}

Inbox::Unexpected::iterator Inbox::remove_unexpected(Unexpected::iterator position) {
  unexpected_bytes_ -= storage_cost(*position->second);
  unfetched_.erase(position->first);
  return unexpected_.erase(position);
}

void Inbox::add_service(const std::shared_ptr<Service>& service) {
  std::erase_if(services_, [](const auto& each) { return each->over(); });
  services_.push_back(service);
  for (auto each = unexpected_.begin(); each != unexpected_.end();) {
    each = service->take(*each->second) ? remove_unexpected(each) : std::next(each);
  }
}

bool Inbox::expecting() const {
  return !posted_.empty() ||
         std::ranges::any_of(services_, [](const auto& service) { return !service->over(); });
}

std::uint32_t Inbox::expect_receipts() {
  receipts_ = 0;
  return broadcast_ = (broadcast_ + 1) & adapter::entry::Head::kBroadcast.max();
}

void Inbox::take_receipt(const firmware::Inbound& entry) {
  mailbox_.pop(entry);
  if (entry.broadcast() == broadcast_) receipts_ |= std::uint64_t{1} << entry.source();
}

Inbox::Unexpected::iterator Inbox::first_for(const ReceiveTask& receive) {
  return std::find_if(unexpected_.begin(), unexpected_.end(),
                      [&](const auto& each) { return receive.accepts(*each.second); });
}

std::optional<Envelope> Inbox::probe(NodeId source, Tag tag) {
  ReceiveTask receive{*this};
  receive.source = source;
  receive.tag = tag;
  const Arrival* found = peek(receive);
  if (found == nullptr) return std::nullopt;
  return found->envelope;
}

const Arrival* Inbox::peek(const ReceiveTask& receive) {
  const auto found = first_for(receive);
  return found == unexpected_.end() ? nullptr : found->second.get();
}

void Inbox::take(const firmware::Inbound& entry) {
  if (entry.operation() == firmware::Operation::kReceipt) return take_receipt(entry);
  const NodeId source{static_cast<int>(entry.source())};
  const std::uint32_t parameter = mailbox_.parameter(entry);
  const std::uint32_t tag = mailbox_.tag(entry);
  mailbox_.pop(entry);
  if (const auto begun = unfinished_.extract(source)) {
    if (parameter == begun.mapped()->bytes.size()) return continue_message(begun.mapped(), entry);
  }
  if (firmware::is_later_offset(parameter)) return;  // a restart discarded the message's start
  const Header header = Header::decode(parameter);
  if (header.form == Form::kTaken) {
    if (header.role == Role::kReply) return fail_request(source, tag, header.outcome);
    return sender_.on_taken(source, tag, header.outcome);
  }
  if (header.form == Form::kRecall) return on_recall(source, tag);
  if (entry.bytes() < header.prefix_bytes()) return;  // no driver sent this

  auto arrival = std::make_shared<Arrival>();
  arrival->role = header.role;
  arrival->envelope.source = source;
  arrival->envelope.tag = {static_cast<int>(tag), header.context};
  arrival->envelope.datagram = entry.operation() == firmware::Operation::kDatagram;
  arrival->owes_taken = header.form == Form::kRendezvous || header.role == Role::kSynchronous;
  read_payload(*arrival, header, entry);
  if (header.collective) {
    const firmware::Time sent =
        header.dated ? firmware::time_of_stamp(arrival->ticket, device_.now().value) : 0;
    arrival->sent_at = Cycles{static_cast<std::int64_t>(sent)};
  }
  if (arrival->owes_taken) obligations_.owe_taken({source, arrival->ticket});
  if (header.role == Role::kRequest) {
    arrival->envelope.request = arrival->ticket;
    obligations_.owe_reply({source, arrival->ticket});
  }
  if (header.role == Role::kReply) arrival->answers = tag;
  admit(arrival, entry);
}

void Inbox::fail_request(NodeId peer, std::uint32_t ticket, Outcome outcome) {
  for (const auto& receive : posted_) {
    SendTask* request = receive->request.get();
    if (request != nullptr && request->peer == peer && request->ticket == ticket) {
      request->outcome = outcome;
    }
  }
}

// Cancels a send for its sender, unless the message has been matched or is being fetched.
void Inbox::on_recall(NodeId source, std::uint32_t ticket) {
  const auto found = std::find_if(unexpected_.begin(), unexpected_.end(), [&](const auto& each) {
    const Arrival& arrival = *each.second;
    return arrival.envelope.source == source && arrival.ticket == ticket && arrival.owes_taken &&
           arrival.state != Arrival::State::kFetching;
  });
  if (found == unexpected_.end()) return;
  found->second->outcome = Outcome::kCancelled;
  send_taken(*found->second);
  remove_unexpected(found);
}

void Inbox::continue_message(const std::shared_ptr<Arrival>& arrival,
                             const firmware::Inbound& entry) {
  arrival->bytes.resize(arrival->envelope.length += entry.bytes());
  device_.read_memory(entry.payload(), WritableBytes{arrival->bytes}.last(entry.bytes()));
  admit(arrival, entry);
}

void Inbox::admit(const std::shared_ptr<Arrival>& arrival, const firmware::Inbound& last) {
  if (last.more()) {
    unfinished_.emplace(arrival->envelope.source, arrival);
    return;
  }
  arrival->serial = ++arrivals_;
  for (const auto& service : services_) {
    if (service->take(*arrival)) return;
  }
  dispatch(arrival);
}

void Inbox::read_payload(Arrival& arrival, const Header& header, const firmware::Inbound& entry) {
  Bytes payload(entry.bytes());
  if (!payload.empty()) device_.read_memory(entry.payload(), payload);
  const auto word = [&](std::size_t index) {
    return decode_word(ByteView{payload}.subspan(4 * index));
  };
  if (header.has_ticket()) arrival.ticket = word(0);
  if (header.wide) {
    const std::size_t upper = header.prefix_bytes() / 4 - 2;
    const auto lower = static_cast<std::uint32_t>(arrival.envelope.tag.value);
    arrival.wide_tag = {std::uint64_t{word(upper)} << 32U | lower, word(upper + 1)};
  }
  if (header.form == Form::kRendezvous) {
    arrival.state = Arrival::State::kOffered;
    arrival.offer = {.operation = firmware::Operation::kGet,
                     .bytes = word(2),
                     .remote = word(1),
                     .key = word(3)};
    arrival.envelope.length = arrival.offer.bytes;
  } else {
    arrival.bytes.assign(payload.begin() + header.prefix_bytes(), payload.end());
    arrival.envelope.length = arrival.bytes.size();
  }
}

bool Inbox::drop_if_stale(Arrival& arrival) {
  if (!arrival.sent_at ||
      !incarnations_.peer_restarted_since(arrival.envelope.source, *arrival.sent_at)) {
    return false;
  }
  if (arrival.state == Arrival::State::kOffered) {
    arrival.outcome = Outcome::kPeerReset;
    send_taken(arrival);
  }
  return true;
}

void Inbox::drop_stale_unexpected() {
  if (!incarnations_.heard_any()) return;
  for (auto each = unexpected_.begin(); each != unexpected_.end();) {
    each = drop_if_stale(*each->second) ? remove_unexpected(each) : std::next(each);
  }
}

void Inbox::dispatch(const std::shared_ptr<Arrival>& arrival) {
  if (drop_if_stale(*arrival)) return;
  for (auto each = posted_.begin(); each != posted_.end();) {
    if (!(*each)->accepts(*arrival)) {
      ++each;
      continue;
    }
    const bool matched = match(**each, arrival);
    each = posted_.erase(each);
    if (matched) return;
  }
  const bool offered = arrival->state == Arrival::State::kOffered;
  if (arrival->role == Role::kReply) {  // too late
    if (issued_before(arrival->answers, began_)) arrival->outcome = Outcome::kPeerReset;
    if (offered) send_taken(*arrival);
    return;
  }
  arrival->early = !offered;
  unexpected_.emplace(arrival->serial, arrival);
  unexpected_bytes_ += storage_cost(*arrival);
  if (offered && arrival->role != Role::kSynchronous) unfetched_.emplace(arrival->serial, arrival);
}

// If there is no room for the message, the receive fails and the message stays.
bool Inbox::match(ReceiveTask& receive, const std::shared_ptr<Arrival>& arrival) {
  if (arrival->state == Arrival::State::kOffered) {
    try {
      const Block block = memory_.general.try_allocate(arrival->offer.bytes);
      fetch(arrival, block ? block : memory_.early.allocate(arrival->offer.bytes));
    } catch (const LimitError&) {
      receive.failure = std::current_exception();
      return false;
    }
  }
  if (arrival->state == Arrival::State::kHere) send_taken(*arrival);
  arrival->claimed = true;
  receive.arrival = arrival;
  return true;
}

void Inbox::fetch(const std::shared_ptr<Arrival>& arrival, Block block) {
  arrival->state = Arrival::State::kFetching;
  arrival->offer.local = block->address;
  arrival->block = block;
  Job job{arrival->envelope.source, {}, std::move(block), [this, arrival](Outcome outcome) {
            arrival->state = Arrival::State::kHere;
            // The key of a sender's offers changes only because of a restart or a failure.
            arrival->outcome = outcome == Outcome::kBadKey ? Outcome::kPeerReset : outcome;
            if (arrival->dropped) arrival->outcome = Outcome::kUnreachable;
            // If its receive was withdrawn meanwhile, a synchronous send waits for the next.
            const bool waits = arrival->role == Role::kSynchronous && !arrival->claimed;
            if (!waits || arrival->outcome != Outcome::kOk) send_taken(*arrival);
          }};
  job.repeats_after_reset = [] { return true; };  // safe, since a stale offer's key is refused
  job.add_transfer(arrival->offer);
  outbox_.add(std::move(job));
}

void Inbox::fetch_early() {
  for (auto each = unfetched_.begin(); each != unfetched_.end();) {
    Block block = memory_.early.try_allocate(each->second->offer.bytes);
    if (!block) return;
    each->second->early = true;
    fetch(each->second, std::move(block));
    each = unfetched_.erase(each);
  }
}

void Inbox::send_taken(Arrival& arrival) {
  if (!std::exchange(arrival.owes_taken, false)) return;
  sender_.send_taken({arrival.envelope.source, arrival.ticket}, arrival.outcome);
}

Message Inbox::deliver(Arrival& arrival, std::optional<WritableBytes> buffer) {
  const Envelope& envelope = arrival.envelope;
  if (arrival.outcome != Outcome::kOk) {
    throw TransferError{"fetching a message from " + describe_match(envelope.source, envelope.tag),
                        envelope.source, arrival.outcome};
  }
  Message message{envelope, std::move(arrival.bytes)};
  if (arrival.block && !buffer) message.bytes.resize(envelope.length);
  WritableBytes into = buffer.value_or(message.bytes);
  message.truncated = into.size() < envelope.length;
  into = into.first(std::min(into.size(), envelope.length));
  if (into.empty()) return message;

  if (!arrival.block && buffer) {
    if (arrival.early) device_.read_memory(memory_.early.extent().address, into);  // costs time
    std::copy_n(message.bytes.begin(), into.size(), into.begin());
  } else if (arrival.block && arrival.early) {
    device_.read_memory(arrival.block->address, into);
  } else if (arrival.block) {
    device_.map_out(arrival.block->address, into);
  }
  return message;
}

void Inbox::withdraw(ReceiveTask& receive) {
  posted_.remove_if([&](const auto& each) { return each.get() == &receive; });
  const std::shared_ptr<Arrival> arrival = std::exchange(receive.arrival, nullptr);
  if (!arrival || arrival->serial <= last_discarded_) return;
  arrival->claimed = false;
  arrival->early = true;
  dispatch(arrival);
}

std::string Inbox::describe_unexpected() const {
  if (unexpected_.empty()) return {};
  const Envelope& oldest = unexpected_.begin()->second->envelope;
  return fmt::format(" (it has not received {} message{} from {}{})",
                     unexpected_.size() == 1 ? "a" : std::to_string(unexpected_.size()),
                     unexpected_.size() == 1 ? "" : "s, the first",
                     describe_match(oldest.source, oldest.tag),
                     full() ? ", and has no room for more" : "");
}

bool Inbox::on_peer_restart(const PeerRestart& restart) {
  for (const auto& service : services_) service->on_peer_restart(restart.peer);
  drop_stale_unexpected();
  bool any = false;
  for (const auto& receive : posted_) {
    if (!receive->request || !receive->request->is_lost_in(restart)) continue;
    receive->request->outcome = Outcome::kPeerReset;
    any = true;
  }
  return any;
}

std::vector<NodeId> Inbox::discard_queue() {
  std::vector<NodeId> waiting;
  while (const firmware::Inbound entry = mailbox_.peek()) {
    if (entry.operation() == firmware::Operation::kMessage &&
        Header::decode(mailbox_.parameter(entry)).awaits_answer()) {
      waiting.push_back(NodeId{static_cast<int>(entry.source())});
    }
    mailbox_.pop(entry);
  }
  return waiting;
}

std::vector<NodeId> Inbox::restart() {
  std::vector<NodeId> asked;
  for (const auto& receive : std::exchange(posted_, {})) {
    if (receive->request) asked.push_back(receive->source);
    receive->failure = std::make_exception_ptr(
        TransferError{"waiting for " + receive->awaited(), receive->source, Outcome::kCancelled});
  }
  ++restarts_;
  services_.clear();
  unfinished_.clear();
  unexpected_.clear();
  unfetched_.clear();
  unexpected_bytes_ = 0;
  last_discarded_ = arrivals_;
  began_ = device_.now();
  return asked;
}

}  // namespace weft::driver

#include "provider/transport.hpp"

#include <rdma/fi_errno.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace weft::mpi {
namespace {

// MPI reads the queue in a loop that also does its other work, such as a collective's local steps.
// So even in a blocking call it has some turns of that loop before each sleep, and more in each
// round. Too few could not hang it: the sleep would end, and the launcher would report the delay.
constexpr int kFirstTurns = 32;

// Calls that do not block, though they may, are a way to poll, as in a loop that locks a window.
constexpr int kIdleCallsInPoll = 8;

std::uint64_t class_of(const Match& match) { return match.tagged ? FI_TAGGED : FI_MSG; }

std::size_t total_of(Transport::Buffers buffers) {
  std::size_t total = 0;
  for (const iovec& buffer : buffers) total += buffer.iov_len;
  return total;
}

fi_cq_err_entry entry_for(void* context, std::uint64_t flags, const Delivery& delivery = {}) {
  fi_cq_err_entry entry{};
  entry.op_context = context;
  entry.flags = flags;
  entry.len = delivery.length;
  entry.data = delivery.data;
  entry.tag = delivery.bits;
  return entry;
}

}  // namespace

Match Transport::with_purpose(Match match) const {
  if (!match.tagged) return match;
  if (rank_.kind == CallKind::kSynchronous) match.purpose = Purpose::kSynchronous;
  if (rank_.kind == CallKind::kMessage) match.purpose = Purpose::kProgram;
  return match;
}

int Transport::add(Operation operation) {
  do {
    last_request_ = last_request_ % std::numeric_limits<int>::max() + 1;
  } while (operations_.contains(last_request_));
  operations_.emplace(last_request_, std::move(operation));
  return last_request_;
}

Transport::Operations::iterator Transport::find(void* context) {
  return std::ranges::find(operations_, context,
                           [](const auto& each) { return each.second.context; });
}

void Transport::send(Match match, std::uint32_t data, Buffers buffers, void* context) {
  note_progress();
  const std::uint64_t flags = FI_SEND | class_of(match);
  const bool ends_now = context == nullptr || total_of(buffers) <= kLongestInjected;
  const int request = ends_now ? kSilent : add({context, flags});
  if (ends_now && context != nullptr) queue_.push_back(entry_for(context, flags));
  std::vector<PieceView> pieces;
  for (const iovec& buffer : buffers) {
    pieces.emplace_back(static_cast<const std::byte*>(buffer.iov_base), buffer.iov_len);
  }
  Frame call = rank_.begin(Call::kPostSend);
  rank_.ask(call.put(request).put(with_purpose(match)).put(data).put_joined(pieces));
}

void Transport::receive(Match match, Buffers buffers, void* context, std::uint64_t flags) {
  post_receive(with_purpose(match), total_of(buffers),
               {context, flags, {buffers.begin(), buffers.end()}});
}

void Transport::post_receive(const Match& match, std::uint64_t capacity, Operation operation) {
  note_progress();
  peeked_.reset();  // this may take what it had found
  found_.reset();
  operation.flags |= FI_RECV | FI_REMOTE_CQ_DATA | class_of(match);
  const int request = add(std::move(operation));
  rank_.ask(rank_.begin(Call::kPostReceive).put(request).put(match).put(capacity));
}

void Transport::cancel(void* context) {
  const auto operation = find(context);
  if (operation == operations_.end() || operation->second.delivery) return;
  if (!rank_.ask(rank_.begin(Call::kWithdraw).put(operation->first)).take<bool>()) return;
  queue_.push_back(entry_for(context, operation->second.flags));
  queue_.back().err = FI_ECANCELED;
  operations_.erase(operation);
}

void Transport::peek(Match match, void* context, bool claim) {
  enter_call();
  match.purpose = Purpose::kProgram;
  if (peeked_ == match) {
    idle();
  } else {
    peeked_ = match;
    look({});
  }
  const std::optional<Delivery> found = std::exchange(found_, std::nullopt);
  queue_.push_back(
      entry_for(context, FI_RECV | FI_TAGGED | FI_REMOTE_CQ_DATA, found.value_or(Delivery{})));
  if (!found) {
    queue_.back().err = FI_ENOMSG;
    return;
  }
  peeked_.reset();
  if (!claim) return;
  // No earlier message has this source and tag, or the peek would have found that one.
  post_receive({found->source, true, Purpose::kProgram, found->bits}, found->length,
               {.context = context, .awaits_buffers = true});
}

void Transport::receive_claimed(Buffers buffers, void* context) {
  const auto claimed = find(context);
  if (claimed == operations_.end()) return;
  Operation& operation = claimed->second;
  operation.buffers.assign(buffers.begin(), buffers.end());
  operation.awaits_buffers = false;
  if (operation.delivery) complete(claimed, *operation.delivery, operation.bytes);
}

void Transport::complete(Operations::iterator position, const Delivery& delivery, PieceView bytes) {
  Operation& operation = position->second;
  if (operation.awaits_buffers) {
    operation.delivery = delivery;
    operation.bytes.assign(bytes.begin(), bytes.end());
    return;
  }
  fi_cq_err_entry entry = entry_for(operation.context, operation.flags, delivery);
  entry.len = 0;
  for (const iovec& buffer : operation.buffers) {
    const std::size_t count = std::min(buffer.iov_len, bytes.size() - entry.len);
    std::copy_n(bytes.begin() + entry.len, count, static_cast<std::byte*>(buffer.iov_base));
    entry.len += count;
  }
  if (!operation.buffers.empty()) entry.buf = operation.buffers.front().iov_base;
  entry.olen = delivery.length - entry.len;
  if (entry.olen > 0) entry.err = FI_ETRUNC;
  queue_.push_back(entry);
  operations_.erase(position);
}

const fi_cq_err_entry* Transport::front() {
  if (queue_.empty()) idle();
  return front_now();
}

// Returns whether this is the first use of the provider's queue in the MPI call under way.
bool Transport::enter_call() {
  if (std::exchange(call_, rank_.calls) == rank_.calls) return false;
  round_ = empty_reads_ = 0;
  peeked_.reset();
  found_.reset();
  return true;
}

// MPI has found nothing to do. Which call it is in says whether it is waiting.
void Transport::idle() {
  if (!RealRank::thread_is_in_call()) return look({});
  if (enter_call() && (rank_.kind == CallKind::kPoll || ++idle_calls_ > kIdleCallsInPoll)) {
    return look({});
  }
  if (found_ || ++empty_reads_ < kFirstTurns << (2 * round_)) return;
  empty_reads_ = 0;
  const int round = std::exchange(round_, std::min(round_ + 1, kLastRound));
  look({.blocks = true, .round = round});
}

void Transport::look(Look how) {
  const std::optional<Match> peeked = peeked_;
  const bool progressed = rank_.let_other_threads_run(how);
  peeked_ = peeked;  // another thread may have had the turn
  found_.reset();
  if (progressed && !peeked_) return;
  if (progressed) how = {};
  how.peeks = peeked_.has_value();
  how.ends_on_arrival = how.peeks || rank_.has_second_thread;
  how.peeked = peeked_.value_or(Match{});
  Frame results = rank_.ask(rank_.begin(Call::kAdvance).put(how));
  for (auto count = results.take<std::size_t>(); count > 0; --count) {
    const auto delivery = results.take<Delivery>();
    complete(operations_.find(delivery.request), delivery, results.take_bytes());
    note_progress();
  }
  const auto arrivals = results.take<std::uint64_t>();
  if (std::exchange(arrivals_, arrivals) != arrivals && rank_.has_second_thread) note_progress();
  if (results.take<bool>()) found_ = results.take<Delivery>();
}

void Transport::note_progress() {
  round_ = empty_reads_ = idle_calls_ = 0;
  rank_.note_progress();
}

}  // namespace weft::mpi

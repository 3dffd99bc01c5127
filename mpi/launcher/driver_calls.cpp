#include "driver_calls.hpp"

#include <algorithm>

namespace weft::mpi {
namespace {

constexpr std::uint64_t kLongestMessage = 1U << 30U;  // a quarter of the largest memory

Tag tag_of(const Pattern& pattern) {
  const Context context{pattern.context};
  return pattern.tag == kWildcard ? Tag::any(context) : Tag{pattern.tag, context};
}

// Ends the send, and says whether its message was taken back.
bool cancel_send(Pending<void>& send) {
  send.recall();
  try {
    send.wait();
    return false;
  } catch (const TransferError& error) {
    if (error.outcome() != Outcome::kCancelled) throw;
    return true;
  }
}

}  // namespace

Effect DriverCalls::make(Call call, Frame& arguments, Frame& results, Cycles sleep) {
  switch (call) {
    case Call::kSend: {
      const auto transfer = arguments.take<Transfer>();
      start_send(transfer, arguments.take_bytes());
      return Effect::kStarted;
    }
    case Call::kReceive:
      start_receive(arguments.take<Transfer>());
      return Effect::kStarted;
    case Call::kComplete:
      return complete(arguments, results, sleep) ? Effect::kFound : Effect::kPollInVain;
    case Call::kProbe:
      return probe(arguments, results, sleep) ? Effect::kFound : Effect::kPollInVain;
    case Call::kCancel:
      results.put(cancel(arguments.take<int>()));
      return Effect::kStarted;
    case Call::kRelease:
      operations_.erase(arguments.take<int>());
      return Effect::kStarted;
    case Call::kCollective:
      results.put_pieces(run_collective(arguments));
      return Effect::kStarted;
    default:
      throw Garbled{};
  }
}

void DriverCalls::start_send(const Transfer& transfer, ByteView bytes) {
  const auto [peer, tag, context] = transfer.pattern;
  Operation& operation = operations_[transfer.request];
  operation.logged = log_.on_send({rank_, peer, context, tag}, tag, bytes.size());
  operation.send =
      node_.start_send(node_of(transfer.pattern.peer), tag_of(transfer.pattern), bytes,
                       transfer.synchronous ? SendMode::kSynchronous : SendMode::kStandard);
}

void DriverCalls::start_receive(const Transfer& transfer) {
  Operation& operation = operations_[transfer.request];
  const std::size_t capacity = std::min(transfer.capacity, kLongestMessage);
  operation.storage = std::make_unique_for_overwrite<std::byte[]>(capacity);
  operation.logged = log_.on_receive_posted();
  operation.buffer = {operation.storage.get(), capacity};
  operation.receive = node_.start_receive_into(node_of(transfer.pattern.peer),
                                               tag_of(transfer.pattern), operation.buffer);
}

// The requests to complete now: those that are ready, or all of them for a blocking kAll.
std::vector<int> DriverCalls::choose_completed(Quorum quorum, bool block,
                                               const std::vector<int>& requests) {
  const auto ready = [&](int request) { return operations_.at(request).pending().ready(); };
  if (quorum == Quorum::kAll) {
    return block || std::ranges::all_of(requests, ready) ? requests : std::vector<int>{};
  }
  if (block) {
    if (requests.size() == 1) return requests;
    std::vector<Waitable*> all;
    all.reserve(requests.size());
    for (const int request : requests) all.push_back(&operations_.at(request).pending());
    const int first = requests[node_.wait_any(all)];
    if (quorum == Quorum::kOne) return {first};
  }
  std::vector<int> ended;
  for (const int request : requests) {
    if (ready(request)) ended.push_back(request);
    if (quorum == Quorum::kOne && !ended.empty()) break;
  }
  return ended;
}

// Until one more of the requests is ready.
void DriverCalls::sleep_on(const std::vector<int>& requests, Cycles sleep) {
  std::vector<Waitable*> unready;
  for (const int request : requests) {
    Waitable& pending = operations_.at(request).pending();
    if (!pending.ready()) unready.push_back(&pending);
  }
  try {
    if (!unready.empty()) node_.wait_any(unready, sleep);
  } catch (const TimeoutError&) {
    // The poll was in vain.
  }
}

bool DriverCalls::complete(Frame& arguments, Frame& results, Cycles sleep) {
  const auto quorum = arguments.take<Quorum>();
  const auto block = arguments.take<bool>();
  const std::vector<int> requests = arguments.take_numbers();
  std::vector<int> ended = choose_completed(quorum, block, requests);
  if (ended.empty() && sleep > Cycles{0}) {
    sleep_on(requests, sleep);
    ended = choose_completed(quorum, block, requests);
  }
  results.put(ended.size());
  for (const int request : ended) {
    Operation& operation = operations_.at(request);
    if (operation.send.active()) {
      operation.send.wait();
      results.put(Completion{request}).put_bytes({});
    } else {
      const Envelope envelope = operation.receive.wait();
      log_.on_received(operation.logged, {job_.rank_on(envelope.source), rank_,
                                          envelope.tag.context.value, envelope.tag.value});
      results.put(completion_of(request, envelope));
      results.put_bytes(operation.buffer.first(std::min(envelope.length, operation.buffer.size())));
    }
    operations_.erase(request);
  }
  return !ended.empty();
}

std::optional<Envelope> DriverCalls::poll_for(const Pattern& pattern, Cycles sleep) {
  if (sleep == Cycles{0}) return node_.try_probe(node_of(pattern.peer), tag_of(pattern));
  try {
    return node_.probe(node_of(pattern.peer), tag_of(pattern), sleep);
  } catch (const TimeoutError&) {
    return std::nullopt;
  }
}

bool DriverCalls::probe(Frame& arguments, Frame& results, Cycles sleep) {
  const auto pattern = arguments.take<Pattern>();
  const std::optional<Envelope> found = arguments.take<bool>()
                                            ? node_.probe(node_of(pattern.peer), tag_of(pattern))
                                            : poll_for(pattern, sleep);
  results.put(found.has_value());
  if (found) results.put(completion_of(0, *found));
  return found.has_value();
}

bool DriverCalls::cancel(int request) {
  Operation& operation = operations_.at(request);
  const bool is_send = operation.send.active();
  const bool cancelled = is_send ? cancel_send(operation.send) : operation.receive.try_cancel();
  if (is_send && cancelled) log_.on_send_cancelled(operation.logged);
  if (is_send || cancelled) operations_.erase(request);
  return cancelled;
}

std::vector<Bytes> DriverCalls::run_collective(Frame& arguments) {
  const auto [exchange, context, root] = arguments.take<Collective>();
  std::vector<NodeId> members;
  for (const int rank : arguments.take_numbers()) members.push_back(node_of(rank));
  Group group{node_, std::move(members), Context{context}};
  const std::vector<ByteView> pieces = arguments.take_pieces();
  const auto reduction = [&] {
    const std::size_t element_bytes = pieces.size() > 1 ? value_of<std::size_t>(pieces[1]) : 0;
    return element_bytes > 0 ? splittable(element_bytes, reduction_) : reduction_;
  };
  switch (exchange) {
    case Exchange::kBarrier:
      group.barrier();
      return {};
    case Exchange::kBroadcast:
      return {group.broadcast(root, pieces.at(0))};
    case Exchange::kReduce:
      return {group.reduce(root, pieces.at(0), reduction())};
    case Exchange::kAllReduce:
      return {group.all_reduce(pieces.at(0), reduction())};
    case Exchange::kReduceScatter:
      return {
          group.reduce_scatter(pieces.at(0), values_of<std::size_t>(pieces.at(2)), reduction())};
    case Exchange::kScan:
      return {group.scan(pieces.at(0), reduction())};
    case Exchange::kExclusiveScan:
      return {group.exclusive_scan(pieces.at(0), reduction())};
    case Exchange::kGather:
      return group.gather(root, pieces.at(0));
    case Exchange::kAllGather:
      return group.all_gather(pieces.at(0));
    case Exchange::kScatter:
      return {group.scatter(root, pieces)};
    case Exchange::kAllToAll:
      return group.all_to_all(pieces);
  }
  throw Garbled{};
}

Completion DriverCalls::completion_of(int request, const Envelope& envelope) const {
  return {request, job_.rank_on(envelope.source), envelope.tag.value, envelope.length};
}

}  // namespace weft::mpi

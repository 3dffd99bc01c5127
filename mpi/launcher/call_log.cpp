#include "call_log.hpp"

#include <algorithm>

#include "job.hpp"

namespace weft::mpi {
namespace {

constexpr std::array kActivities{&Profile::Times::computing, &Profile::Times::sending,
                                 &Profile::Times::receiving, &Profile::Times::waiting};

void add_to(CallRecord::Total& sum, const CallRecord::Total& more) {
  sum.calls += more.calls;
  for (const auto part : kActivities) sum.times.*part = sum.times.*part + more.times.*part;
}

}  // namespace

Cycles sum_of(const Profile::Times& times) {
  return times.computing + times.sending + times.receiving + times.waiting;
}

CallLog::CallLog(Machine& machine, const Job& job)
    : machine_{machine}, job_{job}, start_{machine.now()}, open_(job.nodes.size()) {
  for (int rank = 0; rank < std::ssize(open_); ++rank) open_[rank].span = {rank, ""};
}

bool CallLog::keeps_events() {
  if (!job_.timeline || record_.cut_at) return false;
  if (std::max(record_.spans.size(), stream_of_send_.size()) < CallRecord::kMostEvents) return true;
  record_.cut_at = elapsed();
  return false;
}

void CallLog::enter(int rank, const std::string& function, bool is_new_call) {
  if (!job_.profile) return;
  Open& open = open_[rank];
  open.span.in_vain &= is_new_call;
  if (!is_new_call && function == open.span.function) return;
  close(open);
  open.span = {rank, function, elapsed(), {.calls = is_new_call ? 1 : 0}};
}

void CallLog::on_poll_in_vain(int rank) { open_[rank].span.in_vain = true; }

void CallLog::close(Open& open) {
  CallRecord::Span& span = open.span;
  const Profile::Times now = machine_.times(job_.nodes[span.rank]);
  for (const auto part : kActivities) span.total.times.*part = now.*part - open.before.*part;
  open.before = now;
  if (span.function.empty()) return;  // the rank had not begun
  if (span.total.calls == 0 && sum_of(span.total.times) == Cycles{0}) return;
  add_to(record_.totals[span.function], span.total);
  if (!keeps_events()) return;
  if (span.in_vain && open.last_kept) {
    CallRecord::Span& last = record_.spans[*open.last_kept];
    if (last.in_vain && last.function == span.function) return add_to(last.total, span.total);
  }
  open.last_kept = record_.spans.size();
  record_.spans.push_back(span);
}

std::int64_t CallLog::on_send(const Stream& stream, std::optional<int> tag, std::size_t bytes) {
  ++posted_;
  if (!keeps_events()) return posted_;
  stream_of_send_[posted_] = stream;
  sends_[stream][posted_] = {std::get<0>(stream), std::get<1>(stream), tag, bytes, elapsed()};
  return posted_;
}

void CallLog::on_send_cancelled(std::int64_t send) {
  if (const auto stream = stream_of_send_.extract(send)) sends_[stream.mapped()].erase(send);
}

void CallLog::on_received(std::int64_t receive, const Stream& stream) {
  if (keeps_events()) receives_[stream][receive] = elapsed();
}

CallRecord CallLog::finish() {
  if (!job_.profile) return {};
  for (Open& open : open_) close(open);
  for (auto& [stream, messages] : sends_) {
    const auto& times = receives_[stream];
    auto time = times.begin();
    for (auto& [send, message] : messages) {
      if (time != times.end()) message.received = (time++)->second;
      record_.messages.push_back(message);
    }
  }
  return std::move(record_);
}

}  // namespace weft::mpi

#include "ledger.hpp"

#include <algorithm>

#include "weft/tb/random.hpp"

namespace weft::faults {

void Ledger::plan(LedgerEntry entry) {
  std::deque<LedgerEntry>& pair = pairs_[{entry.source, entry.destination}];
  entry.number = static_cast<int>(pair.size());
  entries_.push_back(&pair.emplace_back(entry));
  waiting_[entry.source.value].push_back(entries_.back());
}

std::optional<Cycles> Ledger::next_due(NodeId source) const {
  const auto& waiting = waiting_[source.value];
  return waiting.empty() ? std::nullopt : std::optional{waiting.front()->due};
}

LedgerEntry& Ledger::start_next(NodeId source, Cycles now) {
  LedgerEntry& entry = *waiting_[source.value].front();
  waiting_[source.value].pop_front();
  entry.started = now;
  return entry;
}

Bytes Ledger::contents(const LedgerEntry& entry) const {
  const std::uint64_t pair = entry.source.value * kMaxNodes + entry.destination.value;
  Random random{seed_, pair << 32U | entry.number};
  Bytes bytes(entry.bytes);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.next());
  return bytes;
}

void Ledger::receive(NodeId destination, const Message& message, Cycles now) {
  const auto pair = pairs_.find({message.source, destination});
  if (pair == pairs_.end() || message.tag.value < 0 ||
      message.tag.value >= std::ssize(pair->second)) {
    ++damage_.corrupted;
    return;
  }
  const auto entry = pair->second.begin() + message.tag.value;
  const auto has_arrived = [](const LedgerEntry& other) { return other.arrived.has_value(); };
  damage_.duplicated += has_arrived(*entry);
  damage_.reordered += !has_arrived(*entry) && std::any_of(entry, pair->second.end(), has_arrived);
  damage_.corrupted += message.bytes != contents(*entry);
  if (!entry->arrived) entry->arrived = now;
}

void Ledger::forget(NodeId source) {
  waiting_[source.value].clear();
  for (LedgerEntry* entry : entries_) entry->send_ended |= entry->source == source;
}

bool Ledger::settled() const {
  return std::ranges::all_of(entries_, [](const LedgerEntry* entry) {
    if (entry->counts) return entry->failed || (entry->send_ended && entry->arrived);
    // A long message may wait for ever for a dead node to fetch it, since no heartbeat runs.
    return entry->send_ended ||
           (entry->cut_off && std::cmp_greater(entry->bytes, kMaxDatagramBytes));
  });
}

MessageCounts Ledger::counts() const {
  MessageCounts counts = damage_;
  for (const LedgerEntry* entry : entries_) {
    counts.messages += entry->counts;
    counts.lost += entry->counts && (!entry->arrived || entry->failed);
  }
  return counts;
}

}  // namespace weft::faults

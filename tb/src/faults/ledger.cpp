#include "ledger.hpp"

#include <algorithm>

#include "weft/tb/random.hpp"

namespace weft::faults {

void Ledger::plan(Letter letter) {
  std::deque<Letter>& pair = pairs_[{letter.source, letter.destination}];
  letter.number = static_cast<int>(pair.size());
  letters_.push_back(&pair.emplace_back(letter));
  waiting_[letter.source.value].push_back(letters_.back());
}

std::optional<Cycles> Ledger::next_due(NodeId source) const {
  const auto& waiting = waiting_[source.value];
  return waiting.empty() ? std::nullopt : std::optional{waiting.front()->due};
}

Letter& Ledger::start_next(NodeId source, Cycles now) {
  Letter& letter = *waiting_[source.value].front();
  waiting_[source.value].pop_front();
  letter.started = now;
  return letter;
}

Bytes Ledger::contents(const Letter& letter) const {
  const std::uint64_t pair = letter.source.value * kMaxNodes + letter.destination.value;
  Random random{seed_, pair << 32U | letter.number};
  Bytes bytes(letter.bytes);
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
  const auto letter = pair->second.begin() + message.tag.value;
  const auto has_arrived = [](const Letter& other) { return other.arrived.has_value(); };
  damage_.duplicated += has_arrived(*letter);
  damage_.reordered +=
      !has_arrived(*letter) && std::any_of(letter, pair->second.end(), has_arrived);
  damage_.corrupted += message.bytes != contents(*letter);
  if (!letter->arrived) letter->arrived = now;
}

void Ledger::forget(NodeId source) {
  waiting_[source.value].clear();
  for (Letter* letter : letters_) letter->send_ended |= letter->source == source;
}

bool Ledger::settled() const {
  return std::ranges::all_of(letters_, [](const Letter* letter) {
    if (letter->counts) return letter->failed || (letter->send_ended && letter->arrived);
    // A long one may be waiting for a dead node to fetch it, which only membership can give up on.
    return letter->send_ended ||
           (letter->cut_off && std::cmp_greater(letter->bytes, kMaxDatagramBytes));
  });
}

MessageCounts Ledger::counts() const {
  MessageCounts counts = damage_;
  for (const Letter* letter : letters_) {
    counts.messages += letter->counts;
    counts.lost += letter->counts && (!letter->arrived || letter->failed);
  }
  return counts;
}

}  // namespace weft::faults

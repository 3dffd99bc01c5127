#include "provider_calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace weft::mpi {
namespace {

constexpr std::size_t kMostDescribed = 4;

Context context_of(const Match& match) { return Context{match.tagged ? 0 : 1}; }

// Both Open MPI and MPICH put the program's tag in the lowest bits.
int program_tag(const Match& match) {
  return static_cast<int>(match.bits & std::numeric_limits<int>::max());
}

}  // namespace

Effect ProviderCalls::make(Call call, Frame& arguments, Frame& results, Cycles sleep) {
  switch (call) {
    case Call::kPostSend:
      send(arguments);
      return Effect::kStarted;
    case Call::kPostReceive:
      receive(arguments);
      return Effect::kStarted;
    case Call::kWithdraw: {
      const int request = arguments.take<int>();
      const bool cancelled = endpoint_.cancel(request);
      if (cancelled) posted_.erase(request);
      results.put(cancelled);
      return Effect::kStarted;
    }
    case Call::kAdvance:
      return advance(arguments.take<Look>(), results, sleep);
    default:
      throw Garbled{};
  }
}

void ProviderCalls::send(Frame& arguments) {
  const int request = arguments.take<int>();
  const auto match = arguments.take<Match>();
  const driver::WideTag tag{match.bits, arguments.take<std::uint32_t>()};
  const ByteView bytes = arguments.take_bytes();
  const Context context = context_of(match);
  log_.on_send(
      {rank_, match.peer, context.value, match.bits},
      match.purpose == Purpose::kInternal ? std::nullopt : std::optional{program_tag(match)},
      bytes.size());
  if (request != kSilent) posted_[request] = {match, true, calls_};
  endpoint_.send(request == kSilent ? std::nullopt : std::optional{request},
                 job_.node_of(match.peer), context, tag, bytes);
}

void ProviderCalls::receive(Frame& arguments) {
  const int request = arguments.take<int>();
  const auto match = arguments.take<Match>();
  posted_[request] = {match, false, calls_, log_.on_receive_posted()};
  endpoint_.receive(request, pattern_of(match), arguments.take<std::uint64_t>());
}

Effect ProviderCalls::advance(const Look& look, Frame& results, Cycles sleep) {
  peeked_ = look.peeks ? std::optional{Posted{look.peeked, false, calls_}} : std::nullopt;
  const auto peek = [&] {
    return look.peeks ? endpoint_.peek(pattern_of(look.peeked)) : std::nullopt;
  };
  std::vector<driver::TaggedEndpoint::Completion> ended;
  if (!peek()) {
    ended = endpoint_.advance(look.blocks ? Polling::sleep_in_wait(look.round) : sleep,
                              look.ends_on_arrival);
  }
  results.put(ended.size());
  for (const auto& [request, message, bytes] : ended) {
    const Posted posted = posted_.extract(request).mapped();
    const Delivery delivery = posted.is_send ? Delivery{request} : delivery_of(request, message);
    results.put(delivery).put_bytes(bytes);
    if (posted.is_send) continue;
    log_.on_received(posted.logged,
                     {delivery.source, rank_, context_of(posted.match).value, delivery.bits});
  }
  const auto found = peek();
  results.put(endpoint_.arrivals()).put(found.has_value());
  if (found) results.put(delivery_of(kSilent, *found));
  if (found || !ended.empty()) return Effect::kFound;
  return look.blocks ? Effect::kWaitInVain : Effect::kPollInVain;
}

driver::TaggedEndpoint::Pattern ProviderCalls::pattern_of(const Match& match) const {
  return {job_.node_of(match.peer), context_of(match), {match.bits, match.ignore}};
}

Delivery ProviderCalls::delivery_of(int request,
                                    const driver::TaggedEndpoint::Found& message) const {
  return {request, message.tag.data, message.tag.bits, message.length,
          job_.rank_on(message.source)};
}

std::string ProviderCalls::describe(const Posted& posted) const {
  const Match& match = posted.match;
  const std::string peer = match.peer == kWildcard ? "any rank" : job_.name_of(match.peer);
  const std::string tag = match.purpose == Purpose::kInternal ? ""
                          : (match.ignore & 1U) != 0
                              ? " with any tag"
                              : fmt::format(" with tag {}", program_tag(match));
  if (posted.is_send || match.purpose == Purpose::kSynchronous) {
    return fmt::format("a receive to take its message to {}{}", peer, tag);
  }
  return fmt::format("a message from {}{}", peer, tag);
}

// A call that has posted nothing, such as MPI_Wait, needs something that an earlier one posted.
// MPI's own standing receives, which take any rank's message, are only a last resort.
std::string ProviderCalls::awaited() const {
  if (peeked_ && peeked_->call == calls_) return describe(*peeked_);
  const auto remoteness = [&](const Posted& posted) {
    const bool standing = posted.match.purpose == Purpose::kInternal && posted.match.peer < 0;
    return standing ? 2 : posted.call == calls_ ? 0 : 1;
  };
  std::map<int, std::vector<std::string>> texts;
  for (const auto& [request, posted] : posted_) {
    std::vector<std::string>& alike = texts[remoteness(posted)];
    if (alike.empty() || alike.back() != describe(posted)) alike.push_back(describe(posted));
  }
  if (texts.empty()) return "nothing that it has posted";
  const std::vector<std::string>& nearest = texts.begin()->second;
  std::string text = (nearest.size() > 1 ? "some of these: " : "") + nearest.front();
  for (std::size_t i = 1; i < std::min(nearest.size(), kMostDescribed); ++i) {
    text += "; " + nearest[i];
  }
  if (nearest.size() > kMostDescribed) {
    text += fmt::format("; and {} more", nearest.size() - kMostDescribed);
  }
  return text;
}

}  // namespace weft::mpi

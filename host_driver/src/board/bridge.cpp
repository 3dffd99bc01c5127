#include "weft/host_driver/bridge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "frames.hpp"

namespace weft {

using serial::Clock;
using serial::Reply;
using serial::Request;

// Go-back-N. The board carries out only the next request in sequence, and answers every valid frame
// with its latest reply. So a reply is a cumulative acknowledgment, and resending is safe.
class Bridge::State {
 public:
  State(const std::string& path, std::chrono::milliseconds patience)
      : port_{path}, timeout_{patience} {
    // The reply to any request tells us the board's sequence number.
    const Request harmless{};
    exchange_window({&harmless, 1}, true);
  }

  // Sends the posted writes and then `more`. Only the last request is sure to have its reply.
  std::vector<std::optional<Reply>> exchange(const std::vector<Request>& more) {
    std::vector<Request> requests = std::exchange(posted, {});
    requests.insert(requests.end(), more.begin(), more.end());
    std::vector<std::optional<Reply>> replies;
    for (std::span rest{requests}; !rest.empty();) {
      const std::size_t count = std::min<std::size_t>(rest.size(), serial::kNumbers - 1);
      const auto some = exchange_window(rest.first(count), false);
      replies.insert(replies.end(), some.begin(), some.end());
      rest = rest.subspan(count);
    }
    return {replies.end() - std::ssize(more), replies.end()};
  }

  std::vector<Request> posted;
  std::int64_t resends = 0;

 private:
  static constexpr std::chrono::milliseconds kShortestResend{40};

  std::vector<std::optional<Reply>> exchange_window(std::span<const Request> requests,
                                                    bool any_number) {
    std::vector<std::optional<Reply>> replies(requests.size());
    const unsigned first = last_number_ + 1;
    const Clock::time_point start = Clock::now();
    Clock::time_point progress = start;
    std::size_t done = 0;
    std::size_t heard = 0;  // bytes since the last progress
    for (bool again = false;; again = true) {
      serial::Octets frames;
      for (std::size_t i = done; i < requests.size(); ++i)
        append_frame(frames, requests[i], first + i);
      port_.send(frames);
      if (again) resends += std::ssize(requests.subspan(done));

      for (serial::Octets bytes; !(bytes = port_.receive(Clock::now() + resend_after_)).empty();) {
        heard += bytes.size();
        for (const std::uint8_t byte : bytes) {
          const std::optional<Reply> reply = take(byte);
          if (!reply) continue;
          const std::size_t index = any_number ? 0 : (reply->number - first) % serial::kNumbers;
          if (index < done || index >= requests.size()) continue;
          // Karn's rule: after a resend, a reply's delay does not measure the round trip.
          if (done == 0 && !again) resend_after_ = clamp_delay(4 * (Clock::now() - start));
          replies[index] = reply;
          last_number_ = reply->number;
          done = index + 1;
          progress = Clock::now();
          heard = 0;
        }
        if (done == requests.size()) return replies;
        check_timeout(progress, heard);
      }
      check_timeout(progress, heard);
      resend_after_ = clamp_delay(2 * resend_after_);
    }
  }

  std::optional<Reply> take(std::uint8_t byte) {
    const std::optional<Reply> reply = decoder_.take(byte);
    if (!reply || reply->version == serial::kVersion) return reply;
    return std::nullopt;  // a valid frame of another kind, such as an echo by chance
  }

  Clock::duration clamp_delay(Clock::duration delay) const {
    return std::min<Clock::duration>(std::max<Clock::duration>(delay, kShortestResend),
                                     timeout_ / 8);
  }

  void check_timeout(Clock::time_point progress, std::size_t heard) const {
    if (Clock::now() - progress < timeout_) return;
    const double seconds = std::chrono::duration<double>{timeout_}.count();
    if (heard == 0) {
      throw BoardError{fmt::format(
          "{} was silent for {} s: is it the board's port, with a Weft bitstream flashed?",
          port_.path(), seconds)};
    }
    throw BoardError{
        fmt::format("{} sent {} bytes in {} s, but no sound answer: the line is noisy, or the "
                    "bitstream is not one of this version of Weft",
                    port_.path(), heard, seconds)};
  }

  serial::Port port_;
  serial::ReplyDecoder decoder_;
  Clock::duration timeout_;
  Clock::duration resend_after_ = clamp_delay(kShortestResend);  // the retransmission time-out
  unsigned last_number_ = 0;
};

namespace {

Request checked(Request request) {
  constexpr std::uint32_t kAddresses = 1U << 19U;
  if (request.address % 4 == 0 && request.address < kAddresses) return request;
  throw BusError{fmt::format("a board has no word at {:#x}", request.address)};
}

std::uint32_t data_of(const Reply& reply, std::uint32_t address) {
  if (reply.refused) throw BusError{fmt::format("the board refused an access to {:#x}", address)};
  return reply.data;
}

}  // namespace

Bridge::Bridge(const std::string& port, std::chrono::milliseconds patience)
    : state_{std::make_unique<State>(port, patience)} {}

Bridge::~Bridge() = default;

std::uint32_t Bridge::read(std::uint32_t address) { return read_block(address, 1).front(); }

void Bridge::write(std::uint32_t address, std::uint32_t value) {
  data_of(*state_->exchange({checked({address, value})}).back(), address);
}

void Bridge::post(std::uint32_t address, std::uint32_t value) {
  state_->posted.push_back(checked({address, value}));
}

std::vector<std::uint32_t> Bridge::read_block(std::uint32_t address, std::size_t words) {
  std::vector<Request> wanted;
  for (std::uint32_t i = 0; i < words; ++i) wanted.push_back(checked({address + 4 * i}));
  std::vector<std::uint32_t> values(words);
  while (!wanted.empty()) {
    const auto replies = state_->exchange(wanted);
    std::vector<Request> lost;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const std::uint32_t at = wanted[i].address;
      if (replies[i]) {
        values[(at - address) / 4] = data_of(*replies[i], at);
      } else {
        lost.push_back(wanted[i]);
      }
    }
    wanted = std::move(lost);
  }
  return values;
}

std::int64_t Bridge::resends() const { return state_->resends; }

}  // namespace weft

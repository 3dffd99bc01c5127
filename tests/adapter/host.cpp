#include "host.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>

namespace weft::adapter {

void PrintTo(Outcome outcome, std::ostream* out) {
  *out << "outcome " << static_cast<int>(outcome);
}

}  // namespace weft::adapter

namespace weft::adapter_test {
namespace {

using Own = reg::Channel;

constexpr std::uint32_t kMailboxEntryBytes = 32;
constexpr std::uint32_t kEntryHeadBytes = 16;

struct AnInterrupt final : WaitReason {
  std::string describe() const override { return "an interrupt"; }
};

}  // namespace

Host::Host(Cluster& cluster, NodeId node, int channel, const bool& running)
    : cluster_{cluster}, node_{node}, channel_(channel), running_{running} {}

void Host::call(const std::function<void(Device&)>& function) {
  if (running_) return function(cluster_.device(node_));
  cluster_.run({{node_, function}});
}

std::uint32_t Host::read(std::uint32_t offset) {
  std::uint32_t value = 0;
  call([&](Device& device) { value = device.read_register(offset, Privilege::kSystem); });
  return value;
}

void Host::write(std::uint32_t offset, std::uint32_t value) {
  call([&](Device& device) { device.write_register(offset, value, Privilege::kSystem); });
}

std::uint32_t Host::read_own(std::uint32_t offset) {
  std::uint32_t value = 0;
  call([&](Device& cpu) { value = cpu.read_register(Own::at(channel_) + offset, privilege()); });
  return value;
}

void Host::write_own(std::uint32_t offset, std::uint32_t value) {
  call([&](Device& cpu) { cpu.write_register(Own::at(channel_) + offset, value, privilege()); });
}

// Both rings are aligned no better than they must be, and cross 4 KB boundaries.
Address Host::mailbox_entry(std::uint32_t count) const {
  return 0x1fe0 + channel_ * 0x2000 + count % (1U << sizes_.mailbox) * kMailboxEntryBytes;
}

Address Host::queue() const { return 0x1'0ef0 + channel_ * 0x3'0000; }

void Host::open(RingSizes sizes) {
  sizes_ = sizes;
  posted_ = fetched_ = tail_ = 0;
  write_own(Own::Mailbox::kOffset, mailbox_entry(0) | Own::Mailbox::kSize.put(sizes.mailbox));
  write_own(Own::Queue::kOffset, queue() | Own::Queue::kSize.put(sizes.queue));
  enable(true);
}

void Host::enable(bool enabled) {
  write_own(Own::Control::kOffset, Own::Control::kEnable.put(enabled));
}

std::uint32_t Host::open_region(const Region& region) {
  using Key = Own::Region::Key;
  const std::uint32_t at = Own::Region::at(region.number);
  write_own(at + Own::Region::Base::kOffset, region.base);
  write_own(at + Own::Region::Limit::kOffset, region.limit);
  write_own(at + Key::kOffset, Key::kSecret.put(region.secret) | Key::kRead.put(region.read) |
                                   Key::kWrite.put(region.write));
  return Key::kSecret.put(region.secret) | region.number;
}

void Host::close_region(std::uint32_t number) {
  write_own(Own::Region::at(number) + Own::Region::Key::kOffset, 0);
  const Cycles deadline = cluster_.now() + kPatience;
  while (reg::Status::kWriting.get(read(reg::Status::kOffset)) != 0) {
    if (cluster_.now() > deadline) throw std::runtime_error{"the adapter never stops writing"};
  }
}

std::uint32_t Host::post(const Request& request) {
  using adapter::request::Command;
  const Cycles deadline = cluster_.now() + kPatience;
  while (Own::Fetched::kCount.get(posted_ - fetched_) == 1U << sizes_.mailbox) {
    if (cluster_.now() > deadline) throw std::runtime_error{"the mailbox stays full"};
    ring();
    fetched_ = read_own(Own::Fetched::kOffset);
  }
  const std::uint32_t id = Command::kId.get(next_id_++);
  std::array<std::uint32_t, kMailboxEntryBytes / 4> words{};
  words.fill(~0U);
  words[Command::kOffset / 4] = Command::kId.put(id) | Command::kPeer.put(request.peer) |
                                Command::kMore.put(request.more) |
                                Command::kOperation.put(static_cast<int>(request.operation));
  words[adapter::request::Length::kOffset / 4] = request.length;
  words[adapter::request::Local::kOffset / 4] = request.local;
  words[adapter::request::Remote::kOffset / 4] = request.remote;
  words[adapter::request::Key::kOffset / 4] = request.key;
  cluster_.memory(node_).write(mailbox_entry(posted_++), std::as_bytes(std::span{words}));
  return id;
}

void Host::ring() { write_own(Own::Doorbell::kOffset, Own::Doorbell::kCount.put(posted_)); }

std::uint32_t Host::submit(const Request& request) {
  const std::uint32_t id = post(request);
  ring();
  return id;
}

std::optional<Completion> Host::reap() {
  const std::uint32_t word = read_own(Own::Completion::kOffset);
  if (Own::Completion::kValid.get(word) == 0) return {};
  return Completion{Own::Completion::kId.get(word),
                    static_cast<Outcome>(Own::Completion::kOutcome.get(word))};
}

Completion Host::completion() {
  if (const auto done = reap()) return *done;
  expect(Own::Interrupts::kCompletion.mask(), "completion");
  return reap().value();
}

Outcome Host::perform(const Request& request) { return perform(std::vector{request}); }

Outcome Host::perform(std::vector<Request> chain) {
  std::uint32_t id = 0;
  for (Request& request : chain) {
    request.more = &request != &chain.back();
    id = post(request);
  }
  ring();
  const Completion done = completion();
  EXPECT_EQ(done.id, id);
  return done.outcome;
}

std::optional<Entry> Host::take() {
  using adapter::entry::Head;
  if (read_own(Own::QueueHead::kOffset) == tail_) return {};
  const NodeMemory& memory = cluster_.memory(node_);
  const Address at = queue() + tail_ % (1024U << sizes_.queue);
  std::array<std::uint32_t, kEntryHeadBytes / 4> words{};
  memory.read(at, std::as_writable_bytes(std::span{words}));
  const std::uint32_t head = words[Head::kOffset / 4];
  const std::uint32_t bytes = Head::kBytes.get(head);
  Entry entry{static_cast<int>(Head::kSource.get(head)),
              static_cast<Operation>(Head::kOperation.get(head)),
              Head::kMore.get(head) != 0,
              Head::kBroadcast.get(head),
              words[adapter::entry::Remaining::kOffset / 4],
              words[adapter::entry::Parameter::kOffset / 4],
              words[adapter::entry::Tag::kOffset / 4],
              memory.read({at + kEntryHeadBytes, bytes})};
  tail_ = Own::QueueTail::kBytes.get(tail_ + kEntryHeadBytes + (bytes + 15) / 16 * 16);
  write_own(Own::QueueTail::kOffset, tail_);
  return entry;
}

Entry Host::entry() {
  if (auto entry = take()) return *entry;
  expect(Own::Interrupts::kInbound.mask(), "inbound entry");
  return take().value();
}

Entry Host::message() {
  Entry whole = entry();
  while (whole.more) {
    const Entry next = entry();
    EXPECT_EQ(next.source, whole.source);
    whole.payload.insert(whole.payload.end(), next.payload.begin(), next.payload.end());
    whole.more = next.more;
  }
  return whole;
}

void Host::sleep(Cycles duration) {
  call([&](Device& cpu) { cpu.wait_for_interrupt(cpu.now() + duration, AnInterrupt{}); });
}

bool Host::await(std::uint32_t interrupts, Cycles patience) {
  bool raised = false;
  write_own(Own::Interrupts::kOffset, interrupts);
  call([&](Device& cpu) { raised = cpu.wait_for_interrupt(cpu.now() + patience, AnInterrupt{}); });
  write_own(Own::Interrupts::kOffset, 0);
  return raised;
}

void Host::expect(std::uint32_t interrupts, const char* what) {
  if (await(interrupts, kPatience)) return;
  throw std::runtime_error{fmt::format("channel {} of node {} had no {} by cycle {}", channel_,
                                       node_.value, what, cluster_.now().value)};
}

}  // namespace weft::adapter_test

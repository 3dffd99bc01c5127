#include "weft/host_driver/board_device.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

namespace cluster = board::cluster;

std::uint32_t register_address(std::uint32_t offset, Privilege privilege) {
  if (offset / 4 >= cluster::User::kEntries) {
    throw BusError{fmt::format("the adapter has no register at {:#x}", offset)};
  }
  return (privilege == Privilege::kUser ? cluster::User::kOffset : cluster::System::kOffset) +
         offset;
}

}  // namespace

BoardDevice::BoardDevice(Board& board, Cycles watchdog) : board_{board}, watchdog_{watchdog} {
  if (board.identity().design != board::Design::kCluster) {
    throw InputError{fmt::format("the {} design runs no programs: flash a cluster",
                                 board.identity().design_name())};
  }
  board.restart();
  memory_bytes_ = board.bridge().read(cluster::MemoryBytes::kOffset);

  constexpr Cycles kLongestStart{1'000'000};
  const Cycles deadline = now() + kLongestStart;
  for (NodeId node; node < id();) {
    const bool late = now() > deadline;
    const NodeReport report = reports().nodes[node.value];
    if (report.event == board::Event::kReady && report.value == 0) {
      ++node.value;
    } else if (late) {
      throw BoardError{fmt::format("the firmware of node {} did not start", node.value)};
    }
  }
}

BoardDevice::Reports BoardDevice::reports() {
  using cluster::Node;
  Reports found;
  const auto words = board_.bridge().read_block(Node::kOffset, 2 * std::size_t{Node::kEntries});
  for (std::size_t n = 0; n < Node::kEntries; ++n) {
    found.nodes.push_back({.event = board::Event(Node::State::kEvent.get(words[2 * n])),
                           .value = words[2 * n + 1],
                           .halted = Node::State::kHalted.get(words[2 * n]) != 0,
                           .printed = ""});
  }
  read_console(found);  // read last, so that a program seen to have ended has no output to come
  return found;
}

void BoardDevice::read_console(Reports& reports) {
  using cluster::Console;
  Bridge& bridge = board_.bridge();
  const std::uint32_t end = bridge.read(cluster::Printed::kOffset);
  const std::uint32_t first = end - std::min(end - console_read_, Console::kEntries);
  if (first == end) return;

  const std::uint32_t at = first % Console::kEntries;
  const std::uint32_t before_wrap = std::min(end - first, Console::kEntries - at);
  std::vector<std::uint32_t> words = bridge.read_block(Console::at(at), before_wrap);
  const auto rest = bridge.read_block(Console::at(0), end - first - before_wrap);
  words.insert(words.end(), rest.begin(), rest.end());

  const std::uint32_t since = bridge.read(cluster::Printed::kOffset) - first;
  const std::uint32_t overwritten =
      std::min(since - std::min(since, Console::kEntries), end - first);
  for (const std::uint32_t word : std::span{words}.subspan(overwritten)) {
    reports.nodes[Console::kNode.get(word)].printed += static_cast<char>(Console::kByte.get(word));
  }
  reports.bytes_lost = first - console_read_ + overwritten;
  console_read_ = end;
}

std::uint32_t BoardDevice::read_register(std::uint32_t offset, Privilege privilege) {
  return board_.bridge().read(register_address(offset, privilege));
}

void BoardDevice::write_register(std::uint32_t offset, std::uint32_t value, Privilege privilege) {
  board_.bridge().write(register_address(offset, privilege), value);
}

void BoardDevice::check_range(Address address, std::size_t bytes) const {
  if (address <= memory_bytes_ && bytes <= memory_bytes_ - address) return;
  throw BusError{fmt::format("{} bytes at {:#x} are outside the host node's {} bytes of memory",
                             bytes, address, memory_bytes_)};
}

void BoardDevice::read_memory(Address address, std::span<std::byte> bytes) {
  check_range(address, bytes.size());
  const std::size_t skipped = address % 4;
  const auto words = board_.bridge().read_block(cluster::Memory::at(address / 4),
                                                (skipped + bytes.size() + 3) / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = std::byte(words[(skipped + i) / 4] >> 8 * ((skipped + i) % 4));
  }
}

void BoardDevice::write_memory(Address address, std::span<const std::byte> bytes) {
  check_range(address, bytes.size());
  while (!bytes.empty()) {
    const std::uint32_t at = cluster::Memory::at(address / 4);
    const std::size_t count = std::min<std::size_t>(4 - address % 4, bytes.size());
    std::uint32_t word = count < 4 ? board_.bridge().read(at) : 0;
    for (const std::byte byte : bytes.first(count)) {
      const unsigned shift = 8 * (address++ % 4);
      word = (word & ~(0xffU << shift)) | std::uint32_t(byte) << shift;
    }
    board_.bridge().post(at, word);
    bytes = bytes.subspan(count);
  }
}

void BoardDevice::map_in(Address address, std::span<const std::byte> buffer) {
  write_memory(address, buffer);
}

void BoardDevice::map_out(Address address, std::span<std::byte> buffer) {
  read_memory(address, buffer);
}

Cycles BoardDevice::now() const {
  const std::uint32_t low = board_.bridge().read(cluster::Time::kOffset);
  return now_ = now_ + Cycles{low - static_cast<std::uint32_t>(now_.value)};
}

bool BoardDevice::wait_for_interrupt(std::optional<Cycles> deadline, const WaitReason& reason) {
  std::optional<Cycles> start;
  while (board_.bridge().read(cluster::Interrupt::kOffset) == 0) {
    const Cycles time = now();
    if (!start) start = time;
    if (deadline && time >= *deadline) return false;
    if (!deadline && time - *start > watchdog_) {
      throw BoardError{fmt::format("for {} cycles the host has waited for {}", watchdog_.value,
                                   reason.describe())};
    }
  }
  return true;
}

}  // namespace weft

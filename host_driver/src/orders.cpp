#include "orders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace weft::driver {
namespace {

std::string_view name_of(Signal signal) {
  constexpr std::array kNames = {"a start signal", "a stop signal", "a reset signal",
                                 "a sense signal", "an external call"};
  const auto index = static_cast<std::size_t>(signal);
  if (index >= kNames.size()) throw UsageError{fmt::format("{} is not a Signal", index)};
  return kNames[index];
}

firmware::NodeSet set_of(const std::vector<NodeId>& nodes) {
  firmware::NodeSet set;
  for (const NodeId node : nodes) set.insert(node.value);
  return set;
}

std::string list_of(const std::vector<NodeId>& nodes) {
  constexpr std::size_t kMostNamed = 8;
  std::string list = nodes.size() == 1 ? "node" : "nodes";
  for (std::size_t i = 0; i < std::min(nodes.size(), kMostNamed); ++i) {
    list += fmt::format("{} {}", i == 0 ? "" : ",", nodes[i].value);
  }
  if (nodes.size() > kMostNamed) list += fmt::format(" and {} more", nodes.size() - kMostNamed);
  return list;
}

}  // namespace

Orders::Orders(Engine& engine, Timeout timeout) : engine_{engine}, timeout_{timeout} {
  engine_.check_may_wait();
  if (engine_.control.in_satellite_program()) {
    throw OrderError{"an order", engine_.real_id(), OrderStatus::kDenied};
  }
  if (const auto deadline = engine_.deadline_after(timeout)) deadline_ = deadline->value;
}

Orders::~Orders() {
  engine_.order_buffers.insert(engine_.order_buffers.end(), buffers_.begin(), buffers_.end());
}

Address Orders::buffer(std::size_t bytes) {
  constexpr std::size_t kLongestRequest = (16U << 20U) - 1;  // the adapter's
  if (bytes > kLongestRequest) {
    throw LimitError{
        fmt::format("an image, peek or poke has at most {} bytes, not {}; poke or peek it in parts",
                    kLongestRequest, bytes)};
  }
  if (engine_.system.quiet()) engine_.order_buffers.clear();
  return buffers_.emplace_back(engine_.memory.general.allocate(bytes))->address;
}

Address Orders::buffer(ByteView contents) {
  const Address address = buffer(contents.size());
  engine_.device.map_in(address, contents);
  return address;
}

void Orders::check_exists(NodeId node) const {
  if (node.value >= 0 && node.value < engine_.machine_size()) return;
  throw TransferError{
      fmt::format("an order to node {} of a machine of {}", node.value, engine_.machine_size()),
      node, Outcome::kBadNode};
}

void Orders::begin(std::string_view order, const std::vector<NodeId>& nodes) {
  for (const NodeId node : nodes) check_exists(node);
  order_ = order;
  engine_.order_awaited = fmt::format("the answer to {} from {}", order, list_of(nodes));
}

std::uint32_t Orders::end(NodeId node, firmware::Answer answer) const {
  if (answer.ok()) return answer.value;
  const std::string action = fmt::format("{} to node {}", order_, node.value);
  if (answer.status == OrderStatus::kUndelivered) {
    throw TransferError{action, node, Outcome(answer.value)};
  }
  if (answer.status != OrderStatus::kTimedOut) throw OrderError{action, node, answer.status};
  throw TimeoutError{
      fmt::format("{} had no answer in {} cycles, and may still be carried out; allow longer",
                  action, timeout_.value_or(Cycles{}).value)};
}

void Orders::end(const firmware::Tally& tally) const {
  end(NodeId{static_cast<int>(tally.node)}, tally.answer);
}

std::uint32_t Orders::signal(NodeId node, Signal signal, std::uint32_t parameter) {
  begin(name_of(signal), {node});
  const firmware::Answer answer = engine_.system.signal(node.value, signal, parameter, deadline_);
  if (signal == Signal::kReset) engine_.incarnations.on_reset_order(node, engine_.device.now());
  return end(node, answer);
}

void Orders::signal(const std::vector<NodeId>& nodes, Signal signal, std::uint32_t parameter) {
  begin(name_of(signal), nodes);
  const firmware::Tally tally = engine_.system.signal(set_of(nodes), signal, parameter, deadline_);
  if (signal == Signal::kReset) {
    for (const NodeId node : nodes) engine_.incarnations.on_reset_order(node, engine_.device.now());
  }
  end(tally);
}

std::uint32_t Orders::call(NodeId node, std::uint32_t entry,
                           const std::vector<std::uint32_t>& arguments) {
  if (arguments.size() > firmware::Arguments::kMost) {
    throw UsageError{
        fmt::format("a call takes at most {} arguments, not {}; put the rest in memory",
                    firmware::Arguments::kMost, arguments.size())};
  }
  firmware::Arguments words{static_cast<std::uint32_t>(arguments.size())};
  std::copy(arguments.begin(), arguments.end(), words.words);
  begin("a remote call", {node});
  return end(node, engine_.system.call(node.value, entry, words, deadline_));
}

bool Orders::has_program(NodeId node) {
  const std::uint32_t state = signal(node, Signal::kSense, firmware::kSenseHeldAsRunning);
  return ProgramState(state) == ProgramState::kRunning;
}

void Orders::await_end(NodeId node, const Condition& give_up) {
  constexpr Cycles kPollPeriod{2000};
  begin("a wait for its program's end", {node});
  engine_.order_awaited = fmt::format("the end of node {}'s program", node.value);
  firmware::Pending call;
  engine_.system.begin_call(call, node.value, kAwaitEndEntry, {}, deadline_);
  engine_.system.serve_until([&] { return call.finished() || give_up(); }, deadline_);
  if (give_up()) return;
  const firmware::Answer answer = call.end().answer;
  if (answer.ok() || answer.status == OrderStatus::kTimedOut ||
      answer.status == OrderStatus::kUndelivered) {
    end(node, answer);
    return;
  }
  while (!give_up() && sense(node) == ProgramState::kRunning) {  // it is a RISC-V node
    const firmware::Time next = (engine_.device.now() + kPollPeriod).value;
    engine_.system.serve_until([] { return false; }, std::min(next, deadline_));
  }
}

void Orders::join(const std::vector<NodeId>& nodes, const std::vector<NodeId>& members) {
  begin("a change of partition", nodes);
  std::vector<std::uint16_t> list;
  list.reserve(members.size());
  for (const NodeId member : members) list.push_back(member.value);
  end(engine_.system.join(set_of(nodes), list.data(), list.size(), buffer(2 * list.size() + 2),
                          deadline_));
}

Bytes Orders::peek(NodeId node, Address address, std::size_t bytes) {
  engine_.memory.check_in_program(address, bytes);
  begin("a peek", {node});
  const Address local = buffer(bytes);
  end(node, engine_.system.get(node.value, local, address, bytes, deadline_));
  Bytes contents(bytes);
  engine_.device.map_out(local, contents);
  return contents;
}

void Orders::poke(NodeId node, Address address, ByteView bytes) {
  engine_.memory.check_in_program(address, bytes.size());
  begin("a poke", {node});
  end(node, engine_.system.put(node.value, buffer(bytes), address, bytes.size(), deadline_));
}

void Orders::poke(const std::vector<NodeId>& nodes, Address address, ByteView bytes) {
  engine_.memory.check_in_program(address, bytes.size());
  if (nodes.empty()) return;
  begin("a load", nodes);
  end(engine_.system.load(set_of(nodes), buffer(bytes), address, bytes.size(), deadline_));
}

// The checksum costs no simulated time, since a real one would be computed when the image is built.
void Orders::install(const std::vector<NodeId>& nodes, Address address, ByteView image) {
  firmware::Checksum sum;
  for (std::size_t at = 0; at < image.size(); at += 4) sum.add(decode_word(image.subspan(at)));
  begin("an image", nodes);
  end(engine_.system.install(
      set_of(nodes), {address, static_cast<std::uint32_t>(image.size()), sum.value()}, deadline_));
}

}  // namespace weft::driver

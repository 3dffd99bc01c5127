#include "weft/host_driver/node.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "names.hpp"
#include "operations.hpp"
#include "orders.hpp"

namespace weft {
namespace {

using driver::launch;

void check_pattern(driver::Engine& engine, NodeId source, Tag tag) {
  if (source != kAnyNode) check_peer(engine, source);
  driver::check_tag(tag == Tag::any(tag.context) ? Tag{0, tag.context} : tag);
}

}  // namespace

Node::Node(Device& device, NodeId id, const Topology& topology, const Routes& routes,
           std::uint64_t seed, std::optional<Cycles> reset_at)
    : engine_{std::make_shared<driver::Engine>(device, id, topology, routes, seed, reset_at)} {}

Node::~Node() = default;

driver::Engine& Node::enter() {
  engine_->enter();
  return *engine_;
}

void Node::run(const Program& program) {
  engine_->run([&] { program(*this); }, false);
}

void Node::serve() { engine_->serve(*this); }

NodeId Node::id() const { return engine_->id(); }
int Node::size() const { return engine_->size(); }
NodeId Node::real_id() const { return engine_->real_id(); }
int Node::machine_size() const { return engine_->machine_size(); }
Cycles Node::now() const { return engine_->device.now(); }

void Node::compute(Cycles cycles) {
  if (cycles.value < 0) throw UsageError{fmt::format("cannot compute for {} cycles", cycles.value)};
  enter().compute(cycles);
}

void Node::on_activity(ActivityObserver observer) { engine_->meter.observer = std::move(observer); }

void Node::send(NodeId peer, Tag tag, ByteView bytes, Timeout timeout) {
  engine_->check_may_wait();
  start_send(peer, tag, bytes).wait(timeout);
}

Pending<void> Node::start_send(NodeId peer, Tag tag, ByteView bytes, SendMode mode) {
  const auto role =
      mode == SendMode::kSynchronous ? driver::Role::kSynchronous : driver::Role::kPlain;
  return launch<void>(engine_, begin_send(enter(), {peer, tag, bytes, role}));
}

void Node::send_datagram(NodeId peer, Tag tag, ByteView bytes, Timeout timeout) {
  engine_->check_may_wait();
  if (bytes.size() > kMaxDatagramBytes) {
    throw UsageError{fmt::format("a datagram has at most {} bytes, not {}; use send()",
                                 kMaxDatagramBytes, bytes.size())};
  }
  const driver::Outgoing datagram{.peer = peer, .tag = tag, .bytes = bytes, .datagram = true};
  launch<void>(engine_, begin_send(enter(), datagram)).wait(timeout);
}

Message Node::receive(NodeId source, Tag tag, Timeout timeout) {
  return start_receive(source, tag).wait(timeout);
}

Envelope Node::receive_into(NodeId source, Tag tag, WritableBytes buffer, Timeout timeout) {
  return start_receive_into(source, tag, buffer).wait(timeout);
}

Pending<Message> Node::start_receive(NodeId source, Tag tag) {
  check_pattern(enter(), source, tag);
  return launch<Message>(engine_, engine_->inbox.start(source, tag, std::nullopt));
}

Pending<Envelope> Node::start_receive_into(NodeId source, Tag tag, WritableBytes buffer) {
  check_pattern(enter(), source, tag);
  return launch<Envelope>(engine_, engine_->inbox.start(source, tag, buffer));
}

Envelope Node::probe(NodeId source, Tag tag, Timeout timeout) {
  check_pattern(enter(), source, tag);
  std::optional<Envelope> found;
  const Cycles start = now();
  const auto awaited = [&] { return "a message from " + driver::describe_match(source, tag); };
  engine_->wait(
      [&] {
        found = engine_->inbox.probe(source, tag);
        return found || engine_->membership.lost_since(source, start);
      },
      timeout, awaited);
  if (!found) throw TransferError{"waiting for " + awaited(), source, Outcome::kUnreachable};
  return *found;
}

std::optional<Envelope> Node::try_probe(NodeId source, Tag tag) {
  check_pattern(enter(), source, tag);
  std::optional<Envelope> found;
  engine_->poll([&] { return (found = engine_->inbox.probe(source, tag)).has_value(); });
  return found;
}

Message Node::request(NodeId peer, Tag tag, ByteView bytes, Timeout timeout) {
  engine_->check_may_wait();
  return start_request(peer, tag, bytes).wait(timeout);
}

Pending<Message> Node::start_request(NodeId peer, Tag tag, ByteView bytes) {
  enter();
  return launch_request(engine_, {peer, tag, bytes, driver::Role::kRequest});
}

void Node::reply(const Envelope& request, ByteView bytes, Timeout timeout) {
  engine_->check_may_wait();
  if (!request.wants_reply()) {
    throw UsageError{fmt::format("the message from {} is not a request; answer it with send()",
                                 driver::describe_match(request.source, request.tag))};
  }
  const driver::Outgoing answer{request.source, request.tag, bytes, driver::Role::kReply,
                                request.request};
  launch<void>(engine_, begin_send(enter(), answer)).wait(timeout);
}

std::size_t Node::wait_any(const std::vector<Waitable*>& operations, Timeout timeout) {
  std::vector<std::size_t> active;
  for (std::size_t i = 0; i < operations.size(); ++i) {
    if (operations[i] == nullptr || !operations[i]->active()) continue;
    if (operations[i]->engine_.lock() != engine_) {
      throw UsageError{"wait_any was given another node's operation; wait for it there"};
    }
    active.push_back(i);
  }
  if (active.empty()) throw UsageError{"wait_any needs at least one operation that is active"};

  const auto first_ready = [&] {
    return std::find_if(active.begin(), active.end(),
                        [&](std::size_t i) { return engine_->is_over(*operations[i]->task_); });
  };
  std::vector<std::shared_ptr<const driver::Task>> tasks;
  tasks.reserve(active.size());
  for (const std::size_t i : active) tasks.push_back(operations[i]->task_);
  const driver::ActivityScope doing{enter().meter, engine_->waiting_for(std::move(tasks))};
  const auto one_is_ready = [&] { return first_ready() != active.end(); };
  engine_->wait(one_is_ready, timeout, [&] {
    std::string text;
    for (const std::size_t i : active) {
      text += (text.empty() ? "" : ", or ") + operations[i]->task_->awaited();
    }
    return text;
  });
  return *first_ready();
}

Region Node::register_memory(std::size_t bytes, Access access) {
  return {engine_, enter().remote_memory.open(bytes, {}, access)};
}

Region Node::register_memory(ByteView contents, Access access) {
  return {engine_, enter().remote_memory.open(contents.size(), contents, access)};
}

void Node::put(RegionHandle region, std::size_t offset, ByteView bytes, Timeout timeout) {
  put({{region, offset, bytes}}, timeout);
}

void Node::put(const std::vector<PutPiece>& pieces, Timeout timeout) {
  engine_->check_may_wait();
  start_put(pieces).wait(timeout);
}

Pending<void> Node::start_put(RegionHandle region, std::size_t offset, ByteView bytes) {
  return start_put({{region, offset, bytes}});
}

Pending<void> Node::start_put(const std::vector<PutPiece>& pieces) {
  driver::Engine& engine = enter();
  if (!pieces.empty()) check_destination(engine, pieces.front().region.node);
  return launch<void>(engine_, engine.remote_memory.start_put(pieces));
}

Bytes Node::get(RegionHandle region, std::size_t offset, std::size_t bytes, Timeout timeout) {
  if (bytes > engine_->device.memory_bytes()) {
    throw LimitError{fmt::format("a get of {} bytes is larger than a node's memory", bytes)};
  }
  Bytes contents(bytes);
  start_get(region, offset, contents).wait(timeout);
  return contents;
}

void Node::get(const std::vector<GetPiece>& pieces, Timeout timeout) {
  start_get(pieces).wait(timeout);
}

Pending<void> Node::start_get(RegionHandle region, std::size_t offset, WritableBytes buffer) {
  return start_get({{region, offset, buffer}});
}

Pending<void> Node::start_get(const std::vector<GetPiece>& pieces) {
  driver::Engine& engine = enter();
  if (!pieces.empty()) check_destination(engine, pieces.front().region.node);
  return launch<void>(engine_, engine.remote_memory.start_get(pieces));
}

void Node::signal(NodeId node, Signal signal, std::uint32_t parameter, Timeout timeout) {
  driver::Orders{enter(), timeout}.signal(node, signal, parameter);
}

ProgramState Node::sense(NodeId node, Timeout timeout) {
  return driver::Orders{enter(), timeout}.sense(node);
}

std::uint32_t Node::call(NodeId node, std::uint32_t entry,
                         const std::vector<std::uint32_t>& arguments, Timeout timeout) {
  return driver::Orders{enter(), timeout}.call(node, entry, arguments);
}

void Node::on_external_call(ExternalCallHandler handler) {
  engine_->control.external_call_handler = std::move(handler);
}

void Node::on_call(std::uint32_t entry, CallHandler handler) {
  if (entry == driver::kAwaitEndEntry || entry == driver::kHeartbeatEntry) {
    throw UsageError{fmt::format("entry {:#x} is the driver's own; choose a lower one", entry)};
  }
  engine_->control.call_handlers.erase(entry);
  if (handler) engine_->control.call_handlers.emplace(entry, std::move(handler));
}

void Node::wait_until(const std::function<bool()>& handlers_are_done, Timeout timeout) {
  enter().wait(handlers_are_done, timeout, [] { return "a handler to make its condition true"; });
}

void Node::on_start(SatelliteProgram program) { engine_->control.program = std::move(program); }

void Node::watch(const std::vector<NodeId>& peers, MembershipHandler on_change,
                 Heartbeat heartbeat) {
  constexpr Cycles kLongest{std::int64_t{1} << 40};
  enter().check_may_wait();
  if (size() != machine_size() || id() != real_id()) {
    throw UsageError{"watch() needs the partition of the whole machine; let the host watch"};
  }
  for (const Cycles time : {heartbeat.period, heartbeat.patience}) {
    if (time > Cycles{0} && time <= kLongest) continue;
    throw UsageError{fmt::format("a heartbeat's times are from 1 to 2^40, not {}", time.value)};
  }
  for (const NodeId peer : peers) check_peer(*engine_, peer);
  engine_->membership.watch(peers, std::move(on_change), heartbeat);
}

bool Node::alive(NodeId peer) const { return engine_->membership.alive(peer); }

std::uint32_t Node::program_memory_bytes() const { return engine_->memory.program.bytes; }

Bytes Node::read_memory(Address address, std::size_t bytes) {
  engine_->memory.check_in_program(address, bytes);
  return engine_->load(address, bytes);
}

void Node::write_memory(Address address, ByteView bytes) {
  enter().memory.check_in_program(address, bytes.size());
  engine_->store(address, bytes);
}

Bytes Node::image() {
  const firmware::Image& loaded = engine_->control.image();
  Bytes contents(loaded.bytes);
  engine_->device.map_out(loaded.address, contents);
  return contents;
}

}  // namespace weft

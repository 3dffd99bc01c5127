// A short broadcast goes down the tree. Of a long one only the length does, and the bytes follow in
// segments. But on a crossbar:
//
//   1. A request goes down the tree, naming an address and a key. Each member opens that region.
//   2. The replies come up, saying which members did.
//   3. The root's adapter sends the bytes once, and the switch copies them to those members.
//   4. The list of those whose adapters sent a receipt goes down. The rest get a message.
#include <algorithm>
#include <bit>

#include "crossovers.hpp"
#include "pipelines.hpp"

namespace weft {
namespace {

using driver::BroadcastBuffer;
using driver::Collective;

using PortMask = std::uint64_t;
static_assert(kMaxCrossbarPorts <= 64);

constexpr PortMask bit_of(NodeId node) { return PortMask{1} << node.value; }

void pass_down(Collective& call, const driver::Tree& tree, ByteView bytes) {
  for (const auto& child : tree.children) call.send_first(child.leader, bytes);
}

std::vector<Pending<Message>> request_buffers(Collective& call, const driver::Tree& tree,
                                              const BroadcastBuffer& target) {
  std::vector<Pending<Message>> requests;
  requests.reserve(tree.children.size());
  for (const auto& child : tree.children) {
    requests.push_back(call.start_request(child.leader, bytes_of(target)));
  }
  return requests;
}

// The members below this one that have opened the region, by real number, which is their port.
PortMask ready_below(Collective& call, const driver::Tree& tree,
                     std::vector<Pending<Message>> requests) {
  PortMask ready = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    ready |= call.wait_for(requests[i], tree.children[i].leader).as<PortMask>();
  }
  return ready;
}

// Writes a multicast route in the table's spare entry, and maps one more virtual node to it.
NodeId route_to(driver::Engine& engine, PortMask ports) {
  namespace reg = adapter::reg;
  const driver::DeviceBus bus = engine.bus(Privilege::kSystem);
  firmware::NodeSet nodes;
  for (NodeId node; node.value < engine.machine_size(); ++node.value) {
    if ((ports & bit_of(node)) != 0) nodes.insert(node.value);
  }
  firmware::write_broadcast_route(bus, engine.machine_size(), nodes);
  bus.write_register(reg::Partition::at(engine.size()), engine.machine_size());
  bus.write_register(reg::PartitionSize::kOffset, engine.size() + 1);
  return NodeId{engine.size()};
}

// Returns the members that have the bytes, by their numbers in the partition.
PortMask multicast(Collective& call, PortMask ready, const BroadcastBuffer& target,
                   ByteView bytes) {
  if (ready == 0) return 0;
  driver::Engine& engine = call.engine;
  const driver::ActivityScope sending{engine.meter, Activity::kSending};
  const driver::Block block = engine.memory.offered.allocate(bytes.size());
  engine.device.map_in(block->address, bytes);

  const auto sent = std::make_shared<bool>(false);
  engine.outbox.add({route_to(engine, ready),
                     {{.operation = firmware::Operation::kBroadcast,
                       .id = engine.inbox.expect_receipts(),
                       .local = block->address,
                       .bytes = target.bytes,
                       .remote = target.address,
                       .key = target.key()}},
                     block,
                     [sent](Outcome) { *sent = true; }});
  engine.wait([&] { return *sent; }, call.time_left(), [] { return "the switch"; });

  const Cycles patience{4096 + 64 * call.size};
  try {
    engine.wait([&] { return std::popcount(engine.inbox.receipts()) == std::popcount(ready); },
                std::min(patience, call.time_left().value_or(patience)), [] { return "receipts"; });
  } catch (const TimeoutError&) {
    // A packet or a receipt was lost, and a message repairs either.
  }
  return engine.inbox.receipts();
}

void multicast_as_root(Collective& call, const driver::Tree& tree, ByteView bytes) {
  const BroadcastBuffer target = call.engine.remote_memory.choose_broadcast_buffer(bytes.size());
  const PortMask ready = ready_below(call, tree, request_buffers(call, tree, target));
  const PortMask reached = multicast(call, ready, target, bytes);
  pass_down(call, tree, bytes_of(reached));
  for (int member = 0; member < call.size; ++member) {
    if (member == call.rank || (reached & bit_of(call.node_of(member))) != 0) continue;
    call.send(member, bytes, Collective::kDirect);
    call.wait_for_sends();
  }
}

Bytes multicast_as_member(Collective& call, const driver::Tree& tree, const Message& request) {
  driver::Engine& engine = call.engine;
  const auto target = request.as<BroadcastBuffer>();
  std::vector<Pending<Message>> requests = request_buffers(call, tree, target);
  const auto opened = engine.remote_memory.try_open(target);
  const Region closes_it{engine.weak_from_this(), opened};
  const PortMask own = opened ? bit_of(engine.real_id()) : 0;
  call.reply(request, bytes_of(own | ready_below(call, tree, std::move(requests))));

  const auto reached = call.receive(*tree.parent).as<PortMask>();
  pass_down(call, tree, bytes_of(reached));
  if (!opened || (reached & bit_of(engine.id())) == 0) {
    return call.receive(call.root, Collective::kDirect).bytes;
  }
  Bytes bytes(target.bytes);
  engine.device.map_out(target.address, bytes);
  return bytes;
}

constexpr Collective::Mark kLengthMark{1};

void pipeline_down(Collective& call, const driver::Tree& tree, WritableBytes bytes) {
  const std::uint64_t length = bytes.size();
  for (const auto& child : tree.children) {
    call.send(child.leader, bytes_of(length), Collective::kRelayed, kLengthMark);
  }
  broadcast_in_segments(call, bytes);
}

}  // namespace

Bytes Group::broadcast(int root, ByteView bytes, Timeout timeout) {
  Collective call{*this, Collective::kBroadcast, timeout, root};
  const driver::Tree tree = call.tree();
  Bytes result;
  if (tree.parent) {
    Message first = call.receive(*tree.parent);
    if (first.wants_reply()) {
      result = multicast_as_member(call, tree, first);
    } else if (Collective::mark_of(first) == kLengthMark) {
      result.resize(first.as<std::uint64_t>());
      pipeline_down(call, tree, result);
    } else {
      result = std::move(first.bytes);
      pass_down(call, tree, result);
    }
  } else {
    result.assign(bytes.begin(), bytes.end());
    if (size() > 2 && bytes.size() > driver::kLongestRelayed &&
        call.engine.system.may_broadcast()) {
      multicast_as_root(call, tree, bytes);
    } else if (driver::pays_to_split_broadcast(size(), bytes.size())) {
      pipeline_down(call, tree, result);
    } else {
      pass_down(call, tree, bytes);
    }
  }
  call.finish();
  return result;
}

}  // namespace weft

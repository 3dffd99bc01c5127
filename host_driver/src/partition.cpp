#include "weft/host_driver/partition.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "names.hpp"
#include "orders.hpp"

namespace weft {
namespace {

using driver::Engine;
using driver::Orders;

std::vector<NodeId> satellites_of(const Engine& engine, std::vector<NodeId> members) {
  std::erase(members, engine.real_id());
  return members;
}

// Only for idempotent orders. The first order to a node fails after that node's reset, however long
// ago. Each retry needs a reset of its own, so the loop ends.
template <typename Give>
auto retry_after_resets(Give give) {
  for (;;) {
    try {
      return give();
    } catch (const TransferError& error) {
      if (error.outcome() != Outcome::kPeerReset) throw;
    }
  }
}

bool is_free(Engine& engine, Orders& orders, NodeId node) {
  if (engine.allocated.contains(node)) return false;
  return node == engine.real_id() || !retry_after_resets([&] { return orders.has_program(node); });
}

std::optional<NodeId> first_reset(const Engine& engine, const std::vector<NodeId>& nodes,
                                  Cycles since) {
  for (const NodeId node : nodes) {
    if (engine.incarnations.node_reset_since(node, since)) return node;
  }
  return std::nullopt;
}

// Gives orders to `nodes`, unless one has left the partition by being reset. Since that may have
// happened meanwhile, and so spoilt what the orders did, it looks again afterwards.
template <typename Give>
void order_members(Engine& engine, const std::vector<NodeId>& nodes, Cycles formed, Timeout timeout,
                   Give give) {
  const auto check = [&] {
    const auto node = first_reset(engine, nodes, formed);
    if (!node) return;
    throw TransferError{fmt::format("using a partition that real node {} has left", node->value),
                        *node, Outcome::kPeerReset};
  };
  Orders orders{engine, timeout};
  check();
  give(orders);
  check();
}

// All are stopped first, or one still running would see its messages to a reset one fail.
void end_programs(Orders& orders, const std::vector<NodeId>& satellites, bool may_be_running) {
  if (may_be_running && satellites.size() > 1) orders.signal(satellites, Signal::kStop);
  orders.signal(satellites, Signal::kReset);
}

void dissolve(Engine& engine, const std::vector<NodeId>& members, Cycles formed,
              bool may_be_running, Timeout timeout) {
  Orders orders{engine, timeout};
  for (const NodeId member : members) engine.allocated.erase(member);
  retry_after_resets([&] {
    // A program that a member has started since its own reset does not belong to this partition.
    std::vector<NodeId> remaining;
    for (const NodeId member : members) {
      const bool left = engine.incarnations.node_reset_since(member, formed);
      if (!left || !orders.has_program(member)) remaining.push_back(member);
    }
    end_programs(orders, satellites_of(engine, remaining), may_be_running);
    orders.join(remaining, driver::first_nodes(engine.machine_size()));
  });
}

Partition form(const std::shared_ptr<Engine>& engine, Orders& orders,
               const std::vector<NodeId>& members) {
  engine->allocated.insert(members.begin(), members.end());
  Partition partition{engine, members};  // so that a failure from here on releases them
  orders.signal(satellites_of(*engine, members), Signal::kReset);
  orders.join(members, members);
  return partition;
}

}  // namespace

Partition Node::allocate(int satellites, Timeout timeout) {
  if (satellites < 1) {
    throw UsageError{fmt::format("a partition needs at least one node, not {}", satellites)};
  }
  Orders orders{enter(), timeout};
  std::vector<NodeId> members;
  for (NodeId node{0}; node.value < machine_size() && std::ssize(members) < satellites;
       ++node.value) {
    if (node != real_id() && is_free(*engine_, orders, node)) members.push_back(node);
  }
  if (std::ssize(members) < satellites) {
    throw LimitError{
        fmt::format("{} nodes are wanted, but {} are free; ask for fewer, or release a partition",
                    satellites, members.size())};
  }
  return form(engine_, orders, members);
}

Partition Node::allocate(const std::vector<NodeId>& members, Timeout timeout) {
  if (members.empty() || std::set(members.begin(), members.end()).size() < members.size()) {
    throw UsageError{"a partition needs at least one node, and each only once"};
  }
  Orders orders{enter(), timeout};
  for (const NodeId node : members) {
    if (is_free(*engine_, orders, node)) continue;
    throw OrderError{fmt::format("allocating node {}", node.value), node, OrderStatus::kBusy};
  }
  return form(engine_, orders, members);
}

Partition::Partition(std::weak_ptr<Engine> engine, std::vector<NodeId> members)
    : engine_{std::move(engine)}, members_{std::move(members)} {
  if (const auto host = engine_.lock()) formed_ = host->device.now();
}

Partition::Partition(Partition&& other) noexcept
    : engine_{std::move(other.engine_)},
      members_{std::exchange(other.members_, {})},
      formed_{other.formed_},
      has_run_{other.has_run_},
      halted_{other.halted_},
      may_be_running_{other.may_be_running_} {}

Partition& Partition::operator=(Partition&& other) noexcept {
  if (this == &other) return *this;
  release_later();
  engine_ = std::move(other.engine_);
  members_ = std::exchange(other.members_, {});
  formed_ = other.formed_;
  has_run_ = other.has_run_;
  halted_ = other.halted_;
  may_be_running_ = other.may_be_running_;
  return *this;
}

Partition::~Partition() { release_later(); }

void Partition::release_later() {
  const auto engine = engine_.lock();
  if (!engine || members_.empty()) return;
  engine->defer([&host = *engine, members = members_, formed = formed_, running = may_be_running_] {
    dissolve(host, members, formed, running, {});
  });
}

std::shared_ptr<Engine> Partition::enter() const {
  if (members_.empty()) throw UsageError{"this partition was released or moved; allocate another"};
  auto engine = Engine::of(engine_);
  engine->enter();
  return engine;
}

NodeId Partition::real_id(NodeId member) const {
  driver::check_member(member, size());
  return members_[member.value];
}

void Partition::load(ByteView image, Timeout timeout) {
  const auto engine = enter();
  engine->memory.check_in_program(kProgramAddress, image.size());
  const std::vector<NodeId> satellites = satellites_of(*engine, members_);
  order_members(*engine, satellites, formed_, timeout, [&](Orders& orders) {
    end_programs(orders, satellites, may_be_running_);
    may_be_running_ = false;
    // A satellite that was reset late may have sent to one that was reset early.
    if (has_run_) orders.signal(satellites, Signal::kReset);
    orders.poke(satellites, kProgramAddress, image);
    orders.install(satellites, kProgramAddress, image);
  });
}

void Partition::run(std::uint32_t parameter, Timeout timeout) {
  const auto engine = enter();
  order_members(*engine, members_, formed_, timeout, [&](Orders& orders) {
    std::vector<NodeId> satellites = satellites_of(*engine, members_);
    if (halted_) {  // a start would run a program again that had ended before the halt
      std::erase_if(satellites,
                    [&](NodeId node) { return orders.sense(node) != ProgramState::kStopped; });
    }
    has_run_ = may_be_running_ = true;
    orders.signal(satellites, Signal::kStart, parameter);
    halted_ = false;
  });
}

void Partition::halt(Timeout timeout) {
  const auto engine = enter();
  order_members(*engine, members_, formed_, timeout, [&](Orders& orders) {
    halted_ = true;
    orders.signal(satellites_of(*engine, members_), Signal::kStop);
  });
}

// The other programs may never end once a member has been reset, so a reset ends the whole wait.
void Partition::wait(Timeout timeout) {
  const auto engine = enter();
  const auto broken = [&] { return first_reset(*engine, members_, formed_).has_value(); };
  order_members(*engine, members_, formed_, timeout, [&](Orders& orders) {
    for (const NodeId satellite : satellites_of(*engine, members_)) {
      if (!broken()) orders.await_end(satellite, broken);
    }
  });
  may_be_running_ = false;
}

ProgramState Partition::state(NodeId member, Timeout timeout) {
  const auto engine = enter();
  const NodeId node = real_id(member);
  ProgramState state{};
  order_members(*engine, {node}, formed_, timeout,
                [&](Orders& orders) { state = orders.sense(node); });
  return state;
}

Bytes Partition::peek(NodeId member, Address address, std::size_t bytes, Timeout timeout) {
  const auto engine = enter();
  const NodeId node = real_id(member);
  Bytes contents;
  order_members(*engine, {node}, formed_, timeout,
                [&](Orders& orders) { contents = orders.peek(node, address, bytes); });
  return contents;
}

void Partition::poke(NodeId member, Address address, ByteView bytes, Timeout timeout) {
  const auto engine = enter();
  const NodeId node = real_id(member);
  order_members(*engine, {node}, formed_, timeout,
                [&](Orders& orders) { orders.poke(node, address, bytes); });
}

void Partition::poke_all(Address address, ByteView bytes, Timeout timeout) {
  const auto engine = enter();
  order_members(*engine, members_, formed_, timeout, [&](Orders& orders) {
    orders.poke(satellites_of(*engine, members_), address, bytes);
  });
}

void Partition::release(Timeout timeout) {
  const auto engine = enter();
  engine->check_may_wait();
  dissolve(*engine, std::exchange(members_, {}), formed_, may_be_running_, timeout);
}

}  // namespace weft

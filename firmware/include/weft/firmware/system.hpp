// A node's privileged firmware: it serves other nodes' orders, and gives its own. Node numbers are
// real ones. A call with a deadline blocks, and serves while it does. After kTimedOut the adapter
// may still use that call's buffers, until quiet().
#pragma once

#include "weft/firmware/order_server.hpp"

namespace weft::firmware {

template <NodeBus Bus, typename Hooks>
class System {
 public:
  static constexpr uint32_t kAreaBytes = SystemChannel<Bus>::kAreaBytes;

  constexpr System(Bus bus, Hooks& hooks, const Setup& setup)
      : bus_(bus),
        setup_(setup),
        channel_(bus, setup.area, setup.nodes),
        server_(bus, hooks, setup_, channel_) {}

  // Joins the network, in no partition. Write every route first.
  void open() {
    static_assert(OrderHooks<Hooks>);
    can_broadcast_ = setup_.crossbar && setup_.nodes < read_limits(bus_).peers;
    open_region(bus_, Channel::kSystem, setup_.region());
    channel_.open();
    write_node_number(bus_, setup_.number, setup_.nodes + (can_broadcast_ ? 1 : 0));
  }

  // After open(), on a node that started at `time` while others ran on: tells them all, so that
  // their orders to its last incarnation end.
  void announce_reset(Time time) {
    NodeSet others = NodeSet::range(0, setup_.nodes);
    others.erase(setup_.number);
    announce(Restart::kNode, others, time);
  }
  void announce(Restart restart, const NodeSet& nodes, Time time) {
    channel_.announce(restart, nodes, time);
  }
  // When serve() should be called even if the adapter does not interrupt, or kNever.
  Time next_due() const { return channel_.next_repeat(); }

  const Setup& setup() const { return setup_; }
  PartitionTable<Bus>& partition() { return server_.partition(); }
  bool quiet() const { return channel_.quiet(); }
  // Whether the switch can broadcast, and the spare route, entry `setup().nodes`, is free for it.
  bool may_broadcast() const { return can_broadcast_ && !channel_.broadcasting(); }

  // Does whatever has arrived, without waiting. Pass STATUS if it has just been read.
  void serve() { serve(bus_.read_register(reg::Status::kOffset)); }
  void serve(uint32_t status) {
    server_.serve(status);
    channel_.repeat_notices();
  }

  // For a call whose hook returned kDeferred.
  void answer(Caller caller, Answer given) { channel_.answer(caller, given); }

  // Serves until `done()`, and returns true, or until the deadline.
  template <typename Done>
  bool serve_until(Done done, Time deadline) {
    while (!done()) {
      if (bus_.now() >= deadline) return serve(), done();
      bus_.sleep(sooner(deadline, next_due()));
      serve();
    }
    return true;
  }

  // Remote DMA to or from any of a node's memory. That node's processor takes no part.
  Answer put(uint32_t node, uint32_t local, uint32_t remote, uint32_t bytes, Time deadline) {
    return to_one(setup_.transfer(Operation::kPut, node, local, remote, bytes), deadline);
  }
  Answer get(uint32_t node, uint32_t local, uint32_t remote, uint32_t bytes, Time deadline) {
    return to_one(setup_.transfer(Operation::kGet, node, local, remote, bytes), deadline);
  }

  Answer signal(uint32_t node, Signal what, uint32_t parameter, Time deadline) {
    return to_one({.peer = node, .remote = parameter, .key = code(what)}, deadline);
  }
  Tally signal(const NodeSet& nodes, Signal what, uint32_t parameter, Time deadline) {
    return to_all(nodes, {.remote = parameter, .key = code(what)}, {}, deadline);
  }

  // The answer's value is the function's result.
  Answer call(uint32_t node, uint32_t entry, const Arguments& arguments, Time deadline) {
    Pending pending;
    begin_call(pending, node, entry, arguments, deadline);
    return finish(pending, deadline).answer;
  }

  // Like call(), but waits only for mailbox room. Serve until `pending` has finished, and end it.
  void begin_call(Pending& pending, uint32_t node, uint32_t entry, const Arguments& arguments,
                  Time deadline) {
    Request request{.peer = node, .remote = entry, .key = code(Order::kCall)};
    if (channel_.begin(pending, request, arguments)) post(pending, request, deadline);
  }

  // Makes `nodes` leave their partitions for that of `members`, whose places in the list are their
  // virtual numbers. `scratch` is 2 * count bytes of memory, rounded up to whole aligned words.
  Tally join(const NodeSet& nodes, const uint16_t* members, uint32_t count, uint32_t scratch,
             Time deadline) {
    for (uint32_t i = 0; i < count; i += 2) {
      bus_.store(scratch + 2 * i,
                 members[i] | (i + 1 < count ? uint32_t{members[i + 1]} << 16 : 0));
    }
    return join(nodes, scratch, count, deadline);
  }
  // The same, with a list of 16-bit numbers that is in the node's memory already.
  Tally join(const NodeSet& nodes, uint32_t members, uint32_t count, Time deadline) {
    return to_all(nodes, {.local = members, .bytes = 2 * count, .key = code(Order::kJoin)}, {},
                  deadline);
  }
  Tally leave(const NodeSet& nodes, Time deadline) {
    return to_all(nodes, {.key = code(Order::kLeave)}, {}, deadline);
  }

  // Copies `bytes` from `local` to `remote` on every node, whose programs should be stopped.
  Tally load(const NodeSet& nodes, uint32_t local, uint32_t remote, uint32_t bytes, Time deadline) {
    Request copy = setup_.transfer(Operation::kPut, 0, local, remote, bytes);
    NodeSet missing = nodes;
    Tally tally;
    if (may_broadcast()) {
      broadcast(missing, copy, deadline);
      tally.done = nodes;
      tally.done -= missing;
    } else {
      spread(missing, tally, copy, deadline);
    }
    if (missing.empty()) return tally;
    Tally repaired = to_all(missing, copy, {}, deadline);
    repaired.done |= tally.done;
    if (!tally.ok()) repaired.record(tally.node, tally.answer);
    return repaired;
  }

  // Has each node check the image in its memory, and take it as its program, not yet started.
  Tally install(const NodeSet& nodes, const Image& image, Time deadline) {
    return to_all(nodes, {.key = code(Order::kInstall)},
                  {3, {image.address, image.bytes, image.checksum}}, deadline);
  }

  // Loads, installs and starts. No node is started unless all have the image.
  Tally boot(const NodeSet& nodes, uint32_t local, const Image& image, uint32_t parameter,
             Time deadline) {
    Tally tally = load(nodes, local, image.address, image.bytes, deadline);
    if (tally.ok()) tally = install(nodes, image, deadline);
    if (tally.ok()) return signal(nodes, Signal::kStart, parameter, deadline);
    tally.done = {};
    return tally;
  }

 private:
  static constexpr Time sooner(Time a, Time b) { return a < b ? a : b; }

  void post(Pending& pending, const Request& request, Time deadline) {
    serve_until([&] { return channel_.has_room(); }, deadline);
    channel_.post(pending, request);
  }

  const Tally& finish(Pending& pending, Time deadline) {
    serve_until([&] { return pending.finished(); }, deadline);
    return pending.end();
  }

  Answer to_one(Request request, Time deadline) {
    Pending pending;
    if (channel_.begin(pending, request)) post(pending, request, deadline);
    return finish(pending, deadline).answer;
  }

  Tally to_all(const NodeSet& nodes, Request request, const Arguments& operands, Time deadline) {
    Pending pending;
    if (channel_.begin(pending, request, operands)) {
      nodes.for_each([&](uint32_t node) {
        request.peer = node;
        post(pending, request, deadline);
      });
    }
    return finish(pending, deadline);
  }

  // Leaves in `missing` the nodes that sent no receipt.
  void broadcast(NodeSet& missing, Request copy, Time deadline) {
    Pending pending;
    copy.operation = Operation::kBroadcast;
    copy.peer = setup_.nodes;
    if (!channel_.has_room() || !channel_.begin(pending, copy)) return;
    write_broadcast_route(bus_, copy.peer, missing);
    channel_.broadcast(pending, missing, copy);
    serve_until([&] { return !channel_.broadcasting(); }, deadline);
    const Time last_receipt = bus_.now() + 4096 + 64 * setup_.nodes;
    serve_until([&] { return pending.finished(); }, sooner(last_receipt, deadline));
    missing = pending.waiting();
  }

  // A binomial tree: in each round, every node that has the bytes is read by one that has not.
  // Leaves in `missing` the nodes that tried and failed.
  [[gnu::cold]] void spread(NodeSet& missing, Tally& tally, const Request& copy, Time deadline) {
    Pending pending;
    Request fetch{.key = code(Order::kFetch)};
    if (!channel_.begin(pending, fetch, {3, {copy.local, copy.remote, copy.bytes}})) return;
    uint32_t next = missing.next(0);
    while (next != NodeSet::kEnd) {
      const uint32_t first = next;
      NodeSet holders = pending.tally().done;
      holders.insert(setup_.number);
      holders.for_each([&](uint32_t holder) {
        if (next == NodeSet::kEnd) return;
        fetch.peer = next;
        fetch.remote = holder;
        post(pending, fetch, deadline);
        next = missing.next(next + 1);
      });
      // Each round has a deadline, so that a silent node delays the others only once.
      const Time round_end = bus_.now() + 8192 + 4 * copy.bytes;
      serve_until([&] { return pending.waiting().next(first) == NodeSet::kEnd; },
                  sooner(round_end, deadline));
    }
    const NodeSet& done = finish(pending, deadline).done;
    // A node that was reset may have passed on whatever its memory held afterwards.
    if (!pending.undone()) tally.done = done;
    if (!pending.finished()) tally.record(pending.waiting().next(0), {Status::kTimedOut});
    missing -= tally.done;
    missing -= pending.waiting();
  }

  [[no_unique_address]] Bus bus_;
  Setup setup_;
  bool can_broadcast_ = false;
  SystemChannel<Bus> channel_;
  OrderServer<Bus, Hooks> server_;
};

}  // namespace weft::firmware

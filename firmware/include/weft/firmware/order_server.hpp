// Carries out the orders that reach a node. A part of System.
#pragma once

#include "weft/firmware/system_channel.hpp"

namespace weft::firmware {

struct Setup {
  uint32_t number = 0;
  uint32_t nodes = 0;
  bool crossbar = false;
  uint32_t memory_bytes = 0;
  uint32_t area = 0;    // System::kAreaBytes of memory for its own use, at a multiple of 32
  uint32_t secret = 0;  // of system region 0; the same on every node

  constexpr Region region() const { return {.bytes = memory_bytes, .secret = secret}; }

  // A request to that region of `node`.
  constexpr Request transfer(Operation operation, uint32_t node, uint32_t local, uint32_t remote,
                             uint32_t bytes) const {
    return {operation, node, 0, local, bytes, remote, region().key()};
  }
};

template <NodeBus Bus, typename Hooks>
class OrderServer {
 public:
  constexpr OrderServer(Bus bus, Hooks& hooks, const Setup& setup, SystemChannel<Bus>& channel)
      : bus_(bus),
        hooks_(hooks),
        setup_(setup),
        channel_(channel),
        partition_(bus, setup.number, setup.nodes) {}

  PartitionTable<Bus>& partition() { return partition_; }

  void serve(uint32_t status) {
    if (reg::Status::kSystemCompletion.get(status) != 0) {
      channel_.reap();
      answer_fetch();
    }
    if (reg::Status::kSystemInbound.get(status) != 0) {
      for (Arrival order; channel_.next_order(order);) obey(order);
    }
  }

 private:
  using Arrival = typename SystemChannel<Bus>::Arrival;

  void answer_fetch() {
    if (fetch_.active() && fetch_.finished()) channel_.answer(fetch_caller_, fetch_.end().answer);
  }

  [[gnu::cold]] void hear(const Arrival& arrival) {
    Notice notice = channel_.take_notice(arrival);
    notice.expelled =
        notice.restart == Restart::kNode && notice.time > joined_ && partition_.expel(notice.node);
    answer_fetch();
    if constexpr (requires { hooks_.on_notice(notice); }) hooks_.on_notice(notice);
  }

  void obey(const Arrival& order) {
    if (order.is_notice()) return hear(order);
    if (order.code == code(Order::kJoin)) return obey_join(order);
    Call call{order.caller, order.parameter, {order.entry.bytes() / 4}};
    const bool fits = call.arguments.count <= Arguments::kMost;
    for (uint32_t i = 0; fits && i < call.arguments.count; ++i) {
      call.arguments.words[i] = bus_.load(order.entry.payload() + 4 * i);
    }
    channel_.taken(order);
    if (order.entry.more()) return;
    const Answer given = fits ? carry_out(order.code, call) : Answer{Status::kBadOrder};
    if (given.status != Status::kDeferred) channel_.answer(order.caller, given);
  }

  Answer carry_out(uint32_t order, const Call& call) {
    const uint32_t* operands = call.arguments.words;
    if (order <= code(Signal::kExternalCall)) {
      return hooks_.on_signal(call.caller.node, Signal(order), call.entry);
    }
    switch (Order(order)) {
      case Order::kCall:
        return hooks_.on_call(call);
      case Order::kInstall:
        return obey_install({operands[0], operands[1], operands[2]});
      case Order::kFetch: {
        const uint32_t from = operands[call.entry == call.caller.node ? 0 : 1];
        return obey_fetch(call.caller, setup_.transfer(Operation::kGet, call.entry, operands[1],
                                                       from, operands[2]));
      }
      case Order::kLeave:
        joining_ = {NodeSet::kEnd};
        partition_.clear();
        hooks_.on_partition(0, 0);
        return {};
      default:
        return {Status::kBadOrder};
    }
  }

  bool in_memory(uint32_t address, uint32_t bytes) const {
    return address <= setup_.memory_bytes && bytes <= setup_.memory_bytes - address;
  }

  Answer obey_install(const Image& image) {
    if (image.address % 4 != 0 || !in_memory(image.address, image.bytes)) {
      return {Status::kBadImage};
    }
    if (image.checksum != Image::kUnchecked) {
      const uint32_t found = checksum(bus_, image.address, image.bytes);
      if (found != image.checksum) return {Status::kBadImage, found};
    }
    return hooks_.on_install(image);
  }

  Answer obey_fetch(Caller caller, Request request) {
    if (request.peer >= setup_.nodes || !in_memory(request.local, request.bytes)) {
      return {Status::kBadOrder};
    }
    if (fetch_.active() || !channel_.has_room() || !channel_.begin(fetch_, request)) {
      return {Status::kBusy};
    }
    fetch_caller_ = caller;
    channel_.post(fetch_, request);
    return {Status::kDeferred};
  }

  // A long list comes in several packets. If two lists overlap in time, the later one wins.
  void obey_join(const Arrival& order) {
    if (order.parameter == 0) {
      partition_.clear();
      joining_ = order.caller;
      list_is_good_ = true;
    }
    const bool current =
        joining_.node == order.caller.node && joining_.serial == order.caller.serial;
    uint32_t pair = 0;
    for (uint32_t at = 0; current && list_is_good_ && at < order.entry.bytes(); at += 2) {
      pair = at % 4 == 0 ? bus_.load(order.entry.payload() + at) : pair >> 16;
      list_is_good_ = partition_.add(pair & 0xffff);
      if constexpr (requires { hooks_.on_member(at, at); }) {
        hooks_.on_member((order.parameter + at) / 2, pair & 0xffff);
      }
    }
    channel_.taken(order);
    if (order.entry.more()) return;
    if (!current) return channel_.answer(order.caller, {Status::kBusy});
    const bool joined = list_is_good_ && partition_.commit();
    if (!joined) partition_.clear();
    joined_ = bus_.now();
    hooks_.on_partition(partition_.number(), partition_.size());
    channel_.answer(order.caller, {joined ? Status::kOk : Status::kBadOrder, partition_.number()});
  }

  [[no_unique_address]] Bus bus_;
  Hooks& hooks_;
  const Setup& setup_;
  SystemChannel<Bus>& channel_;
  PartitionTable<Bus> partition_;
  Caller joining_;
  Time joined_ = 0;
  bool list_is_good_ = false;
  Caller fetch_caller_;
  Pending fetch_;
};

}  // namespace weft::firmware

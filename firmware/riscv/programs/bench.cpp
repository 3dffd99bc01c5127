// Each node's part in `weft bench --cpu riscv`. It exits with 0 if every request and message was
// right; the simulator checks the payloads.
#include "bench.hpp"

#include "weft/firmware/riscv/program.hpp"

namespace weft::riscv {
namespace {

using firmware::Outcome;

// Nothing else runs here, so waiting is polling.
struct PollingBus : BusWithoutSleep {
  static void sleep(firmware::Time /*deadline*/) {}
};
using Endpoint = firmware::Endpoint<PollingBus>;

[[gnu::section(".noinit")]] RingMemory<> ring_memory;

// Copies a whole message out of the queue. `destination` has room to the end of its last word.
bool receive(Endpoint& endpoint, uint32_t peer, uint32_t tag, uint32_t destination,
             uint32_t bytes) {
  bool right = true;
  for (bool last = false; !last;) {
    endpoint.receive([&](const Endpoint::Piece& piece) {
      uint32_t to = destination + piece.offset;
      for (uint32_t from = piece.address; from < piece.address + piece.bytes; from += 4, to += 4) {
        PollingBus::store(to, PollingBus::load(from));
      }
      last = piece.last;
      right &= piece.source == peer && piece.tag == tag &&
               (!last || piece.offset + piece.bytes == bytes);
    });
  }
  return right;
}

bool meet(Endpoint& endpoint, uint32_t peer) {
  return endpoint.send(peer, 0, 0, 0) == Outcome::kOk && receive(endpoint, peer, 0, 0, 0);
}

// Each round sends what the last brought back.
[[gnu::flatten]] bool ping(const BenchPlan plan) {
  Endpoint endpoint{{}, ring_memory.rings()};
  bool right = meet(endpoint, plan.peer);
  uint32_t from = plan.source;
  mark(BenchPlan::kBegin);
  for (uint32_t round = 0; round < BenchPlan::kRounds; ++round) {
    right &= endpoint.send(plan.peer, round, from, plan.bytes) == Outcome::kOk;
    right &= receive(endpoint, plan.peer, round, plan.destination, plan.bytes);
    from = plan.destination;
  }
  mark(BenchPlan::kEnd);
  return right;
}

// Adds one to the first byte in each round, so the last reply proves that the payload travelled.
[[gnu::flatten]] bool pong(const BenchPlan plan) {
  Endpoint endpoint{{}, ring_memory.rings()};
  bool right =
      receive(endpoint, plan.peer, 0, 0, 0) && endpoint.send(plan.peer, 0, 0, 0) == Outcome::kOk;
  for (uint32_t round = 0; round < BenchPlan::kRounds; ++round) {
    right &= receive(endpoint, plan.peer, round, plan.destination, plan.bytes);
    ++*reinterpret_cast<uint8_t*>(plan.destination);
    right &= endpoint.send(plan.peer, round, plan.destination, plan.bytes) == Outcome::kOk;
  }
  return right;
}

[[gnu::flatten]] bool transfer(const BenchPlan plan) {
  Endpoint endpoint{{}, ring_memory.rings()};
  const firmware::Region region{.address = plan.destination, .bytes = plan.bytes, .secret = 1};
  open_region(PollingBus{}, firmware::Channel::kUser, region);
  bool right = meet(endpoint, plan.peer);
  if (plan.part == BenchPlan::Part::kPut) {
    while (static_cast<int32_t>(port(Port::kTimeLow) - plan.begin) < 0) {
    }
    mark(BenchPlan::kBegin);
    right &= endpoint.put(plan.peer, plan.source, plan.destination, plan.bytes, region.key()) ==
             Outcome::kOk;
    mark(BenchPlan::kEnd);
  }
  return meet(endpoint, plan.peer) && right;  // exiting closes the region
}

bool boot(const BenchPlan& plan) {
  OrderBlock order{.kind = OrderBlock::Kind::kLoad,
                   .nodes = firmware::NodeSet::range(1, identity().nodes - 1),
                   .parameter = plan.bytes,
                   .local = plan.source,
                   .remote = {plan.destination, plan.bytes}};
  mark(BenchPlan::kBegin);
  const bool loaded = give(order).ok();
  mark(BenchPlan::kEnd);
  if (!loaded || plan.runnable == 0) return loaded;
  order.kind = OrderBlock::Kind::kInstall;
  if (!give(order).ok()) return false;
  order.kind = OrderBlock::Kind::kSignal;
  order.signal = firmware::Signal::kStart;
  return give(order).ok();
}

bool play(const BenchPlan& plan) {
  if (plan.part == BenchPlan::Part::kPing) return ping(plan);
  if (plan.part == BenchPlan::Part::kPong) return pong(plan);
  return plan.part == BenchPlan::Part::kBoot ? boot(plan) : transfer(plan);
}

}  // namespace
}  // namespace weft::riscv

uint32_t weft_main(uint32_t parameter) {
  using namespace weft::riscv;
  return play(*reinterpret_cast<const BenchPlan*>(parameter)) ? 0 : 1;
}

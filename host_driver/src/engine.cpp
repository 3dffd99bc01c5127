#include "engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <utility>

#include "fabric/switch_kind.hpp"
#include "names.hpp"

namespace weft::driver {
namespace {

using StatusRegister = adapter::reg::Status;

constexpr Cycles kLongestWait{std::int64_t{1} << 60};  // so that no deadline overflows

constexpr firmware::Rings user_rings(Address address) {
  return {.address = address, .mailbox_size = Outbox::kMailboxSize, .queue_size = 4};
}

class Reason final : public WaitReason {
 public:
  Reason(const Inbox& inbox, Description description)
      : inbox_{inbox}, description_{std::move(description)} {}
  std::string describe() const override { return description_(); }
  std::string describe_unreceived() const override { return inbox_.describe_unexpected(); }

 private:
  const Inbox& inbox_;
  Description description_;
};

class ScopedFlag {
 public:
  explicit ScopedFlag(bool& flag) : flag_{flag}, before_{std::exchange(flag, true)} {}
  ~ScopedFlag() { flag_ = before_; }

 private:
  bool& flag_;
  bool before_;
};

class ProgramScope {
 public:
  ProgramScope(ProgramControl& control, Membership& membership, bool satellite)
      : control_{control}, membership_{membership} {
    control_.begin_program(satellite);
  }
  ~ProgramScope() {
    membership_.stop();
    control_.end_program(std::uncaught_exceptions() == 0);
  }

 private:
  ProgramControl& control_;
  Membership& membership_;
};

}  // namespace

Engine::Engine(Device& its_device, NodeId id, const Topology& topology, const Routes& routes,
               std::uint64_t seed, std::optional<Cycles> reset_at)
    : device{its_device},
      memory{device.memory_bytes()},
      sleeper_{[this](firmware::Time deadline) { sleep_in_order(deadline); }},
      rings_{memory.rings.allocate(user_rings(0).bytes())},
      system_area_{memory.rings.allocate(decltype(system)::kAreaBytes)},
      mailbox_{bus(Privilege::kUser), user_rings(rings_->address)},
      incarnations{first_nodes(topology.nodes())},
      outbox{mailbox_},
      sender{device, memory, outbox, obligations, incarnations},
      inbox{device, mailbox_, memory, outbox, sender, obligations, incarnations},
      remote_memory{bus(Privilege::kUser), id, memory, outbox},
      control{memory.program, incarnations,
              [this](auto partition_size) { restart_channel(partition_size); },
              [this] { remote_memory.close_withdrawn(); }},
      system{bus(Privilege::kSystem),
             control,
             {.number = static_cast<std::uint32_t>(id.value),
              .nodes = static_cast<std::uint32_t>(topology.nodes()),
              .crossbar = switch_kind(topology).is_matrix,
              .memory_bytes = device.memory_bytes(),
              .area = system_area_->address}} {
  if (id.value < 0 || id.value >= topology.nodes()) {
    throw UsageError{fmt::format("{} has nodes 0 to {}, and no node {}", topology.name(),
                                 topology.nodes() - 1, id.value)};
  }
  const Cycles began = inbox.incarnation_began();
  control.life = firmware::life_at(began.value, firmware::Restart::kNode);
  write_routes(routes, seed);
  // Last of all, the system channel lets packets in.
  system.partition().join_whole_machine();
  open_channel();
  system.open();
  if (reset_at) announce_reset(*reset_at);
}

void Engine::write_routes(const Routes& routes, std::uint64_t seed) {
  const firmware::Limits limits = firmware::read_limits(bus(Privilege::kSystem));
  if (limits.peers == 0) throw DriverError{"the device is not an adapter of this version of Weft"};
  // Through routers, a route is two bytes however far it goes.
  const bool too_far = !routes.tables() && std::cmp_greater(routes.longest(), limits.route_bytes);
  if (system.setup().nodes > limits.peers || too_far) {
    throw LimitError{fmt::format(
        "the adapter takes {} nodes and routes of {} elements, but this network has {} and {}",
        limits.peers, limits.route_bytes, machine_size(), routes.longest())};
  }
  std::mt19937_64 draw{seed * kMaxNodes + real_id().value};
  for (int peer = 0; peer < machine_size(); ++peer) {
    const Route route = routes.route(real_id(), NodeId{peer}, draw());
    firmware::write_route(bus(Privilege::kSystem), peer, route.data(), route.size());
  }
}

void Engine::open_channel() {
  renew_offers();
  mailbox_.open();
}

std::shared_ptr<Engine> Engine::of(const std::weak_ptr<Engine>& handle) {
  if (auto engine = handle.lock()) return engine;
  throw UsageError{"this belongs to a node that no longer exists; make it anew"};
}

void Engine::abandon(Task& task) {
  const std::size_t bytes = task.abandon();
  if (bytes == 0) return;
  defer([this, bytes] {  // spends the time of the copy, which map_in() made at no cost
    Bytes copy(bytes);
    device.read_memory(0, copy);
  });
}

void Engine::enter() {
  remote_memory.close_withdrawn();
  if (control.in_handler()) return;
  handle_signals();
  while (!deferred_.empty()) {
    const std::function<void()> work = std::move(deferred_.front());
    deferred_.pop_front();
    work();
  }
}

std::optional<Cycles> Engine::deadline_after(Timeout timeout) const {
  if (!timeout) return std::nullopt;
  return device.now() + std::clamp(*timeout, Cycles{0}, kLongestWait);
}

void Engine::check_may_wait() const {
  if (!control.in_handler()) return;
  throw UsageError{"a handler may not wait; start the operation, or leave it to the program"};
}

Engine::Listen Engine::listen_in_wait() const {
  return inbox.full() ? Listen::kCompletions : Listen::kEverything;
}

// A collective waits for its operations one at a time, but all of them are its work.
Meter::Rule Engine::waiting_for(std::vector<std::shared_ptr<const Task>> tasks) const {
  return [this, tasks = std::move(tasks)] {
    Activity busiest = Activity::kWaiting;
    for (const auto& task : tasks) busiest = std::min(busiest, task->activity(traffic));
    return busiest == Activity::kWaiting && !collective.empty() ? traffic.of_all() : busiest;
  };
}

void Engine::wait(const Condition& done, Timeout timeout, const Description& awaited) {
  check_may_wait();
  const std::optional<Cycles> deadline = deadline_after(timeout);
  const ScopedFlag waiting_scope{waiting_};
  outbox.post();
  while (!done()) {
    if (check_collective) check_collective();
    inbox.fetch_early();
    if (deadline && device.now() >= *deadline) {
      if (serve_arrived(done)) return;
      throw TimeoutError{fmt::format("waited {} cycles for {}{}; allow longer, or check the peer",
                                     timeout->value, awaited(), inbox.describe_unexpected())};
    }
    if (sleep(deadline, listen_in_wait(), awaited)) step(listen_in_wait());
  }
}

bool Engine::poll(const Condition& done) {
  check_may_wait();
  if (serve_arrived(done)) return true;
  inbox.fetch_early();  // a program that polls is waiting too
  return false;
}

bool Engine::serve_arrived(const Condition& done) {
  outbox.post();
  if (done()) return true;
  step(listen_in_wait());
  while (!done() && !inbox.full()) {
    const firmware::Inbound entry = mailbox_.peek_known();
    if (!entry) break;
    take(entry);
  }
  outbox.post();
  return done();
}

// Backpressure: messages that no receive awaits stay in the adapter's queue, and stall senders.
Engine::Listen Engine::listen_in_work() const {
  return inbox.expecting() ? listen_in_wait() : Listen::kCompletions;
}

// It does not serve inside a wait's condition, which could miss what a handler did midway.
void Engine::enter_to_load() {
  enter();
  if (!control.in_handler() && !waiting_) step(listen_in_work());
}

Bytes Engine::load(Address address, std::size_t bytes) {
  enter_to_load();
  const ActivityScope loading{meter, Activity::kComputing};
  Bytes contents(bytes);
  device.read_memory(address, contents);
  return contents;
}

void Engine::store(Address address, ByteView bytes) {
  const ActivityScope storing{meter, Activity::kComputing};
  device.write_memory(address, bytes);
}

void Engine::compute(Cycles cycles) {
  check_may_wait();
  for (Cycles left = std::min(cycles, kLongestWait); left > Cycles{0};) {
    const Listen listen = listen_in_work();
    const Cycles start = device.now();
    const ActivityScope computing{meter, Activity::kComputing};
    const bool interrupted = sleep(start + left, listen, [] { return "its own work"; });
    left = left - (device.now() - start);
    meter.set({Activity::kReceiving});
    if (interrupted) step(listen);
  }
}

std::optional<Cycles> Engine::next_due(Listen listen) const {
  const std::optional<Cycles> beat =
      listen == Listen::kNothing ? std::nullopt : membership.next_due();
  if (system.next_due() == firmware::kNever) return beat;
  const Cycles notices{static_cast<std::int64_t>(system.next_due())};
  return std::min(notices, beat.value_or(notices));
}

bool Engine::sleep(std::optional<Cycles> deadline, Listen listen, const Description& awaited) {
  if (listen != Listen::kNothing && incarnations.has_notices()) return true;
  if (listen != Listen::kNothing) outbox.post();
  release_entries();
  if (std::exchange(listening_, listen) != listen) {
    mailbox_.interrupt_on(listen != Listen::kNothing, listen == Listen::kEverything);
  }
  const std::optional<Cycles> due = next_due(listen);
  if (due && (!deadline || *due < *deadline)) deadline = due;
  const auto describe = [&] {
    const std::string what = awaited();
    const std::string remark = inbox.describe_unexpected();
    if (what.empty()) return remark.empty() ? remark : "orders, having no program" + remark;
    const std::string place =
        size() == machine_size() && id() == real_id()
            ? ""
            : fmt::format(", as node {} of a partition of {}", id().value, size());
    const std::string call = collective.empty() ? "" : fmt::format(", in {}", collective);
    return what + call + place + remark;
  };
  meter.refresh();
  const bool interrupted = device.wait_for_interrupt(deadline, Reason{inbox, describe});
  return interrupted || (due && device.now() >= *due);
}

void Engine::sleep_in_order(firmware::Time deadline) {
  handle_signals();
  inbox.fetch_early();
  const ActivityScope waiting{meter, Activity::kWaiting};
  std::optional<Cycles> until;
  if (deadline != firmware::kNever) until = Cycles{static_cast<std::int64_t>(deadline)};
  if (sleep(until, listen_in_wait(), [this] { return order_awaited; })) step(listen_in_wait());
}

// Takes one message at most, so that no more leave the adapter's queue than the program needs.
void Engine::step(Listen listen) {
  release_entries();
  const std::uint32_t status = serve_system();
  membership.serve();
  handle_signals();
  const ActivityScope sending{meter, Activity::kSending};
  if (StatusRegister::kUserCompletion.get(status) != 0) outbox.reap();
  handle_restarts();
  if (listen == Listen::kEverything && StatusRegister::kUserInbound.get(status) != 0) {
    const ActivityScope receiving{meter, Activity::kReceiving};
    if (const firmware::Inbound entry = mailbox_.peek()) take(entry);
  }
  if (sender.should_change_key()) renew_offers();
  outbox.post();
}

std::uint32_t Engine::serve_system() {
  const std::uint32_t status = device.read_register(StatusRegister::kOffset, Privilege::kUser);
  system.serve(status);
  for (const firmware::Caller caller : control.take_callers_to_answer()) system.answer(caller, {});
  if (!order_buffers.empty() && system.quiet()) order_buffers.clear();
  return status;
}

void Engine::handle_signals() {
  while (control.stopped()) {
    const ActivityScope stopped{meter, Activity::kWaiting};
    sleep(std::nullopt, Listen::kNothing, [this] {
      return fmt::format("a start signal, since node {} stopped it", control.stopped_by().value);
    });
    serve_system();
  }
  control.throw_if_due();
}

void Engine::take(const firmware::Inbound& entry) {
  const ActivityScope receiving{meter, Activity::kReceiving};
  inbox.take(entry);
  owes_release_ = true;
}

// Releasing is put off until the program next waits, so that it adds nothing to a reply's latency.
void Engine::release_entries() {
  if (std::exchange(owes_release_, false)) mailbox_.release();
}

// Finishes what a program has left under way, except to peers that are lost.
void Engine::flush() {
  membership.forget_handler();  // the program's variables have gone
  const ActivityScope sending{meter, Activity::kSending};
  enter();
  const auto awaited = [this] {
    std::vector<NodeId> peers = outbox.busy_peers();
    std::erase_if(peers, [this](NodeId peer) { return !membership.alive(peer); });
    return peers;
  };
  const ActivityScope finishing{meter, [this] { return traffic.of_all(); }};
  wait([&] { return awaited().empty(); }, {},
       [&] { return fmt::format("its last requests to node {}", awaited().front().value); });
}

void Engine::run(const std::function<void()>& program, bool satellite) {
  try {
    const ProgramScope scope{control, membership, satellite};
    remote_memory.on_new_program();
    program();
    flush();
    group_members = {};
  } catch (const ProgramReset&) {
    // The host asked for this end.
  }
  enter();
  for (const firmware::Caller caller : control.take_callers_to_answer()) system.answer(caller, {});
}

void Engine::serve(Node& node) {
  for (;;) {
    enter();
    std::optional<std::uint32_t> parameter;
    // A new program has all of the memory that the last one held.
    wait([&] { return !remote_memory.fencing() && (parameter = control.take_start()); }, {},
         [] { return ""; });
    run([&, program = control.program] { program(node, *parameter); }, true);
  }
}

}  // namespace weft::driver

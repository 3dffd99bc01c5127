#include "trial_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <span>

#include "ledger.hpp"
#include "record/recorder.hpp"
#include "survivors.hpp"
#include "weft/tb/random.hpp"

namespace weft::faults {
namespace {

namespace reg = adapter::reg;

constexpr int kFewestMessages = 20;
constexpr Cycles kMeanGap{750};       // between a node's messages
constexpr Cycles kPollInterval{500};  // how often a waiting program checks the phase
constexpr Cycles kTimeout{200'000};   // beyond the traffic, and the time that routes take to load

MachineOptions machine_options(const CampaignSettings& settings,
                               const std::vector<Injection>& injections) {
  MachineOptions options{.fault_manager = FaultManagerOptions{}};
  options.cluster.network = settings.options;
  options.cluster.instruments.ignore_crcs = !settings.crcs;
  std::vector<ElementId>& injectable = options.cluster.instruments.injectable;
  for (const auto& [fault, time] : injections) {
    if (fault.type != FaultType::kStateFlip) continue;
    if (std::ranges::count(injectable, ElementId{fault.target}) == 0)
      injectable.push_back({fault.target});
  }
  // Credits make a long link slower, in proportion to its delay.
  const Link slowest = std::ranges::max(settings.topology.links(), {}, &Link::extra_delay);
  options.cluster.time_limit =
      Cycles{(settings.traffic + kTimeout).value * (1 + slowest.extra_delay.value / 25) +
             1000 * std::ssize(injections) * settings.topology.nodes()} +
      (injections.back().time - injections.front().time);
  return options;
}

std::string describe(const std::vector<Injection>& injections) {
  std::string text = to_string(injections.front().fault);
  for (const auto& [fault, time] : std::span{injections}.subspan(1)) {
    text += fmt::format(", then {} at {}", to_string(fault), time.value);
  }
  return text;
}

class TrialRun {
 public:
  TrialRun(const CampaignSettings& settings, const std::vector<Injection>& injections,
           std::uint64_t seed)
      : settings_{settings},
        injections_{injections},
        nodes_{settings.topology.nodes()},
        surviving_{settings.topology, injections},
        random_{seed},
        ledger_{nodes_, seed},
        machine_{settings.topology, machine_options(settings, injections)} {}

  Trial run() {
    start_ = machine_.now();
    const Cycles fault_time = injections_.front().time;
    if (const auto& recorder = settings_.options.recorder) recorder->expect_fault(fault_time);
    plan_traffic();
    for (const Injection& injection : injections_) schedule(injection);
    machine_.cluster().at(start_ + injections_.back().time, [this] { advance_phase(); });

    Trial trial{.fault = describe(injections_), .fault_time = fault_time};
    for (const Injection& injection : injections_) trial.permanent |= injection.fault.permanent();
    bool crashed = false;
    try {
      machine_.run([this](Node& node) { node_program(node); });
    } catch (const HardwareError& error) {
      trial.hang = error.what();
    } catch (const ProgramError&) {
      crashed = true;  // on a message that the driver could make no sense of
    }
    trial.counts = ledger_.counts();
    trial.counts.corrupted += crashed;
    classify(trial);
    measure(trial);
    return trial;
  }

 private:
  enum class Phase { kTraffic, kAfterwards, kOver };

  void schedule(const Injection& injection) {
    const Cycles time = start_ + injection.time;
    inject(machine_, injection.fault, time, random_.next(),
           [this](Node& node) { node_program(node); });
    const Component part = injection.fault.component();
    if (const auto* node = std::get_if<NodeId>(&part)) {
      machine_.cluster().at(time, [this, node = *node] { ledger_.forget(node); });
    }
  }

  // Once the faults are over, a node that was reset must send and receive like any other.
  void plan(NodeId source, NodeId destination, int bytes, Cycles due) {
    const bool cut_off = !surviving_.reach_each_other(source, destination);
    const bool counts =
        phase_ == Phase::kTraffic ? surviving_.connect(source, destination) : !cut_off;
    ledger_.plan({source, destination, 0, bytes, due, counts, cut_off});
  }

  NodeId other_than(NodeId node) { return {(node.value + 1 + random_.below(nodes_ - 1)) % nodes_}; }

  // One message in eight is too long for a packet. Small networks send more, until enough count.
  void plan_traffic() {
    const int rounds = std::max<int>(1, settings_.traffic.value / kMeanGap.value);
    const int gap = settings_.traffic.value / rounds;
    const auto too_few = [&] {
      return surviving_.pairs() > 0 && ledger_.counts().messages < kFewestMessages;
    };
    for (int round = 0; round < rounds || too_few(); ++round) {
      for (NodeId source; source.value < nodes_; ++source.value) {
        const NodeId destination = other_than(source);
        const int bytes = random_.below(random_.chance(0.125) ? 2048 : 513);
        const Cycles due{std::int64_t{std::min(round, rounds - 1)} * gap + random_.below(gap)};
        plan(source, destination, bytes, start_ + due);
      }
    }
  }

  // Plans the messages that show whether the network works after the manager's repairs.
  void plan_afterwards() {
    for (NodeId source; source.value < nodes_; ++source.value) {
      if (machine_.cluster().dead(source)) continue;
      for (int step = 1; step < (settings_.all_pairs ? nodes_ : 2); ++step) {
        const NodeId next{(source.value + step) % nodes_};
        plan(source, settings_.all_pairs ? next : other_than(source), 8, machine_.now());
      }
    }
  }

  // A phase ends once its messages have, and then the manager has found nothing left to do.
  void advance_phase() {
    if (!settled_ && ledger_.settled()) settled_ = machine_.now();
    if (settled_ && machine_.fault_manager().sound_since() >= settled_) {
      settled_.reset();
      phase_ = phase_ == Phase::kTraffic ? Phase::kAfterwards : Phase::kOver;
      if (phase_ == Phase::kOver) return;
      plan_afterwards();
    }
    machine_.cluster().at(machine_.now() + Cycles{100}, [this] { advance_phase(); });
  }

  struct Send {
    LedgerEntry* entry;
    Bytes bytes;
    Pending<void> pending{};
  };

  void node_program(Node& node) {
    Device& device = machine_.cluster().device(node.id());
    if (!settings_.resends) {
      device.write_register(reg::Timeout::kOffset, reg::Timeout::kTick.reset, Privilege::kSystem);
    }
    std::list<Send> sends;
    Pending<Message> incoming = node.start_receive();
    while (phase_ != Phase::kOver) {
      const Cycles wake = std::min(ledger_.next_due(node.id()).value_or(node.now() + kPollInterval),
                                   node.now() + kPollInterval);
      if (wake > node.now()) {
        await(node, incoming, sends, wake - node.now());
        continue;
      }
      LedgerEntry& entry = ledger_.start_next(node.id(), node.now());
      Send& send = sends.emplace_back(Send{&entry, ledger_.contents(entry)});
      send.pending = node.start_send(entry.destination, Tag{entry.number}, send.bytes);
    }
    for (const std::uint32_t counter : {reg::BadPackets::kOffset, reg::Resends::kOffset}) {
      packets_harmed_ |= device.read_register(counter, Privilege::kUser) != 0;
    }
  }

  void await(Node& node, Pending<Message>& incoming, std::list<Send>& sends, Cycles timeout) {
    std::vector<Waitable*> operations{&incoming};
    for (Send& send : sends) operations.push_back(&send.pending);
    std::size_t ready = 0;
    try {
      ready = node.wait_any(operations, timeout);
    } catch (const TimeoutError&) {
      return;
    }

    const auto send = std::next(sends.begin(), ready == 0 ? 0 : ready - 1);
    try {
      if (ready == 0) ledger_.receive(node.id(), incoming.wait(), node.now());
      if (ready > 0) send->pending.wait();
    } catch (const TransferError& error) {
      if (ready > 0) note_failure(*send->entry, error.outcome());
    }
    if (ready == 0) {
      incoming = node.start_receive();
    } else {
      send->entry->send_ended = true;
      sends.erase(send);
    }
  }

  void note_failure(LedgerEntry& entry, Outcome outcome) const {
    entry.failed = true;
    // This failure is how a sender learns of its peer's reset, so the message is not lost.
    if (outcome == Outcome::kPeerReset && surviving_.was_reset(entry.destination))
      entry.counts = false;
  }

  void classify(Trial& trial) {
    const FaultManager& manager = machine_.fault_manager();
    const std::vector<Incident>& incidents = manager.incidents();
    const std::set<Component>& out = manager.out_of_service();
    trial.sound_parts_removed =
        std::ranges::count_if(out, [&](const Component& part) { return surviving_.sound(part); });
    if (incidents.empty()) {
      const bool harmed = packets_harmed_ || trial.counts.harmed() || !trial.hang.empty();
      trial.verdict = harmed ? Verdict::kSilent : Verdict::kMasked;
      return;
    }
    trial.verdict = Verdict::kDetected;
    const auto targeted = [&](const Component& part) {
      return std::ranges::count(injections_, part,
                                [](const Injection& one) { return one.fault.component(); }) > 0;
    };
    trial.located = std::ranges::all_of(incidents, targeted, &Incident::blamed);
    trial.removed = trial.permanent ? avoids_all_broken(out) : std::ranges::any_of(out, targeted);

    // The diagnosis gives only the latest incident for each part.
    for (auto each = incidents.begin(); each != incidents.end(); ++each) {
      if (std::ranges::count(each + 1, incidents.end(), each->blamed, &Incident::blamed) > 0)
        continue;
      trial.diagnosis += fmt::format("{}{}, {}: {}", trial.diagnosis.empty() ? "" : "; ",
                                     to_string(settings_.topology, each->blamed),
                                     each->permanent ? "permanent" : "transient", each->evidence);
    }
  }

  // A broken link needs no verdict of its own if a part at one of its ends is out of service.
  bool avoids_all_broken(const std::set<Component>& out) const {
    std::set<Component> avoided = out;
    for (const Component& part : out) {
      for (const LinkId link : links_of(settings_.topology, part)) avoided.insert(link);
    }
    return std::ranges::all_of(injections_, [&](const Injection& injection) {
      return !injection.fault.permanent() || avoided.contains(injection.fault.component());
    });
  }

  // When the manager had dealt with it, and every message started before then had arrived.
  Cycles recovery_end(const Incident& incident) const {
    Cycles end = incident.handled;
    for (const LedgerEntry* entry : ledger_.entries()) {
      if (entry->counts && entry->arrived && entry->started <= incident.handled) {
        end = std::max(end, *entry->arrived);
      }
    }
    return end - start_;
  }

  void measure(Trial& trial) {
    trial.cycles = machine_.now() - start_;
    trial.delivered.resize(trial.cycles.value / kThroughputInterval.value + 1);
    for (const LedgerEntry* entry : ledger_.entries()) {
      trial.reported += entry->failed && !entry->counts;
      if (!entry->arrived) continue;
      trial.delivered[(*entry->arrived - start_).value / kThroughputInterval.value] += entry->bytes;
    }
    const std::vector<Incident>& incidents = machine_.fault_manager().incidents();
    if (!incidents.empty()) trial.recovery = recovery_end(incidents.back()) - trial.fault_time;
    for (std::size_t i = 1; i < injections_.size(); ++i) {
      const Injection& earlier = injections_[i - 1];
      const auto verdict = std::ranges::find_if(incidents, [&](const Incident& incident) {
        return incident.blamed == earlier.fault.component() &&
               incident.noticed > start_ + earlier.time;
      });
      trial.overlapped +=
          verdict != incidents.end() && recovery_end(*verdict) > injections_[i].time;
    }
    trial.connected_pairs = surviving_.pairs();
  }

  const CampaignSettings& settings_;
  const std::vector<Injection>& injections_;
  const int nodes_;
  const Survivors surviving_;  // the ground truth, which the manager does not know
  Random random_;
  Ledger ledger_;
  Cycles start_;
  Phase phase_ = Phase::kTraffic;
  std::optional<Cycles> settled_;
  bool packets_harmed_ = false;
  Machine machine_;
};

}  // namespace

Trial run_trial(const CampaignSettings& settings, const std::vector<Injection>& injections,
                std::uint64_t seed) {
  return TrialRun{settings, injections, seed}.run();
}

}  // namespace weft::faults

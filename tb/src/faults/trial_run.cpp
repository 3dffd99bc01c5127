#include "trial_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "ledger.hpp"
#include "survivors.hpp"
#include "watch/recorder.hpp"
#include "weft/tb/random.hpp"

namespace weft::faults {
namespace {

namespace reg = adapter::reg;

constexpr int kFewestMessages = 20;
constexpr Cycles kMeanGap{750};       // between a node's messages
constexpr Cycles kLookInterval{500};  // at which programs and the referee look up from waiting
constexpr Cycles kPatience{200'000};  // beyond the traffic, and the time that routes take to load

MachineOptions machine_options(const CampaignSettings& settings, const Fault& fault) {
  MachineOptions options{.fault_manager = FaultManagerOptions{}};
  options.cluster.network = settings.options;
  options.cluster.instruments.ignore_crcs = !settings.crcs;
  if (fault.type == FaultType::kStateFlip)
    options.cluster.instruments.injectable = {{fault.target}};
  // Credits make a long link slower, in proportion to its delay.
  const Link slowest = std::ranges::max(settings.topology.links(), {}, &Link::extra_delay);
  options.cluster.time_limit =
      Cycles{(settings.traffic + kPatience).value * (1 + slowest.extra_delay.value / 25) +
             1000 * settings.topology.nodes()};
  return options;
}

class TrialRun {
 public:
  TrialRun(const CampaignSettings& settings, const Fault& fault, std::uint64_t seed)
      : settings_{settings},
        fault_{fault},
        nodes_{settings.topology.nodes()},
        surviving_{settings.topology, fault},
        random_{seed},
        ledger_{nodes_, seed},
        machine_{settings.topology, machine_options(settings, fault)} {}

  Trial run(Cycles fault_time) {
    start_ = machine_.now();
    broken_ = start_ + fault_time;
    if (const auto& recorder = settings_.options.recorder) recorder->expect_fault(fault_time);
    plan_traffic();
    inject(machine_, fault_, broken_, random_.next(), [this](Node& node) { converse(node); });
    machine_.cluster().at(broken_, [this] {
      const Component part = fault_.component();
      if (const auto* node = std::get_if<NodeId>(&part)) ledger_.forget(*node);
      referee();
    });

    Trial trial{
        .fault = to_string(fault_), .fault_time = fault_time, .permanent = fault_.permanent()};
    bool crashed = false;
    try {
      machine_.run([this](Node& node) { converse(node); });
    } catch (const HardwareError& error) {
      trial.hang = error.what();
    } catch (const ProgramError&) {
      crashed = true;  // on a message that the driver could make no sense of
    }
    trial.counts = ledger_.counts();
    trial.counts.corrupted += crashed;
    judge(trial);
    measure(trial);
    return trial;
  }

 private:
  enum class Phase { kTraffic, kAfterwards, kOver };

  void plan(NodeId source, NodeId destination, int bytes, Cycles due) {
    ledger_.plan({source, destination, 0, bytes, due, surviving_.connect(source, destination)});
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

  // These show whether the network works once the manager has done with it.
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
  void referee() {
    if (!settled_ && ledger_.settled()) settled_ = machine_.now();
    if (settled_ && machine_.fault_manager().sound_since() >= settled_) {
      settled_.reset();
      phase_ = phase_ == Phase::kTraffic ? Phase::kAfterwards : Phase::kOver;
      if (phase_ == Phase::kOver) return;
      plan_afterwards();
    }
    machine_.cluster().at(machine_.now() + Cycles{100}, [this] { referee(); });
  }

  struct Send {
    Letter* letter;
    Bytes bytes;
    Pending<void> pending{};
  };

  void converse(Node& node) {
    Device& device = machine_.cluster().device(node.id());
    if (!settings_.resends) {
      device.write_register(reg::Timeout::kOffset, reg::Timeout::kTick.reset, Privilege::kSystem);
    }
    std::list<Send> sends;
    Pending<Message> incoming = node.start_receive();
    while (phase_ != Phase::kOver) {
      const Cycles wake = std::min(ledger_.next_due(node.id()).value_or(node.now() + kLookInterval),
                                   node.now() + kLookInterval);
      if (wake > node.now()) {
        await(node, incoming, sends, wake - node.now());
        continue;
      }
      Letter& letter = ledger_.start_next(node.id(), node.now());
      Send& send = sends.emplace_back(Send{&letter, ledger_.contents(letter)});
      send.pending = node.start_send(letter.destination, Tag{letter.number}, send.bytes);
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
    } catch (const TransferError&) {
      if (ready > 0) send->letter->failed = true;
    }
    if (ready == 0) {
      incoming = node.start_receive();
    } else {
      send->letter->send_ended = true;
      sends.erase(send);
    }
  }

  void judge(Trial& trial) {
    const FaultManager& manager = machine_.fault_manager();
    const std::vector<Incident>& incidents = manager.incidents();
    if (incidents.empty()) {
      const bool harmed = packets_harmed_ || trial.counts.harmed() || !trial.hang.empty();
      trial.verdict = harmed ? Verdict::kSilent : Verdict::kMasked;
      return;
    }
    trial.verdict = Verdict::kDetected;
    const auto wrong = std::ranges::find_if(
        incidents, [&](const Incident& incident) { return incident.blamed != fault_.component(); });
    trial.located = wrong == incidents.end();
    trial.removed = manager.out_of_service().contains(fault_.component());
    const Incident& told = trial.located ? incidents.back() : *wrong;
    trial.diagnosis = fmt::format("{}, {}: {}", to_string(settings_.topology, told.blamed),
                                  told.permanent ? "permanent" : "transient", told.evidence);
  }

  void measure(Trial& trial) {
    const std::vector<Incident>& incidents = machine_.fault_manager().incidents();
    const Cycles handled = incidents.empty() ? broken_ : incidents.back().handled;
    Cycles recovered = handled;
    trial.cycles = machine_.now() - start_;
    trial.delivered.resize(trial.cycles.value / kThroughputInterval.value + 1);
    for (const Letter* letter : ledger_.letters()) {
      trial.reported += letter->failed && !letter->counts;
      if (!letter->arrived) continue;
      trial.delivered[(*letter->arrived - start_).value / kThroughputInterval.value] +=
          letter->bytes;
      if (letter->counts && letter->started <= handled)
        recovered = std::max(recovered, *letter->arrived);
    }
    if (!incidents.empty()) trial.recovery = recovered - broken_;
    trial.connected_pairs = surviving_.pairs();
  }

  const CampaignSettings& settings_;
  const Fault& fault_;
  const int nodes_;
  const Survivors surviving_;  // by the truth, which the manager does not know
  Random random_;
  Ledger ledger_;
  Cycles start_;
  Cycles broken_;
  Phase phase_ = Phase::kTraffic;
  std::optional<Cycles> settled_;
  bool packets_harmed_ = false;
  Machine machine_;
};

}  // namespace

Trial run_trial(const CampaignSettings& settings, const Fault& fault, Cycles fault_time,
                std::uint64_t seed) {
  return TrialRun{settings, fault, seed}.run(fault_time);
}

}  // namespace weft::faults

#include "record/profiler.hpp"

#include <algorithm>
#include <span>

#include "record/adapter_packet.hpp"

namespace weft {
namespace {

void charge(Profile::Times& times, Activity activity, Cycles cycles) {
  Cycles& sum = activity == Activity::kComputing   ? times.computing
                : activity == Activity::kSending   ? times.sending
                : activity == Activity::kReceiving ? times.receiving
                                                   : times.waiting;
  sum = sum + cycles;
}

}  // namespace

Profiler::Profiler(const Topology& topology, std::vector<NodeId> native)
    : native_{std::move(native)}, stopwatches_(topology.nodes()), profile_{topology} {
  for (NodeId node; node.value < topology.nodes(); ++node.value) {
    taps_.push_back({*topology.link_from(node)});
  }
}

void Profiler::begin(Cycles now) {
  profile_ = {profile_.topology};
  for (const NodeId node : native_) stopwatches_[node.value] = {Activity::kWaiting, now};
  start_ = now;
  running_ = true;
}

void Profiler::end(Cycles now) {
  profile_ = profile(now);
  running_ = false;
}

Profile Profiler::profile(Cycles now) const {
  Profile profile = profile_;
  if (!running_) return profile;
  profile.cycles = now - start_;
  for (const NodeId node : native_) {
    const Stopwatch& stopwatch = stopwatches_[node.value];
    charge(profile.times[node], stopwatch.activity, now - stopwatch.since);
  }
  std::ranges::stable_sort(profile.trace, {}, &Profile::Departure::cycle);
  return profile;
}

void Profiler::on_activity(NodeId node, Activity activity, Cycles now) {
  if (!running_) return;
  const Stopwatch before = std::exchange(stopwatches_[node.value], {activity, now});
  charge(profile_.times[node], before.activity, now - before.since);
}

void Profiler::watch(const Network& network) {
  for (NodeId node; node.value < std::ssize(taps_); ++node.value) {
    Tap& tap = taps_[node.value];
    const LinkTap::Symbol symbol = tap.reader.sample(network.wires(tap.link));
    if (symbol == LinkTap::Symbol::kFirstByte) tap.began = network.now();
    if (symbol == LinkTap::Symbol::kEnd && running_) record(node, tap);
  }
}

void Profiler::record(NodeId source, const Tap& tap) {
  const std::vector<std::uint8_t>& bytes = tap.reader.bytes();
  const RouteEnd routed =
      switch_kind(profile_.topology).follow_route(profile_.topology, source, bytes);
  if (routed.destinations.empty()) return;
  const int payload = adapter_payload_bytes(std::span{bytes}.subspan(routed.route_bytes));
  for (const NodeId destination : routed.destinations) {
    Profile::Flow& flow = profile_.traffic[{source, destination}];
    ++flow.packets;
    flow.payload_bytes += payload;
  }
  ++profile_.packets;
  if (profile_.trace.size() == Profile::kMaxTrace) return;
  profile_.trace.push_back({std::max(tap.began - start_, Cycles{0}), source,
                            routed.destinations.front(),
                            static_cast<int>(bytes.size()) + LinkTap::kTrailerSymbols});
}

}  // namespace weft

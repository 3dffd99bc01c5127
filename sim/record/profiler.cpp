#include "record/profiler.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>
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

// From a packet's end symbol on a node's link to the cycle that a replay calls its delivery, less
// the cycle by which a replay's injection precedes the link. So a think time means the same there.
constexpr Cycles kEndToDelivery{4};

// An adapter's packet ends with this. It covers the header and not the route, so it tells packets
// apart and is the same at both ends.
std::uint32_t closing_crc(const std::vector<std::uint8_t>& bytes) {
  constexpr std::size_t kCrcBytes = sizeof(std::uint32_t);
  if (bytes.size() < kCrcBytes) return 0;
  return boost::endian::load_little_u32(&bytes[bytes.size() - kCrcBytes]);
}

}  // namespace

Profiler::Profiler(const Topology& topology, std::vector<NodeId> native)
    : native_{std::move(native)}, stopwatches_(topology.nodes()), profile_{topology} {
  for (NodeId node; node.value < topology.nodes(); ++node.value) {
    taps_.push_back({*topology.link_from(node)});
    arrival_taps_.push_back({*topology.link_to(node)});
  }
}

void Profiler::begin(Cycles now) {
  profile_ = {profile_.topology};
  under_way_.clear();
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
  for (const NodeId node : native_) profile.times[node] = times(node, now);
  std::ranges::stable_sort(profile.trace, {}, &Profile::Departure::cycle);
  return profile;
}

Profile::Times Profiler::times(NodeId node, Cycles now) const {
  const auto found = profile_.times.find(node);
  Profile::Times so_far = found == profile_.times.end() ? Profile::Times{} : found->second;
  const Stopwatch& stopwatch = stopwatches_[node.value];
  if (running_) charge(so_far, stopwatch.activity, now - stopwatch.since);
  return so_far;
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

    Tap& inward = arrival_taps_[node.value];
    if (inward.reader.sample(network.wires(inward.link)) == LinkTap::Symbol::kEnd && running_) {
      record_arrival(node, inward, network.now());
    }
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
  under_way_.emplace(std::pair{routed.destinations.front(), closing_crc(bytes)},
                     profile_.trace.size());
  profile_.trace.push_back({std::max(tap.began - start_, Cycles{0}), source,
                            routed.destinations.front(),
                            static_cast<int>(bytes.size()) + LinkTap::kTrailerSymbols});
  profile_.trace.back().others.assign(routed.destinations.begin() + 1, routed.destinations.end());
}

void Profiler::record_arrival(NodeId destination, const Tap& tap, Cycles now) {
  const auto [oldest, end] = under_way_.equal_range({destination, closing_crc(tap.reader.bytes())});
  if (oldest == end) return;
  // The tap is at the link's sending end.
  const Cycles delay = profile_.topology.links()[tap.link.value].extra_delay;
  profile_.trace[oldest->second].arrived = now - start_ + delay + kEndToDelivery;
  under_way_.erase(oldest);
}

}  // namespace weft

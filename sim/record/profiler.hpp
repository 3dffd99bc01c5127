// Makes a Profile from what the drivers say that they are doing, and from the nodes' links.
#pragma once

#include <map>

#include "record/link_tap.hpp"
#include "weft/host_driver/activity.hpp"
#include "weft/sim/network.hpp"
#include "weft/sim/profile.hpp"

namespace weft {

class Profiler {
 public:
  Profiler(const Topology& topology, std::vector<NodeId> native);

  void begin(Cycles now);  // forgets the run before
  void end(Cycles now);
  Profile profile(Cycles now) const;  // so far, if it has not ended
  Profile::Times times(NodeId node, Cycles now) const;

  void on_activity(NodeId node, Activity activity, Cycles now);
  void watch(const Network& network);  // before each clock edge

 private:
  struct Stopwatch {
    Activity activity = Activity::kWaiting;
    Cycles since;
  };

  // Follows the packets that leave one node, or that reach it.
  struct Tap {
    LinkId link;
    LinkTap reader{};
    Cycles began{};
  };

  void record(NodeId source, const Tap& tap);
  void record_arrival(NodeId destination, const Tap& tap, Cycles now);

  std::vector<NodeId> native_;
  std::vector<Stopwatch> stopwatches_;
  std::vector<Tap> taps_;
  std::vector<Tap> arrival_taps_;
  // The places in the trace of the packets under way, by destination and CRC-32, oldest first.
  std::multimap<std::pair<NodeId, std::uint32_t>, std::size_t> under_way_;
  Profile profile_;
  Cycles start_;
  bool running_ = false;
};

}  // namespace weft

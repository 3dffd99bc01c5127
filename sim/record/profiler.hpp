// Makes a Profile from what the drivers say that they are doing, and from the nodes' links.
#pragma once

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

  void on_activity(NodeId node, Activity activity, Cycles now);
  void watch(const Network& network);  // before each clock edge

 private:
  struct Stopwatch {
    Activity activity = Activity::kWaiting;
    Cycles since;
  };

  // Follows the packets that leave one node.
  struct Tap {
    LinkId link;
    LinkTap reader{};
    Cycles began{};
  };

  void record(NodeId source, const Tap& tap);

  std::vector<NodeId> native_;
  std::vector<Stopwatch> stopwatches_;
  std::vector<Tap> taps_;
  Profile profile_;
  Cycles start_;
  bool running_ = false;
};

}  // namespace weft

// Follows packets from link to link, by observing the wires. Each kind of link has its own tracker.
#pragma once

#include <functional>
#include <memory>

#include "engine/switch_state.hpp"
#include "record/recording.hpp"
#include "weft/sim/network.hpp"

namespace weft {

// A packet's crossing of one link, joined to the crossing before it.
struct Hop {
  Crossing crossing;
  std::shared_ptr<Hop> previous{};
  RecordedPacket packet{};  // of a first hop: all but the crossings

  // Kept only while a tracker needs them.
  std::vector<std::uint8_t> bytes{};
  bool on_link = true;
  bool passed_on = false;

  const Hop& first_hop() const { return previous ? previous->first_hop() : *this; }
};

class Tracker {
 public:
  // Told of every hop at least once, with a time at which its packet was under way.
  using Listener = std::function<void(const std::shared_ptr<Hop>&, Cycles time)>;

  virtual ~Tracker() = default;

  virtual void watch(const Network& network, const std::vector<SwitchState>& switches) = 0;
  virtual void finish(Cycles now) = 0;  // reports the hops that are under way

  virtual void on_sending(NodeId source, Cycles created) = 0;  // its next packet
  virtual void on_link_fault(LinkId /*link*/, bool /*broken*/) {}
  void restart_numbers() { next_number_ = 0; }  // packets that are under way get none

  // Whether a packet that passes this test is still on a link or in a switch.
  virtual bool any_under_way(const std::function<bool(const Hop& first_hop)>& test) const = 0;

  // The last movement, if packets are under way and it was so long ago that there will be no other.
  virtual std::optional<Event> deadlock(Cycles /*now*/) const { return std::nullopt; }

 protected:
  std::int64_t take_number() { return next_number_++; }

 private:
  std::int64_t next_number_ = 0;
};

}  // namespace weft

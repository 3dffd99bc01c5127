// Follows packets from link to link. No wire names a packet, so one that leaves a switch is known
// by its bytes: they are those of one that went in, less the route that the switch consumed.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "engine/switch_state.hpp"
#include "fabric/switch_kind.hpp"
#include "record/link_tap.hpp"
#include "record/recording.hpp"
#include "weft/sim/network.hpp"

namespace weft {

// A crossing, joined to the one that it came from.
struct Leg {
  Crossing crossing;
  std::shared_ptr<Leg> previous{};
  RecordedPacket packet{};  // of a first leg: all but the crossings

  // Kept until the next leg is found.
  std::vector<std::uint8_t> bytes{};
  bool on_link = true;
  bool passed_on = false;

  const Leg& first_leg() const { return previous ? previous->first_leg() : *this; }
};

class Tracker {
 public:
  // Told of a leg when it leaves its link, and again if it goes no further than the switch there.
  using Listener = std::function<void(const std::shared_ptr<Leg>&, Cycles now)>;

  Tracker(const Topology& topology, Listener listener);

  void watch(const Network& network, const std::vector<SwitchState>& switches);
  void finish(Cycles now);  // tells of the legs that are under way

  void on_sending(NodeId source, Cycles created);  // its next packet
  void on_link_fault(LinkId link, bool broken);
  void restart_numbers();  // packets that are under way get none

  // Whether a packet that passes this test is still on a link or in a switch.
  bool any_under_way(const std::function<bool(const Leg& first_leg)>& test) const;

 private:
  struct Wire {
    LinkTap tap{};
    bool broken = false;
    std::shared_ptr<Leg> leg{};
    std::optional<Cycles> next_created{};
    std::deque<std::shared_ptr<Leg>> unread{};  // whose routes the far switch has yet to read
    std::shared_ptr<Leg> last_read{};
  };

  struct Switch {
    std::vector<std::optional<LinkId>> inputs{};
    std::deque<std::shared_ptr<Leg>> inside{};  // oldest first
    int drained_cycles = 0;                     // for which it has held nothing
    int sending = 0;                            // outputs in mid-packet
  };

  void watch_link(LinkId link, const LinkWires& wires, Cycles now);
  void begin_leg(LinkId link);
  void end_leg(LinkId link, Cycles now);
  void read_header(Leg& leg, NodeId source) const;
  std::shared_ptr<Leg> find_previous(const Leg& leg, ElementPort output) const;
  void watch_inputs(const Switch& element, const SwitchState& state, Cycles now);
  void retire_legs(Switch& element, const SwitchState& state, bool reset, Cycles now);
  bool has_arrived(const Leg& leg, Cycles by) const;
  const std::vector<std::uint8_t>& bytes_of(const Leg& leg) const;

  Topology topology_;
  const SwitchKind& kind_;
  Listener listener_;
  std::vector<Wire> wires_;
  std::vector<Switch> switches_;
  std::int64_t next_number_ = 0;
};

}  // namespace weft

// Follows packets over byte-wide links. No wire names a packet, so one that leaves a switch is
// known by its bytes: they are those of one that went in, less the route that the switch consumed.
#pragma once

#include <deque>

#include "fabric/switch_kind.hpp"
#include "record/link_tap.hpp"
#include "record/tracker.hpp"

namespace weft {

// Tells its listener of a hop when it leaves its link, and again if it goes no further than the
// switch there.
class ByteTracker final : public Tracker {
 public:
  ByteTracker(const Topology& topology, Listener listener);

  void watch(const Network& network, const std::vector<SwitchState>& switches) override;
  void finish(Cycles now) override;
  void on_sending(NodeId source, Cycles created) override;
  void on_link_fault(LinkId link, bool broken) override;
  bool any_under_way(const std::function<bool(const Hop& first_hop)>& test) const override;

 private:
  struct Wire {
    LinkTap tap{};
    bool broken = false;
    std::shared_ptr<Hop> hop{};
    std::optional<Cycles> next_created{};
    std::deque<std::shared_ptr<Hop>> unread{};  // whose routes the far switch has yet to read
    std::shared_ptr<Hop> last_read{};
  };

  struct Switch {
    std::vector<std::optional<LinkId>> inputs{};
    std::deque<std::shared_ptr<Hop>> inside{};  // oldest first
    int drained_cycles = 0;                     // for which it has held nothing
    int sending = 0;                            // outputs in mid-packet
  };

  void watch_link(LinkId link, const LinkWires& wires, Cycles now);
  void begin_hop(LinkId link);
  void end_hop(LinkId link, Cycles now);
  void read_header(Hop& hop, NodeId source) const;
  std::shared_ptr<Hop> find_previous(const Hop& hop, ElementPort output) const;
  void watch_inputs(const Switch& element, const SwitchState& state, Cycles now);
  void retire_hops(Switch& element, const SwitchState& state, bool reset, Cycles now);
  bool has_arrived(const Hop& hop, Cycles by) const;
  const std::vector<std::uint8_t>& bytes_of(const Hop& hop) const;

  Topology topology_;
  const SwitchKind& kind_;
  Listener listener_;
  std::vector<Wire> wires_;
  std::vector<Switch> switches_;
};

}  // namespace weft

// A heartbeat failure detector. A beat is a remote call, which any node's firmware answers. It uses
// the system channel, so neither a full queue nor a long transfer can delay it.
#pragma once

#include <map>

#include "device_bus.hpp"
#include "program_control.hpp"
#include "weft/firmware/system.hpp"

namespace weft::driver {

class Membership {
 public:
  using System = firmware::System<DeviceBus, ProgramControl>;

  Membership(Device& device, System& system, ProgramControl& control)
      : device_{device}, system_{system}, control_{control} {}

  void watch(const std::vector<NodeId>& peers, MembershipHandler handler, Heartbeat heartbeat);
  void forget_handler() { handler_ = {}; }
  void stop() { peers_.clear(); }

  bool alive(NodeId peer) const;  // true of one that is not watched
  bool lost_since(NodeId peer, Cycles time) const;

  std::optional<Cycles> next_due() const;
  void serve();  // call this after serving the system channel

 private:
  struct Peer {
    firmware::Pending beat;
    Cycles sent;
    std::optional<Cycles> delivered_within;  // of an overdue beat
    Cycles due;                              // to send a beat, or to give up on one
    bool alive = true;
    std::optional<Cycles> lost;  // when it was last found lost
    std::optional<std::uint32_t> life;
  };

  bool may_beat() const;
  bool may_be_congested(const Peer& peer) const;
  void send_beat(NodeId id, Peer& peer);
  void on_beat_reply(NodeId id, Peer& peer, firmware::Answer answer);
  void set_alive(NodeId id, Peer& peer, bool now_alive);

  Device& device_;
  System& system_;
  ProgramControl& control_;
  MembershipHandler handler_;
  Heartbeat heartbeat_;
  std::map<NodeId, std::shared_ptr<Peer>> peers_;
};

}  // namespace weft::driver

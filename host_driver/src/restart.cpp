// The part of the Engine that deals with restarts: this node's own, and its peers'.
#include <algorithm>

#include "engine.hpp"

namespace weft::driver {

// The notice carries the reset's time, since whatever a peer began later is unaffected. The
// firmware backs off its retries by a notice's age, so that age is limited.
void Engine::announce_reset(Cycles reset_at) {
  constexpr Cycles kOldestNotice{1 << 16};
  const Cycles began = inbox.incarnation_began();
  incarnations.on_announcement();
  system.announce_reset(std::clamp(reset_at, began - kOldestNotice, began).value);
}

void Engine::restart_channel(std::optional<std::uint32_t> new_partition_size) {
  membership.stop();
  outbox.cancel_all();
  if (control.resetting()) remote_memory.revoke_programs_regions();
  remote_memory.revoke_withdrawn();
  const std::uint32_t status = firmware::await_writes(bus(Privilege::kUser));

  // Messages that arrived while the partition was changing may carry either one's numbers.
  std::vector<NodeId> unread;
  if (adapter::reg::Status::kUserInbound.get(status) != 0) unread = inbox.discard_queue();
  firmware::NodeSet concerned;
  incarnations.add_real_numbers(unread, concerned);
  incarnations.add_real_numbers(inbox.restart(), concerned);
  incarnations.add_real_numbers(obligations.restart(), concerned);
  if (control.resetting()) {
    incarnations.add_real_numbers({group_members.begin(), group_members.end()}, concerned);
    group_members.clear();
  }
  if (new_partition_size) {
    incarnations.change_partition(*new_partition_size);
    incarnations.add_real_numbers(unread, concerned);
  }
  concerned.erase(real_id().value);

  // What a peer begins from this time on can only reach the new incarnation.
  const Cycles time = inbox.incarnation_began();
  if (control.resetting()) {
    control.life = firmware::life_at(time.value, firmware::Restart::kUserChannel);
  }
  owes_release_ = false;
  sender.cancel_all();
  open_channel();
  if (concerned.empty()) return;
  incarnations.on_announcement();
  system.announce(firmware::Restart::kUserChannel, concerned, time.value);
}

// An offer's bytes may be reused only once its key is gone, and all offers share one key.
void Engine::renew_offers() {
  remote_memory.retire(sender.change_key(remote_memory.open_offers()));
  if (size() > 0) remote_memory.fence(id());
}

void Engine::handle_restarts() {
  for (const PeerRestart& restart : incarnations.take_restarts()) {
    // Whatever the old incarnation had answered came before its notice, and still counts.
    outbox.reap();
    take_known_entries();
    if (const firmware::Inbound entry = mailbox_.peek()) take(entry);
    take_known_entries();

    obligations.on_peer_restart(restart.peer, restart.time);
    const bool failed_sends = sender.on_peer_restart(restart);
    const bool failed_requests = inbox.on_peer_restart(restart);
    if (restart.whole_node && (failed_sends || failed_requests)) {
      // The adapter will fail its next request to that peer. The reset is already reported, so an
      // empty get absorbs that failure, and the program can retry at once.
      outbox.add({restart.peer, {{.operation = firmware::Operation::kGet}}});
    }
  }
}

void Engine::take_known_entries() {
  while (const firmware::Inbound entry = mailbox_.peek_known()) take(entry);
}

}  // namespace weft::driver

#include "operations.hpp"

#include <fmt/core.h>

#include "names.hpp"

namespace weft::driver {

// The adapter would refuse a bad peer too, but only after the requests ahead of it had ended.
void check_peer(Engine& engine, NodeId peer) {
  if (peer == kAnyNode) throw UsageError{"kAnyNode is for receives and probes; name the peer"};
  check_member(peer, engine.size());
}

void check_destination(Engine& engine, NodeId peer) {
  check_peer(engine, peer);
  if (engine.membership.alive(peer)) return;
  throw TransferError{fmt::format("reaching node {}", peer.value), peer, Outcome::kUnreachable};
}

std::shared_ptr<SendTask> begin_send(Engine& engine, const Outgoing& message) {
  check_destination(engine, message.peer);
  if (!message.wide_tag) check_tag(message.tag);
  const ActivityScope sending{engine.meter, Activity::kSending};
  // A long message that is sent again after a failure may need the room that it had before.
  if (engine.remote_memory.fencing() && !engine.control.in_handler() &&
      !engine.memory.offered.try_allocate(message.bytes.size())) {
    engine.wait([&] { return !engine.remote_memory.fencing(); }, {},
                [] { return "its adapter to finish with earlier messages"; });
  }
  return engine.sender.start(message);
}

Pending<Message> launch_request(const std::shared_ptr<Engine>& engine, const Outgoing& request) {
  auto sent = begin_send(*engine, request);
  return launch<Message>(
      engine, engine->inbox.start(request.peer, request.tag, std::nullopt, std::move(sent)));
}

}  // namespace weft::driver

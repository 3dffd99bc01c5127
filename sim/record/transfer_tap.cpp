#include "record/transfer_tap.hpp"

#include "host_driver/link_news.hpp"
#include "record/adapter_packet.hpp"

namespace weft {

TransferTap::TransferTap(const Topology& topology, const Drivers& drivers) : drivers_{drivers} {
  for (NodeId node; node.value < topology.nodes(); ++node.value) {
    inlets_.push_back({*topology.link_to(node)});
  }
}

void TransferTap::watch(const Network& network) {
  for (NodeId node; node.value < std::ssize(inlets_); ++node.value) {
    Inlet& inlet = inlets_[node.value];
    const LinkTap::Symbol symbol = inlet.reader.sample(network.wires(inlet.link));
    if (symbol == LinkTap::Symbol::kCrcLow) on_packet(node, inlet.reader);
  }
}

void TransferTap::on_packet(NodeId node, const LinkTap& reader) {
  using Kind = StreamPacket::Kind;
  const std::optional<StreamPacket> packet = user_stream_packet(reader.bytes());
  if (!packet || packet->destination != node || reader.marked_bad()) return;
  const NodeId peer = packet->source;

  if (packet->kind == Kind::kData) {
    const auto last = last_of_get_.find({peer, node});
    if (last == last_of_get_.end() || last->second != packet->sequence) return;
    last_of_get_.erase(last);
    driver::LinkNews{*drivers_.at(peer)}.on_get_answered(node);
    return;
  }

  const auto found = drivers_.find(node);
  if (found == drivers_.end()) return;
  driver::LinkNews news{*found->second};
  if (packet->kind == Kind::kGet) {
    last_of_get_.erase({node, peer});
    if (packet->last) last_of_get_[{node, peer}] = packet->sequence;
    news.on_get(peer, packet->address);
  } else if (packet->kind != Kind::kOpen) {
    news.on_acknowledgment(peer, packet->kind == Kind::kRefusal);
  } else if (const auto opener = drivers_.find(peer); opener != drivers_.end()) {
    // A first fetch begins here, and congestion may delay its first get for long.
    const std::optional<Address> address = driver::LinkNews{*opener->second}.get_under_way(node);
    if (address) news.on_get(peer, *address);
  }
}

}  // namespace weft

#include "host_driver/link_news.hpp"

#include "engine.hpp"

namespace weft::driver {

void LinkNews::begin() { engine_.traffic.expect_news(); }

void LinkNews::on_acknowledgment(NodeId peer, bool refused) {
  if (engine_.traffic.set_refusing(peer, refused)) engine_.meter.refresh();
}

void LinkNews::on_get(NodeId peer, Address address) {
  if (engine_.traffic.set_fetched(peer, engine_.sender.offer_at(address))) engine_.meter.refresh();
}

void LinkNews::on_get_answered(NodeId peer) {
  if (engine_.traffic.set_fetched(peer, nullptr)) engine_.meter.refresh();
}

std::optional<Address> LinkNews::get_under_way(NodeId peer) const {
  for (const NodeId busy : engine_.outbox.busy_peers()) {
    if (engine_.incarnations.real_number(busy) != peer) continue;
    const firmware::Request& request = engine_.outbox.oldest_request(busy);
    if (request.operation == firmware::Operation::kGet) return request.remote;
  }
  return std::nullopt;
}

}  // namespace weft::driver

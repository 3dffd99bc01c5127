// Follows the two tables for every destination and draw, as routers would, sharing no code with
// the library's check, which takes the draws together.
#pragma once

#include <map>
#include <set>

#include "helpers.hpp"

namespace weft::topology_test {

class TableAudit {
 public:
  using Channel = std::pair<int, int>;  // a link and a virtual channel

  explicit TableAudit(const Routes& routes)
      : topology_{routes.topology()}, tables_{*routes.tables()} {
    for (to_ = {0}; to_.value < topology_.nodes(); ++to_.value) {
      for (draw_ = 0; draw_ < tables_.draws(); ++draw_) {
        escapes_.clear();
        for (NodeId from; from.value < topology_.nodes(); ++from.value) {
          const int entry_vcs = tables_.ordered() ? 1 : topology_.routers()->vcs;
          for (int vc = 0; vc < entry_vcs; ++vc) follow({topology_.link_from(from)->value, vc});
        }
      }
    }
  }

  std::set<int> vcs_between_routers;
  int most_channels_offered = 0;

  // Removes channels that wait for nothing until none is left, or only cycles and their tails.
  bool can_deadlock() const {
    auto waits = waits_;
    const auto is_free = [&](const auto& entry) {
      return std::ranges::none_of(entry.second, [&](Channel next) { return waits.contains(next); });
    };
    while (std::erase_if(waits, is_free) > 0) {
    }
    return !waits.empty();
  }

 private:
  bool is_escape(Channel channel) const {
    return (tables_.adaptive_vcs() >> channel.second & 1) == 0;
  }

  // Returns the escape channels that a packet on this one can ask for next, however indirectly.
  const std::set<Channel>& follow(Channel channel) {
    const auto [entry, is_new] = escapes_.try_emplace(channel);
    std::set<Channel>& escapes = entry->second;
    if (!is_new) return escapes;
    const Link& link = topology_.links()[channel.first];
    if (const auto* node = std::get_if<NodeId>(&link.to)) {
      EXPECT_EQ(*node, to_);
      EXPECT_TRUE(!tables_.ordered() || channel.second == 0);
      return escapes;
    }
    if (joins_two_elements(link)) vcs_between_routers.insert(channel.second);

    const auto input = std::get<ElementPort>(link.to);
    const OutputChannels a = tables_.by_destination(input, channel.second, to_);
    const OutputChannels b = tables_.by_draw(input, channel.second, draw_);
    int offered = 0;
    bool can_escape = false;
    for (int port = 0; port < kMaxRouterPorts; ++port) {
      for (int vc = 0; ((a[port] & b[port]) >> vc) != 0; ++vc) {
        if (((a[port] & b[port]) >> vc & 1) == 0) continue;
        const Channel next{topology_.link_from(at(input.element.value, port)).value().value, vc};
        const std::set<Channel>& further = follow(next);
        ++offered;
        if (is_escape(next)) {
          can_escape = true;
          escapes.insert(next);
        } else {
          escapes.insert(further.begin(), further.end());
        }
      }
    }
    EXPECT_TRUE(can_escape) << to_string(link.to) << " to node " << to_.value << " draw " << draw_;
    most_channels_offered = std::max(most_channels_offered, offered);
    if (is_escape(channel)) waits_[channel].insert(escapes.begin(), escapes.end());
    return escapes;
  }

  const Topology& topology_;
  const RouteTables& tables_;
  NodeId to_;
  int draw_ = 0;
  std::map<Channel, std::set<Channel>> escapes_;
  std::map<Channel, std::set<Channel>> waits_;
};

}  // namespace weft::topology_test

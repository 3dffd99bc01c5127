// Making a group, and its barrier.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "../names.hpp"
#include "collective.hpp"

namespace weft {

Group::Group(Node& node, std::vector<NodeId> members, Context context)
    : node_{&node}, members_{std::move(members)}, context_{context} {
  driver::check_context(context);
  std::set<NodeId> seen;
  for (const NodeId member : members_) {
    if (member.value < 0 || member.value >= node.size()) {
      throw UsageError{fmt::format("a group's members are nodes 0 to {}, and there is no node {}",
                                   node.size() - 1, member.value)};
    }
    if (seen.insert(member).second) continue;
    throw UsageError{fmt::format("node {} is in the group twice", member.value)};
  }
  if (!seen.contains(node.id())) {
    throw UsageError{fmt::format("node {} makes a group that it is not in", node.id().value)};
  }
  rank_ = static_cast<int>(std::ranges::find(members_, node.id()) - members_.begin());
  made_ = node.now();
  driver::Collective::engine_of(*this)->group_members.insert(members_.begin(), members_.end());
}

Group::Group(Node& node, Context context)
    : Group{node, driver::first_nodes(node.size()), context} {}

// A dissemination barrier: each round doubles the members that one has heard from. An adapter's
// cost per packet is so high that a larger radix, with fewer rounds, is slower.
void Group::barrier(Timeout timeout) {
  driver::Collective call{*this, driver::Collective::kBarrier, timeout};
  for (int heard = 1; heard < size(); heard *= 2) {
    call.send(call.ahead(heard), {});
    call.receive(call.ahead(-heard));
  }
  call.finish();
}

}  // namespace weft

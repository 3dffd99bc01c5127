// Making a group, and its barrier.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "../names.hpp"
#include "collective.hpp"

namespace weft {
namespace {

// A rank's partner in a butterfly, in the round after it has heard from a run of so many ranks.
// The last two rounds join the group's quarters, which any two of the three ways to pair them will
// do. Ranks differ in the two that they take: otherwise all of a quarter's packets would go to one
// other quarter at once, and on boards of 16 nodes they would queue for the four cables to it.
int butterfly_partner(int rank, int size, int heard) {
  const int quarter = size / 4;
  if (size < 4 || heard < quarter) return rank ^ heard;
  const int pairing = (rank % quarter / 4 + heard / quarter - 1) % 3;
  return rank ^ ((pairing + 1) * quarter);
}

}  // namespace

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

// Each round doubles the members that one has heard from: by a butterfly, which keeps the early
// rounds among neighbours, or by dissemination if the size is no power of two. An adapter's cost
// per packet is so high that a larger radix, with fewer rounds, is slower.
void Group::barrier(Timeout timeout) {
  driver::Collective call{*this, driver::Collective::kBarrier, timeout};
  const bool butterfly = std::has_single_bit(members_.size());
  for (int heard = 1; heard < size(); heard *= 2) {
    const int to = butterfly ? butterfly_partner(rank_, size(), heard) : call.ahead(heard);
    call.send(to, {});
    call.receive(butterfly ? to : call.ahead(-heard));
  }
  call.finish();
}

}  // namespace weft

#include "rank_state.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::mpi {
namespace {

std::string real_activity(const RankState& rank) {
  switch (rank.call) {
    case Call::kIntroduce:
    case Call::kFence:
      return "waits for the other ranks";
    case Call::kLookUp:
      return "waits for another rank to use its port";
    case Call::kSleep:
      return "waits for its end";
    default:
      return "waits for " + rank.provider->awaited();
  }
}

}  // namespace

std::string where_ranks_are(const Job& job, const std::vector<RankState>& ranks,
                            const std::vector<WaitingNode>& nodes) {
  std::string text;
  for (const RankState& rank : ranks) {
    if (rank.stage == Stage::kSpare) continue;
    const auto found = std::ranges::find(nodes, job.nodes[rank.number], &WaitingNode::node);
    const WaitingNode node = found == nodes.end() ? WaitingNode{} : *found;
    text += "\n  " + job.name_of(rank.number);
    if (rank.stage == Stage::kRunning) {
      text += fmt::format(", in {}, {}", rank.function,
                          rank.is_real() ? real_activity(rank) + node.unreceived : node.activity);
    } else if (rank.stage == Stage::kFinalized) {
      text += " has called MPI_Finalize" + node.unreceived;
    } else {
      text += " exited without calling MPI_Init" + node.unreceived;
    }
  }
  return text;
}

}  // namespace weft::mpi

#include "job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/calls.hpp"

namespace weft::mpi {

NodeId Job::node_of(int rank) const { return rank == kWildcard ? kAnyNode : nodes.at(rank); }

int Job::rank_on(NodeId node) const {
  return static_cast<int>(std::ranges::find(nodes, node) - nodes.begin());
}

std::string Job::name_of(int rank) const {
  const int node = nodes.at(rank).value;
  if (rank >= ranks) return fmt::format("the spawned rank on node {}", node);
  return node == rank ? fmt::format("rank {}", node) : fmt::format("rank {} (node {})", rank, node);
}

}  // namespace weft::mpi

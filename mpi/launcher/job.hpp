// An MPI program to run, and what came of it.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "call_log.hpp"
#include "weft/sim/machine.hpp"

namespace weft::mpi {

struct Job {
  std::vector<std::string> command;  // the program and its arguments
  int ranks = 0;                     // that it starts with
  // By rank, and then the spare nodes. A rank that is spawned has the next of those, and its place
  // here is its number within the launcher.
  std::vector<NodeId> nodes;
  double clock_hz = 0;         // that the ranks' clocks count
  Cycles poll_limit{};         // for how long the ranks may do nothing but poll in vain
  int silent_seconds = 0;      // of real time, for which one rank may keep the others waiting
  std::FILE* output = stdout;  // where their standard output goes
  // The longest that a poll waits, if the call before it was a poll in vain. It replaces back-off.
  std::optional<Cycles> poll_sleep{};
  std::optional<double> node_speed{};  // over this computer's; without it, computing is free
  bool profile = false;                // which the machine must be recording too
  bool timeline = false;               // needs `profile`
  bool has_faults = false;
  std::function<void(const std::string&)> notice{};  // for the user, as the job runs

  NodeId node_of(int rank) const;  // kAnyNode for a wildcard
  int rank_on(NodeId node) const;
  std::string name_of(int rank) const;
};

struct JobResult {
  int exit_status = 0;
  std::string failure{};     // why the run was cut short, if it was
  Cycles cycles{};           // until the last rank called MPI_Finalize
  std::string mpi{};         // its name and version, if any rank called MPI_Init
  Cycles overslept{};        // the most that back-off can have delayed a rank
  bool has_threads = false;  // in MPI, beside the one that started it
  CallRecord calls{};
};

}  // namespace weft::mpi

// The variables that each rank's process starts with.
#pragma once

#include <string>
#include <vector>

#include "descriptor.hpp"
#include "job.hpp"

namespace weft::mpi {

// How one rank is started.
struct Launch {
  std::vector<std::string> command;
  int first = 0;                         // the number of its world's rank 0
  int size = 0;                          // of that world
  int program = 0;                       // which of the world's it runs
  std::string folder{};                  // if not the launcher's
  std::vector<std::string> variables{};  // beside the job's
};

// It must outlive the processes.
class RankEnvironment {
 public:
  explicit RankEnvironment(const Job& job);

  bool preloads() const { return preloads_; }  // false if Weft's library is missing
  std::vector<std::string> variables(const Launch& launch, int number, int socket) const;

 private:
  Descriptor libraries_;
  bool preloads_ = false;
  std::vector<std::string> common_;
};

}  // namespace weft::mpi

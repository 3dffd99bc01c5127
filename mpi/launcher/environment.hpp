// The variables that each rank's process starts with.
#pragma once

#include <string>
#include <vector>

#include "descriptor.hpp"
#include "job.hpp"

namespace weft::mpi {

// It must outlive the processes.
class RankEnvironment {
 public:
  explicit RankEnvironment(const Job& job);

  bool preloads() const { return preloads_; }  // false if Weft's library is missing
  std::vector<std::string> variables(int rank, int socket) const;

 private:
  Descriptor libraries_;
  bool preloads_ = false;
  std::vector<std::string> common_;
};

}  // namespace weft::mpi

// Open MPI keeps an open file's shared pointer beside it, in FILE-JOB-PROCESS.lock. A job that
// fails never closes the file, so this removes what is left.
#pragma once

#include <set>
#include <string>
#include <utility>

namespace weft::mpi {

class LockFiles {
 public:
  LockFiles() = default;
  LockFiles(const LockFiles&) = delete;
  LockFiles& operator=(const LockFiles&) = delete;
  ~LockFiles();

  void on_open(const std::string& file, int process) { opened_.emplace(file, process); }

 private:
  std::set<std::pair<std::string, int>> opened_;
};

}  // namespace weft::mpi

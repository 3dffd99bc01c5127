// The process of one rank, and the launcher's end of its socket.
#pragma once

#include <sys/types.h>

#include <optional>

#include "descriptor.hpp"
#include "environment.hpp"
#include "job.hpp"
#include "protocol/frame.hpp"

namespace weft::mpi {

struct Exit {
  int status = 0;  // as a shell gives it
  int signal = 0;  // that ended it, if one did
};

// A process has neither made a call nor ended in the time allowed.
struct Silent {};

class Process {
 public:
  Process(const Job& job, const RankEnvironment& environment, const Launch& launch,
          int rank);  // throws InputError
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();  // ends it, and whatever it has started

  void send(Frame& frame);
  std::optional<Frame> receive(int seconds);  // empty once it will send no more; throws Silent
  Exit wait(int seconds);                     // throws Silent

 private:
  bool running() const;
  void end();

  Descriptor socket_;
  pid_t id_ = 0;
  bool has_own_group_ = false;
};

}  // namespace weft::mpi

// A rank's end of its socket to `weft mpirun`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "protocol/calls.hpp"
#include "protocol/frame.hpp"

namespace weft::mpi {

// Sets `later` to `earlier` combined with it. Both are aligned for any type.
using Combine = std::function<void(Piece& earlier, Piece& later)>;

class Connection {
 public:
  // Ends the process, with a message, unless `weft mpirun` started it.
  Connection();

  const char* function = "";  // the name of the MPI function under way

  Frame begin(Call call);
  // Returns the results of a frame from begin(). If the launcher has gone, so does the process.
  Frame ask(Frame& call, const Combine& combine = {});
  [[noreturn]] void abort(int status, const std::string& why);

  // Each reading is later than the last, so that a loop which watches the clock ends.
  std::int64_t read_clock();

 private:
  int socket_ = -1;
  std::int64_t now_ = 0;
  std::int64_t last_reading_ = -1;
  bool clock_was_read_ = false;
};

}  // namespace weft::mpi

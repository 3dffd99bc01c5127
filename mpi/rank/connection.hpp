// A rank's end of its socket to `weft mpirun`.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>

#include "protocol/calls.hpp"
#include "protocol/frame.hpp"
#include "rank/clock.hpp"

namespace weft::mpi {

// Sets `later` to `earlier` combined with it. Both are aligned for any type.
using Combine = std::function<void(Piece& earlier, Piece& later)>;

class Connection {
 public:
  // Ends the process, with a message, unless `weft mpirun` started it.
  Connection();

  // Tells the launcher, and the clock, which MPI function the rank is in.
  class Scope {
   public:
    Scope(Connection& connection, const char* function, bool continues = false);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Connection& connection_;
    std::lock_guard<std::recursive_mutex> lock_;
    const char* outer_function_;
    bool outer_has_asked_;
  };

  const char* function() const { return function_; }
  bool has_asked() const { return has_asked_; }  // in this call of that function

  Frame begin(Call call);
  // Returns the results of a frame from begin(). If the launcher has gone, so does the process.
  Frame ask(Frame& call, const Combine& combine = {});
  Frame ask(Call call);  // one with no arguments

  Welcome join(bool real, std::string_view mpi_name);
  void leave();
  [[noreturn]] void abort(int status, const std::string& why);
  [[noreturn]] void abort_with_code(int code);  // for MPI_Abort

 private:
  static void sleep(void* connection, std::int64_t cycles);

  Clock& clock_ = Clock::get();
  std::recursive_mutex mutex_;  // since one thread may sleep while another calls MPI
  int socket_ = -1;
  const char* function_ = "MPI_other";  // one that Weft does not know
  bool has_asked_ = false;
};

// With line buffering, output appears in simulated order, and survives a rank's crash.
void buffer_output_by_line();

}  // namespace weft::mpi

// What a real MPI does with this computer's files, made repeatable, and kept from leaving any
// behind.
#include "preload/host_files.hpp"

#include <aio.h>
#include <glob.h>
#include <sys/mman.h>
#include <unistd.h>

#include <span>

#include "preload/real_rank.hpp"

namespace weft::mpi {
namespace {

// MPI would poll a file's transfer for as long as the host took, and the run would not repeat.
template <typename Request>
int finish_transfer(int started, Request* request) {
  if (started != 0 || !RealRank::thread_is_in_call()) return started;
  const auto* control = reinterpret_cast<const aiocb*>(request);
  while (aio_error(control) == EINPROGRESS) aio_suspend(&control, 1, nullptr);
  return 0;
}

}  // namespace

void remove_lock_file(std::string_view file) {
  std::string pattern;
  for (const char letter : file) pattern += letter == '/' ? "/" : std::string{'\\', letter};
  pattern += "-[0-9]*-" + std::to_string(getpid()) + ".lock";
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  for (const char* path : std::span{found.gl_pathv, found.gl_pathc}) unlink(path);
  globfree(&found);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_TRANSFER(name, Request)                           \
  WEFT_EXPORT int name(Request* request) noexcept {            \
    return finish_transfer(WEFT_NEXT(name)(request), request); \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

WEFT_TRANSFER(aio_read, aiocb)
WEFT_TRANSFER(aio_write, aiocb)
WEFT_TRANSFER(aio_read64, aiocb64)
WEFT_TRANSFER(aio_write64, aiocb64)

// MPICH names memory for its node's ranks even if it is the only one. This memory has no name, so
// no other process can share it, and none is left after a crash.
WEFT_EXPORT int shm_open(const char* name, int flags, mode_t mode) {
  if (RealRank::thread_is_in_call()) return memfd_create("mpi", MFD_CLOEXEC);
  return WEFT_NEXT(shm_open)(name, flags, mode);
}

WEFT_EXPORT int shm_unlink(const char* name) {
  return RealRank::thread_is_in_call() ? 0 : WEFT_NEXT(shm_unlink)(name);
}

}  // extern "C"
}  // namespace weft::mpi

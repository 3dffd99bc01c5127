#include "lock_files.hpp"

#include <fmt/core.h>
#include <glob.h>

#include <cstdio>
#include <span>

namespace weft::mpi {

LockFiles::~LockFiles() {
  for (const auto& [file, process] : opened_) {
    std::string pattern;
    for (const char letter : file) pattern += letter == '/' ? "/" : std::string{'\\', letter};
    glob_t found{};
    glob(fmt::format("{}-[0-9]*-{}.lock", pattern, process).c_str(), 0, nullptr, &found);
    for (const char* path : std::span{found.gl_pathv, found.gl_pathc}) std::remove(path);
    globfree(&found);
  }
}

}  // namespace weft::mpi

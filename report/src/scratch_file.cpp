#include "report/scratch_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace weft::report {
namespace {

[[noreturn]] void fail_to_write() {
  throw std::system_error{errno, std::generic_category(), "cannot write a temporary file"};
}

}  // namespace

ScratchFile::ScratchFile(std::string_view contents) {
  if (!file_ || std::fwrite(contents.data(), 1, contents.size(), file()) != contents.size() ||
      std::fflush(file()) != 0) {
    fail_to_write();
  }
  std::rewind(file());
}

std::string ScratchFile::contents() const {
  const int descriptor = fileno(file());
  const off_t size = lseek(descriptor, 0, SEEK_END);
  std::string bytes(std::max<off_t>(size, 0), '\0');
  // The other process may have ignored a failed write. If the disk is full, this write fails too.
  if (pwrite(descriptor, "", 1, size) != 1 || ftruncate(descriptor, size) != 0) fail_to_write();
  std::rewind(file());
  if (std::fread(bytes.data(), 1, bytes.size(), file()) != bytes.size()) fail_to_write();
  return bytes;
}

}  // namespace weft::report

#include "output/scratch_file.hpp"

#include <cerrno>
#include <system_error>

namespace weft::cli {

ScratchFile::ScratchFile(std::string_view contents) {
  if (!file_ || std::fwrite(contents.data(), 1, contents.size(), file()) != contents.size() ||
      std::fflush(file()) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot write a temporary file"};
  }
  std::rewind(file());
}

std::string ScratchFile::contents() const {
  std::fseek(file(), 0, SEEK_END);
  std::string bytes(std::ftell(file()), '\0');
  std::rewind(file());
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file()));
  return bytes;
}

}  // namespace weft::cli

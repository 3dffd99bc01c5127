// A nameless file that another process reads or writes. Unlike a pipe, it blocks neither side.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace weft::report {

class ScratchFile {
 public:
  explicit ScratchFile(std::string_view contents = "");  // throws std::system_error

  std::FILE* file() const { return file_.get(); }
  std::string contents() const;  // throws std::system_error if they may be cut short

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

}  // namespace weft::report

// A folder for one test's files.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

namespace weft::cli {

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "weft-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error{"cannot make " + name};
    root_ = name;
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path(const std::string& name = ".") const { return root_ / name; }

  // Returns the file's full path.
  std::string write(const std::string& name, std::string_view contents) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream{root_ / name, std::ios::binary} << contents;
    return path(name);
  }

  std::string read(const std::string& name) const {
    std::ostringstream contents;
    contents << std::ifstream{root_ / name, std::ios::binary}.rdbuf();
    return contents.str();
  }

  std::set<std::string> names() const {
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator{root_}) {
      found.insert(entry.path().filename());
    }
    return found;
  }

 private:
  std::filesystem::path root_;
};

}  // namespace weft::cli

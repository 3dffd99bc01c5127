// The syntax and keys of BookSim 2's config files. What they mean here is in booksim_run.hpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::cli {

inline constexpr std::size_t kMaxConfigMebibytes = 1;

struct BookSimSetting {
  std::string key;
  std::string value;
  std::string origin;  // "FILE:LINE", or whatever else a message should start with
  bool from_file = false;
};

// Every member that reads throws InputError for bad syntax or a key that BookSim lacks.
class BookSimConfig {
 public:
  // An optional file, then key=value arguments that override it.
  static BookSimConfig from_arguments(const std::vector<std::string>& arguments);
  static BookSimConfig parse(std::string_view text, const std::string& path);

  void override_with(std::string_view argument);

  // The last value given, or BookSim's default. The key must be one that Weft reads.
  BookSimSetting get(std::string_view key) const;

  // For each kind of key that Weft does not read: those that were given, and what it does instead.
  std::vector<std::string> notices_of_ignored_keys() const;

  const std::string& path() const { return path_; }  // empty if there is no file

 private:
  void assign(std::string_view statement, const std::string& origin, bool from_file);

  std::string path_;
  std::vector<BookSimSetting> settings_;
};

}  // namespace weft::cli

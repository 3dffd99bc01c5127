// A JSON file read within limits, and its values taken by type. All of it throws InputError.
#pragma once

#include <cstdint>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace weft::cli {

inline constexpr int kMaxJsonDepth = 16;
inline constexpr int kMaxJsonValues = 4'000'000;

nlohmann::json read_json_file(const std::string& path, std::size_t max_mebibytes);

// A value and where it is, for messages such as "old.json: points[2].accepted is missing".
class JsonPlace {
 public:
  JsonPlace(const nlohmann::json& value, std::string file, std::string path = "");

  bool has(const std::string& key) const;
  JsonPlace operator[](const std::string& key) const;
  std::vector<JsonPlace> list(std::size_t least, std::size_t most) const;

  bool is_null() const;
  bool boolean() const;
  std::string text() const;
  double real() const;  // not negative
  std::optional<double> real_or_null() const;
  std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  int count() const { return static_cast<int>(whole(0, std::numeric_limits<int>::max())); }

  [[noreturn]] void refuse(const std::string& problem) const;

 private:
  const nlohmann::json* value_;
  std::string file_;
  std::string path_;
};

}  // namespace weft::cli

#include "input/json_document.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "shared/text.hpp"
#include "weft/topology/types.hpp"

namespace weft::cli {
namespace {

// Checks the limits in a pass of its own, since the parser's callback is quadratic on long lists.
class JsonLimits : public nlohmann::json_sax<nlohmann::json> {
 public:
  JsonLimits(std::string path, std::size_t bytes) : path_{std::move(path)}, bytes_{bytes} {}

  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(number_integer_t /*value*/) override { return value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
  bool string(string_t& /*value*/) override { return value(); }
  bool binary(binary_t& /*value*/) override { return value(); }
  bool key(string_t& /*key*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return nest(1) && value(); }
  bool start_array(std::size_t /*size*/) override { return nest(1) && value(); }
  bool end_object() override { return nest(-1); }
  bool end_array() override { return nest(-1); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    if (position > bytes_ && depth_ > 0) refuse("it is cut short");
    // The library's message starts with its own code, and may end with any amount of the file.
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find(' ') + 1);
    constexpr std::size_t kLongestReason = 200;
    refuse(fmt::format("it is not what --json prints: {}",
                       reason.substr(0, std::min(reason.find("; last read"), kLongestReason))));
  }

 private:
  bool value() {
    if (++values_ > kMaxJsonValues) refuse(fmt::format("it has over {} values", kMaxJsonValues));
    return true;
  }
  bool nest(int step) {
    depth_ += step;
    if (depth_ > kMaxJsonDepth) refuse(fmt::format("it is nested over {} deep", kMaxJsonDepth));
    return true;
  }
  [[noreturn]] void refuse(const std::string& problem) const {
    throw InputError{fmt::format("{}: {}", path_, problem)};
  }

  std::string path_;
  std::size_t bytes_;
  int values_ = 0;
  int depth_ = 0;
};

}  // namespace

nlohmann::json read_json_file(const std::string& path, std::size_t max_mebibytes) {
  const std::string text = read_text_file(path, max_mebibytes);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    throw InputError{path + ": it is empty"};
  }
  JsonLimits limits{path, text.size()};
  nlohmann::json::sax_parse(text, &limits);
  return nlohmann::json::parse(text);
}

JsonPlace::JsonPlace(const nlohmann::json& value, std::string file, std::string path)
    : value_{&value}, file_{std::move(file)}, path_{std::move(path)} {}

bool JsonPlace::has(const std::string& key) const { return value_->contains(key); }

JsonPlace JsonPlace::operator[](const std::string& key) const {
  if (!value_->is_object()) refuse("must be an object");
  const std::string path = path_.empty() ? key : path_ + "." + key;
  if (!has(key)) JsonPlace{*value_, file_, path}.refuse("is missing");
  return {value_->at(key), file_, path};
}

std::vector<JsonPlace> JsonPlace::list(std::size_t least, std::size_t most) const {
  if (!value_->is_array() || value_->size() < least || value_->size() > most) {
    refuse(fmt::format("must be a list of {} to {} items", least, most));
  }
  std::vector<JsonPlace> items;
  for (const nlohmann::json& item : *value_) {
    items.emplace_back(item, file_, fmt::format("{}[{}]", path_, items.size()));
  }
  return items;
}

bool JsonPlace::is_null() const { return value_->is_null(); }

bool JsonPlace::boolean() const {
  if (!value_->is_boolean()) refuse("must be true or false");
  return value_->get<bool>();
}

std::string JsonPlace::text() const {
  if (!value_->is_string()) refuse("must be text");
  return value_->get<std::string>();
}

double JsonPlace::real() const {
  if (!value_->is_number() || value_->get<double>() < 0) refuse("must be a number from 0 up");
  return value_->get<double>();
}

std::optional<double> JsonPlace::real_or_null() const {
  return is_null() ? std::nullopt : std::optional{real()};
}

std::uint64_t JsonPlace::whole(std::uint64_t least, std::uint64_t most) const {
  // Some tools write 64 back as 64.0.
  const double real = value_->is_number_float() ? value_->get<double>() : -1;
  if (value_->is_number_unsigned() || (real >= 0 && real < 0x1p53 && real == std::trunc(real))) {
    const auto number = value_->get<std::uint64_t>();
    if (number >= least && number <= most) return number;
  }
  refuse(fmt::format("must be a whole number from {} to {}", least, most));
}

void JsonPlace::refuse(const std::string& problem) const {
  throw InputError{fmt::format("{}: {} {}", file_, path_.empty() ? "it" : path_, problem)};
}

}  // namespace weft::cli

// Gives a parallel program the flags and the outputs of the `weft` command, so that it need hold
// only its own work. The examples use it, and docs/examples.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "weft/sim/machine.hpp"

namespace weft::example {

// A whole number that the flag --KEY sets, with dashes for underscores.
struct Option {
  std::string key;
  std::string heading;
  std::int64_t preset = 0;
  std::int64_t least = 0;
  std::int64_t most = 0;
};

struct Figure {
  std::string key;  // in JSON
  std::string heading;
  std::variant<bool, std::int64_t, double, std::string> value;
  std::optional<int> decimals{};
};

class Run {
 public:
  virtual std::int64_t option(const std::string& key) const = 0;

  // Replaces any earlier machine. The profile that is reported is of the last machine's last run.
  virtual Machine& new_machine() = 0;

  virtual void report(const std::vector<Figure>& figures) = 0;
  virtual void add_row(const std::vector<Figure>& figures) = 0;

 protected:
  ~Run() = default;
};

struct Example {
  std::string name;
  std::string summary;
  std::string topology;  // the default
  int least_nodes = 2;
  std::vector<Option> options;
  std::string rows_key{};            // in JSON, if it adds rows
  std::function<bool(Run&)> body{};  // returns whether its answer is right
};

// Returns the exit status: 1 for a wrong answer or a failed run, and 2 for bad input.
int run_example(const Example& example, int argc, char** argv);

inline double ratio(Cycles part, Cycles whole) {
  return static_cast<double>(part.value) / static_cast<double>(whole.value);
}

}  // namespace weft::example

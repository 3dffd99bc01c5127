#include "shared/watch_flags.hpp"

#include "shared/text.hpp"

namespace weft::cli {
namespace {

constexpr std::int64_t kLatestWatched = std::int64_t{1} << 53;  // a script's largest exact integer

void choose_window(const std::string& text, RecorderOptions& options) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() != 2) {
    throw InputError{"--window takes FIRST:LAST, such as 500:2500 or 500:, not " + in_quotes(text)};
  }
  const std::string_view first = trim(ends[0]);
  const std::string_view last = trim(ends[1]);
  options.first = {first.empty() ? 0 : parse_whole(first, 0, kLatestWatched, "--window's start")};
  if (last.empty()) return;
  options.last = {parse_whole(last, options.first->value + 1, kLatestWatched, "--window's end")};
}

void choose_followed(const std::string& text, int nodes, RecorderOptions& options) {
  const std::vector<std::string_view> words = split(text, ':');
  if (words.size() == 1) {
    options.follow_number = parse_whole(trim(text), 0, kLatestWatched, "--follow's packet");
    return;
  }
  if (words.size() != 2) {
    throw InputError{"--follow takes a packet's number or SOURCE:DESTINATION, not " +
                     in_quotes(text)};
  }
  const auto node = [&](std::string_view word) {
    return NodeId{static_cast<int>(parse_whole(trim(word), 0, nodes - 1, "--follow's node"))};
  };
  options.follow_pair = {node(words[0]), node(words[1])};
}

}  // namespace

std::vector<Flag> watch_flags() {
  return {
      {"--view", "FILE.html", "Write a page that plays the run, cycle by cycle"},
      {"--window", "FIRST:LAST", "The cycles that --view holds [all that fit; 2000 of a sweep]"},
      {"--wave", "FILE.fst", "Write a waveform, and FILE.gtkw with one packet's path for GTKWave"},
      {"--follow", "PACKET", "For --view or --wave: a packet's number, or SOURCE:DESTINATION"},
  };
}

RecorderOptions chosen_recorder(const Arguments& arguments, const Topology& topology) {
  RecorderOptions options;
  if (const auto window = arguments.value("--window")) {
    if (!arguments.has("--view")) throw InputError{"--window needs --view"};
    choose_window(*window, options);
  }
  if (const auto followed = arguments.value("--follow")) {
    if (!arguments.has("--view") && !arguments.has("--wave")) {
      throw InputError{"--follow needs --view or --wave"};
    }
    choose_followed(*followed, topology.nodes(), options);
  }
  options.follows = arguments.has("--follow") || arguments.has("--wave");
  if (!arguments.has("--view")) options.last = Cycles{0};
  return options;
}

}  // namespace weft::cli

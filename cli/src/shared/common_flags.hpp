// The flags that subcommands share, and what they choose. All of it throws InputError.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/command_line.hpp"
#include "shared/fields.hpp"
#include "shared/network_flags.hpp"
#include "weft/sim/options.hpp"

namespace weft::cli {

// A command's own flags, followed by the shared ones.
std::vector<Flag> with_common_flags(std::vector<Flag> own);
// The same, with the defaults of chosen_network_in_order() and chosen_program_sim_options().
std::vector<Flag> with_program_flags(std::vector<Flag> own);
// Only these of the shared ones.
std::vector<Flag> shared_flags(const std::vector<std::string>& names);

// --view or --wave, if either was given. They allow only a single run.
std::optional<std::string> watching_flag(const Arguments& arguments);

// Runs `action`, and prefixes any InputError's message with where its input came from.
template <typename Action>
auto with_source(const std::string& source, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError{source + ": " + error.what()};
  }
}

std::optional<std::int64_t> whole_flag(const Arguments& arguments, const std::string& flag,
                                       std::int64_t least, std::int64_t most);

std::uint64_t chosen_seed(const Arguments& arguments);

// Sets every option except the waveform and the recorder, which Outputs::watch() adds.
SimOptions chosen_sim_options(const Arguments& arguments);
// One thread by default: under a program few parts are busy, so more would wait for each other.
SimOptions chosen_program_sim_options(const Arguments& arguments);

// Says which of the given flags the kind of switch has no use for.
void notice_meaningless_flags(const Arguments& arguments, const Topology& topology);

}  // namespace weft::cli

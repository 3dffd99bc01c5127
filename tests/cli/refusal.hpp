#pragma once

#include <string>

#include "weft/topology/types.hpp"

namespace weft::cli {

// The message with which `action` refuses its input.
template <typename Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace weft::cli

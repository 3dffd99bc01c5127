// Reaches inside an element that was verilated with all its signals writable.
#pragma once

#include <string>

#include "weft/sim/network.hpp"

class VerilatedContext;

namespace weft {

std::string model_name(ElementId element, Copy copy);

// `model` is the instance's name. Throws InputError if it has no such bit.
void flip_state(const VerilatedContext& context, const std::string& model, const StateBit& bit);

}  // namespace weft

#include "element_state.hpp"

#include <OpenElementModel.h>
#include <fmt/core.h>
#include <verilated_syms.h>

#include <algorithm>

#include "model_builder.hpp"

namespace weft {
namespace {

std::string path_in(const std::string& model) { return model + ".weft_sim_element.element."; }

int words_of(const VerilatedVar& signal) { return signal.udims() == 0 ? 1 : signal.elements(1); }
int bits_of(const VerilatedVar& signal) { return signal.elements(0); }

// A wire does not keep a flip: the next evaluation computes it again.
bool keeps_a_flip(OpenElementModel& model, const VerilatedVar& signal) {
  auto& byte = *static_cast<std::uint8_t*>(signal.datap());
  const std::uint8_t flipped = byte ^= 1U;
  model.eval();
  const bool kept = byte == flipped;
  if (kept) byte ^= 1U;
  model.eval();
  return kept;
}

}  // namespace

void flip_state(const VerilatedContext& context, const std::string& model, const StateBit& bit) {
  const std::string path = path_in(model) + bit.signal;
  const std::size_t dot = path.rfind('.');
  const VerilatedScope* scope = context.scopeFind(path.substr(0, dot).c_str());
  const VerilatedVar* signal = scope ? scope->varFind(path.substr(dot + 1).c_str()) : nullptr;
  if (!signal || signal->isParam()) {
    throw InputError{fmt::format("an element has no signal {}", bit.signal)};
  }

  const int words = words_of(*signal);
  const int bits = bits_of(*signal);
  if (bit.word < 0 || bit.word >= words || bit.bit < 0 || bit.bit >= bits) {
    throw InputError{fmt::format("{} has {} words of {} bits", bit.signal, words, bits)};
  }
  auto* word = static_cast<std::uint8_t*>(signal->datap()) + bit.word * signal->entSize();
  word[bit.bit / 8] ^= 1U << bit.bit % 8;
}

std::vector<StateSignal> element_state() {
  VerilatedContext context;
  context.threads(1);
  context.commandArgs(0, static_cast<const char**>(nullptr));
  const auto model = ModelBuilder{context, nullptr}.build<OpenElementModel>("element");
  const std::string prefix = path_in("element");

  std::vector<StateSignal> state;
  for (const auto& [scope_name, scope] : *context.scopeNameMap()) {
    if (!scope->varsp()) continue;
    for (const auto& [name, signal] : *scope->varsp()) {
      const std::string path = fmt::format("{}.{}", scope_name, name);
      // Other names that keep a flip are constants, and the temporaries of clocked blocks.
      const bool named_as_state = path.ends_with("_q") || path.ends_with("_o");
      if (!path.starts_with(prefix) || !named_as_state || !keeps_a_flip(*model, signal)) continue;
      state.push_back({path.substr(prefix.size()), words_of(signal), bits_of(signal)});
    }
  }
  std::ranges::sort(state, {}, &StateSignal::name);
  return state;
}

}  // namespace weft

#include "parts/element/element_state.hpp"

#include <OpenElementModel.h>
#include <fmt/core.h>
#include <verilated_syms.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "engine/model_builder.hpp"
#include "fabric/switch_kind.hpp"
#include "renamed_state.hpp"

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

std::string model_name(ElementId element, Copy copy) {
  return copy == Copy::kMaster ? element_kind().instance_name(element)
                               : fmt::format("shadow{}", element.value);
}

void refuse_former_state_name(const std::string& signal) {
  constexpr std::pair<const char*, const char*> kRenamed[] = {
      {"queue.pool.", "queue.free_list."},
      {"queue.turn_after_next_q", "queue.slot_after_next_q"},
      {"queue.next_turn_q", "queue.next_slot_q"},
      {"queue.turn_q", "queue.slot_q"},
      {"queue.last_turn_q", "queue.last_slot_q"},
      {"queue.turn_mask_q", "queue.slot_mask_q"},
      {"].item_q", "].flit_q"},
      {"scheduler.later_q", "scheduler.priority_masks_q"},
      {"scheduler.after_offset_q", "scheduler.next_mask_q"},
      {"router.later_inputs_q", "router.priority_mask_q"},
      {"router.luck_q", "router.random_q"},
      {"rx.answering_q", "rx.resync_ack_q"}};
  std::string now = signal;
  for (const auto& [former, present] : kRenamed) boost::replace_first(now, former, present);
  if (now == signal || std::ranges::count(element_state(), now, &StateSignal::name) == 0) return;
  throw InputError{fmt::format("an element's '{}' has been renamed: use {}", signal, now)};
}

void flip_state(const VerilatedContext& context, const std::string& model, const StateBit& bit) {
  const std::string path = path_in(model) + bit.signal;
  const std::size_t dot = path.rfind('.');
  const VerilatedScope* scope = context.scopeFind(path.substr(0, dot).c_str());
  const VerilatedVar* signal = scope ? scope->varFind(path.substr(dot + 1).c_str()) : nullptr;
  if (!signal || signal->isParam()) {
    refuse_former_state_name(bit.signal);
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

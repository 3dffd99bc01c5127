#include "weft/tb/fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>

#include "fabric/switch_kind.hpp"
#include "renamed_state.hpp"

namespace weft {
namespace {

// By FaultType.
constexpr std::array<std::string_view, 9> kForms{"flip:LINK:WIRE",
                                                 "burst:LINK:CYCLES",
                                                 "stuck-0:LINK:WIRE",
                                                 "stuck-1:LINK:WIRE",
                                                 "state:ELEMENT:COPY:SIGNAL:WORD:BIT",
                                                 "dead-link:LINK",
                                                 "dead-element:ELEMENT",
                                                 "dead-node:NODE",
                                                 "node-reset:NODE"};
constexpr std::array<std::string_view, kLinkWires> kWireNames{
    "data0", "data1", "data2",   "data3",  "data4",   "data5",
    "data6", "data7", "control", "credit", "credit_n"};
constexpr std::array<std::string_view, 2> kCopyNames{"master", "shadow"};

std::string_view name_in(std::string_view form) { return form.substr(0, form.find(':')); }

template <std::size_t kCount>
int choice(const std::string& word, const std::array<std::string_view, kCount>& choices) {
  const auto found = std::ranges::find(choices, boost::to_lower_copy(word), name_in);
  if (found != choices.end()) return found - choices.begin();
  throw InputError{fmt::format("'{}' is not one of {}", word, fmt::join(choices, ", "))};
}

int whole(const std::string& word) {
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc{} && end == word.data() + word.size()) return value;
  throw InputError{fmt::format("'{}' is not a whole number", word)};
}

bool names_a_wire(FaultType type) {
  return type == FaultType::kFlip || type == FaultType::kStuckLow || type == FaultType::kStuckHigh;
}

void check_state_bit(const StateBit& bit) {
  const std::vector<StateSignal> state = element_state();
  const auto signal = std::ranges::find(state, bit.signal, &StateSignal::name);
  if (signal == state.end()) {
    refuse_former_state_name(bit.signal);
    throw InputError{fmt::format("an element has no register or memory '{}'; the first is {}",
                                 bit.signal, state.front().name)};
  }
  if (bit.word < 0 || bit.word >= signal->words || bit.bit < 0 || bit.bit >= signal->bits) {
    throw InputError{
        fmt::format("{} has {} words of {} bits", bit.signal, signal->words, signal->bits)};
  }
}

}  // namespace

Component Fault::component() const {
  if (type == FaultType::kStateFlip || type == FaultType::kDeadElement) return ElementId{target};
  if (type == FaultType::kDeadNode || type == FaultType::kNodeReset) return NodeId{target};
  return LinkId{target};
}

bool Fault::permanent() const {
  return type != FaultType::kFlip && type != FaultType::kBurst && type != FaultType::kStateFlip &&
         type != FaultType::kNodeReset;
}

std::string to_string(const Fault& fault) {
  std::string text =
      fmt::format("{}:{}", name_in(kForms.at(static_cast<int>(fault.type))), fault.target);
  if (names_a_wire(fault.type))
    text += fmt::format(":{}", kWireNames.at(static_cast<int>(fault.wire)));
  if (fault.type == FaultType::kBurst) text += fmt::format(":{}", fault.burst.value);
  if (fault.type == FaultType::kStateFlip) {
    text += fmt::format(":{}:{}:{}:{}", kCopyNames.at(static_cast<int>(fault.bit.copy)),
                        fault.bit.signal, fault.bit.word, fault.bit.bit);
  }
  return text;
}

Fault parse_fault(std::string_view text, const Topology& topology) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if (letter == ':')
      words.emplace_back();
    else if (letter != ' ')
      words.back() += letter;
  }
  const int type = choice(words[0], kForms);
  if (std::ssize(words) != 1 + std::ranges::count(kForms[type], ':')) {
    throw InputError{fmt::format("that fault is written {}", kForms[type])};
  }

  Fault fault{static_cast<FaultType>(type), whole(words[1])};
  if (names_a_wire(fault.type)) fault.wire = static_cast<Wire>(choice(words[2], kWireNames));
  if (fault.type == FaultType::kBurst) fault.burst = {whole(words[2])};
  if (fault.type == FaultType::kStateFlip) {
    fault.bit = {static_cast<Copy>(choice(words[2], kCopyNames)), words[3], whole(words[4]),
                 whole(words[5])};
  }
  check_fault(fault, topology);
  return fault;
}

void check_fault(const Fault& fault, const Topology& topology) {
  require_faults(topology);
  links_of(topology, fault.component());
  if (fault.burst < Cycles{1} || fault.burst > kLongestBurst) {
    throw InputError{fmt::format("a burst lasts from 1 to {} cycles", kLongestBurst.value)};
  }
  if (!switch_kind(topology).has_shadow() && std::holds_alternative<ElementId>(fault.component())) {
    throw InputError{
        fmt::format("a {} is one switch with no shadow, so element faults do not apply",
                    switch_kind(topology).name)};
  }
  if (fault.type == FaultType::kStateFlip) check_state_bit(fault.bit);
}

}  // namespace weft

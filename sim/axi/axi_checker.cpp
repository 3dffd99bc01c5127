#include "axi/axi_checker.hpp"

#include <utility>

namespace weft {
namespace {

template <typename Payload>
bool unstable(const AxiChannel<Payload>& last, const AxiChannel<Payload>& now) {
  return last.valid && !last.ready && !(now.valid && now.payload == last.payload);
}

}  // namespace

const char* AxiChecker::check_active(const AxiWires& wires, bool reset) {
  const bool was_reset = std::exchange(was_reset_, reset);
  const char* broken = was_reset && wires.any_valid() ? "VALID is high in reset" : nullptr;
  if (reset) {
    last_ = {};
    read_beats_left_.clear();
    write_beats_left_.clear();
    early_lasts_.clear();
    responses_owed_ = 0;
    return broken;
  }
  for (const char* rule : {check_holding(wires), check_reads(wires), check_writes(wires)}) {
    if (!broken) broken = rule;
  }
  last_ = wires;
  return broken;
}

const char* AxiChecker::check_holding(const AxiWires& wires) const {
  if (unstable(last_.aw, wires.aw)) return "AW changed while it was stalled";
  if (unstable(last_.w, wires.w)) return "W changed while it was stalled";
  if (unstable(last_.b, wires.b)) return "B changed while it was stalled";
  if (unstable(last_.ar, wires.ar)) return "AR changed while it was stalled";
  if (unstable(last_.r, wires.r)) return "R changed while it was stalled";
  return nullptr;
}

const char* AxiChecker::check_burst(const AxiAddress& burst) const {
  if (burst.size != AxiAddress::kWholeWords || burst.burst != AxiAddress::kIncrementing) {
    return "a burst is not an INCR of whole words";
  }
  const std::uint32_t first = burst.address % promises_.boundary / kWordBytes;
  if (first + burst.length >= promises_.boundary / kWordBytes) return "a burst crosses a boundary";
  return nullptr;
}

const char* AxiChecker::check_reads(const AxiWires& wires) {
  if (wires.r.valid) {
    if (read_beats_left_.empty()) return "R came before its address";
    if (wires.r.payload.response == AxiResponse::kExclusiveOkay) return "R is EXOKAY";
    if (wires.r.payload.last != (read_beats_left_.front() == 1)) return "RLAST is misplaced";
    if (wires.r.ready && --read_beats_left_.front() == 0) read_beats_left_.pop_front();
  }
  if (!wires.ar.fires()) return nullptr;
  read_beats_left_.push_back(wires.ar.payload.length + 1);
  if (promises_.one_at_a_time && read_beats_left_.size() > 1) return "two reads are open";
  return check_burst(wires.ar.payload);
}

const char* AxiChecker::check_writes(const AxiWires& wires) {
  if (wires.b.valid) {
    if (responses_owed_ == 0) return "B came before its address and last beat";
    if (wires.b.payload == AxiResponse::kExclusiveOkay) return "B is EXOKAY";
    responses_owed_ -= wires.b.ready ? 1 : 0;
  }
  const char* broken = nullptr;
  if (wires.aw.fires()) {
    const bool second = responses_owed_ > 0 || !write_beats_left_.empty();
    broken = promises_.one_at_a_time && second ? "two writes are open"  //
                                               : check_burst(wires.aw.payload);
    write_beats_left_.push_back(wires.aw.payload.length + 1);
  }
  if (wires.w.fires()) early_lasts_.push_back(wires.w.payload.last);
  for (; !early_lasts_.empty() && !write_beats_left_.empty(); early_lasts_.pop_front()) {
    const bool ends = --write_beats_left_.front() == 0;
    if (early_lasts_.front() != ends) broken = "WLAST is misplaced";
    if (!ends) continue;
    write_beats_left_.pop_front();
    ++responses_owed_;
  }
  return broken;
}

}  // namespace weft

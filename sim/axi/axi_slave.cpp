#include "axi/axi_slave.hpp"

#include <algorithm>
#include <bit>

namespace weft {
namespace {

constexpr Cycles kOneCycle{1};

std::span<std::byte> lanes_of(std::uint32_t& word) {
  static_assert(std::endian::native == std::endian::little);
  return std::as_writable_bytes(std::span{&word, 1});
}

}  // namespace

void AxiSlave::sample(AxiWires& wires, Cycles now) {
  const auto opened = [](const AxiAddress& burst, Cycles due) {
    return Burst{burst.address & ~(kWordBytes - 1), burst.length + 1, due};
  };
  if (wires.r.fires()) {
    wires.r.valid = false;
    wires.r.payload.data = ~wires.r.payload.data;  // a master must not count on stale data
    reads_.front().address += kWordBytes;
    if (--reads_.front().beats_left == 0) reads_.pop_front();
  }
  if (wires.b.fires()) {
    wires.b.valid = false;
    writes_.pop_front();
  }
  if (wires.ar.fires()) reads_.push_back(opened(wires.ar.payload, now + timing_.read_latency));
  if (wires.aw.fires()) writes_.push_back(opened(wires.aw.payload, {}));
  if (wires.w.fires()) beats_.push_back(wires.w.payload);
  if (!beats_.empty()) match_beats(now);
}

void AxiSlave::match_beats(Cycles now) {
  for (Burst& burst : writes_) {
    for (; burst.beats_left > 0 && !beats_.empty(); --burst.beats_left, beats_.pop_front()) {
      if (timing_.late_writes) {
        burst.held.push_back(beats_.front());
      } else {
        store(burst, beats_.front(), now);
      }
      burst.due = std::max(now, storing_until_) + timing_.write_latency;
    }
  }
}

void AxiSlave::store(Burst& burst, const AxiWriteBeat& beat, Cycles now) {
  std::uint32_t word = beat.data;
  // Each run of strobed lanes is one access.
  for (unsigned strobe = beat.strobe; strobe != 0;) {
    const int first = std::countr_zero(strobe);
    const int count = std::countr_one(strobe >> first);
    strobe &= ~0U << (first + count);
    const auto reply = memory_.write(burst.address + first, lanes_of(word).subspan(first, count));
    burst.response = std::max(burst.response, reply.response);
    storing_until_ = std::max(storing_until_, now) + reply.delay;
    if (reply.response == AxiResponse::kOkay) last_write_ = now + kOneCycle;
  }
  burst.address += kWordBytes;
}

void AxiSlave::drive(AxiWires& wires, Cycles now) {
  // READY keeps its level between transfers, so that both orders of READY and VALID occur.
  if (wires.ar.valid) wires.ar.ready = !stalls_.ar.now();
  if (wires.aw.valid) wires.aw.ready = !stalls_.aw.now();
  if (wires.w.valid) wires.w.ready = now >= storing_until_ && !stalls_.w.now();
  if (!wires.r.valid && !reads_.empty()) offer_beat(wires.r, now);
  if (!wires.b.valid && !writes_.empty()) offer_response(wires.b, now);
}

void AxiSlave::offer_beat(AxiChannel<AxiReadBeat>& r, Cycles now) {
  const Cycles next = now + kOneCycle;
  Burst& burst = reads_.front();
  if (!fetched_) {
    if (next < burst.due || stalls_.r.now()) return;
    AxiReadBeat& beat = fetched_.emplace();
    const auto reply = memory_.read(burst.address, lanes_of(beat.data));
    beat.response = reply.response;
    beat.last = burst.beats_left == 1;
    burst.due = next + reply.delay;
  }
  if (next < burst.due) return;
  r.valid = true;
  r.payload = *fetched_;
  fetched_.reset();
}

void AxiSlave::offer_response(AxiChannel<AxiResponse>& b, Cycles now) {
  Burst& burst = writes_.front();
  if (burst.beats_left > 0 || now + kOneCycle < burst.due || stalls_.b.now()) return;
  for (const AxiWriteBeat& beat : burst.held) store(burst, beat, now);
  burst.held.clear();
  if (now < storing_until_) return;
  b.valid = true;
  b.payload = burst.response;
}

void AxiSlave::reset(AxiWires& wires) {
  reads_.clear();
  writes_.clear();
  beats_.clear();
  fetched_.reset();
  wires.r.valid = wires.b.valid = false;
}

}  // namespace weft

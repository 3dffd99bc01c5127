#include "axi/lite_master.hpp"

namespace weft {
namespace {

template <typename Payload>
void offer(AxiChannel<Payload>& channel, std::optional<Payload>& unsent, Stalls& stalls) {
  if (!unsent || stalls.now()) return;
  channel.valid = true;
  channel.payload = *unsent;
  unsent.reset();
}

// The payload is scrambled once it has been taken, to catch a slave that goes on reading it.
void withdraw(AxiChannel<AxiAddress>& channel) {
  channel.valid = false;
  channel.payload.address = ~channel.payload.address;
  channel.payload.protection ^= 1U;
}

}  // namespace

void LiteMaster::start(const RegisterAccess& access) {
  const AxiAddress address{.address = access.offset, .protection = access.privileged};
  if (access.write) {
    unsent_aw_ = address;
    unsent_w_ = AxiWriteBeat{*access.write, access.strobe};
  } else {
    unsent_ar_ = address;
  }
  busy_ = true;
}

void LiteMaster::sample(AxiWires& wires) {
  if (wires.ar.fires()) withdraw(wires.ar);
  if (wires.aw.fires()) withdraw(wires.aw);
  if (wires.w.fires()) {
    wires.w.valid = false;
    wires.w.payload.data = ~wires.w.payload.data;
  }
  if (wires.r.fires()) finish(wires.r.payload.response, wires.r.payload.data);
  if (wires.b.fires()) finish(wires.b.payload, 0);
}

void LiteMaster::finish(AxiResponse response, std::uint32_t value) {
  using Kind = RegisterReply::Kind;
  reply_ = {response == AxiResponse::kOkay ? Kind::kDone : Kind::kRefused, value};
  busy_ = false;
}

void LiteMaster::drive(AxiWires& wires) {
  offer(wires.ar, unsent_ar_, stalls_.ar);
  offer(wires.aw, unsent_aw_, stalls_.aw);
  offer(wires.w, unsent_w_, stalls_.w);
  if (wires.r.valid) wires.r.ready = !stalls_.r.now();
  if (wires.b.valid) wires.b.ready = !stalls_.b.now();
}

void LiteMaster::reset(AxiWires& wires) {
  if (busy_) reply_ = {RegisterReply::Kind::kCutByReset};
  busy_ = false;
  unsent_ar_.reset();
  unsent_aw_.reset();
  unsent_w_.reset();
  wires.ar.valid = wires.aw.valid = wires.w.valid = false;
}

}  // namespace weft

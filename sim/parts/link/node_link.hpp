// Joins the wires to a model that has one link each way, with weft_link's port names.
#pragma once

#include "engine/part.hpp"

namespace weft {

inline bool link_rests(const Wires& now, PortSlots slots) {
  return now.forward[slots.rx] == kIdleSymbol && now.credit[slots.tx] == kCreditNone;
}

template <typename Model>
void apply_link(const Wires& now, PortSlots slots, Model& model) {
  const unsigned forward = now.forward[slots.rx];
  const unsigned credit = now.credit[slots.tx];
  model.rx_control_i = forward >> 8U;
  model.rx_data_i = forward & 0xffU;
  model.tx_credit_i = credit >> 8U;
  model.tx_credit_n_i = credit & 1U;
}

template <typename Model>
void drive_link(const Model& model, PortSlots slots, Wires& next) {
  next.forward[slots.tx] = model.tx_control_o << 8U | model.tx_data_o;
  next.credit[slots.rx] = model.rx_credit_o << 8U | model.rx_credit_n_o;
}

}  // namespace weft

// Connects a verilated element, or shadowed pair, to the wires.
#pragma once

#include <array>
#include <memory>
#include <utility>

#include "part.hpp"
#include "weft/sim/pins.hpp"
#include "weft/topology/topology.hpp"

namespace weft {

using ElementSlots = std::array<PortSlots, kElementPorts>;

template <typename Model>
class ElementPart final : public Part {
 public:
  ElementPart(std::unique_ptr<Model> model, const ElementSlots& slots, ElementPins& pins,
              SkipRule rule)
      : model_{std::move(model)}, slots_{slots}, pins_{pins}, rule_{rule} {
    for (int port = 0; port < kElementPorts; ++port) {
      if (slots[port].tx != kUncabled) resting_credit_ |= unsigned{kCreditNone} << 2 * port;
    }
    if constexpr (!kShadowed) model_->mismatch_i = 0;
  }

  bool tick(const Wires& now, Wires& next) override {
    std::uint64_t data = 0;
    unsigned control = 0;
    unsigned credit = 0;
#pragma GCC unroll 8
    for (int port = 0; port < kElementPorts; ++port) {
      const std::uint64_t forward = now.forward[slots_[port].rx];
      data |= (forward & 0xffU) << 8 * port;
      control |= (forward >> 8U) << port;
      credit |= unsigned{now.credit[slots_[port].tx]} << 2 * port;
    }
    const bool resting = data == 0 && control == 0xff && credit == resting_credit_ &&
                         !pins_.reset && !pins_.service_in;
    if (rule_.skip(resting && idle_)) return false;

    Model& model = *model_;
    model.rst_i = pins_.reset;
    model.service_i = pins_.service_in;
    model.rx_data_i = data;
    model.rx_control_i = control;
    model.tx_credit_i = credit;
    apply_inputs(model);
    rising_edge(model);

    idle_ = model.idle_o;
    pins_.service_out = model.service_o;
    if constexpr (kShadowed) pins_.mismatch = model.mismatch_o;
    drive(next, model.tx_data_o, model.tx_control_o, model.rx_credit_o);
    return true;
  }

 private:
  static constexpr bool kShadowed = requires(Model model) { model.mismatch_o; };

  void drive(Wires& next, std::uint64_t data, unsigned control, unsigned credit) const {
    std::uint16_t* const forward = next.forward.data();
    std::uint8_t* const credits = next.credit.data();
#pragma GCC unroll 8
    for (int port = 0; port < kElementPorts; ++port) {
      const auto [rx, tx] = slots_[port];
      if (tx != kUncabled) forward[tx] = (control >> port & 1U) << 8U | (data >> 8 * port & 0xffU);
      if (rx != kUncabled) credits[rx] = credit >> 2 * port & 3U;
    }
  }

  std::unique_ptr<Model> model_;
  ElementSlots slots_;
  ElementPins& pins_;
  SkipRule rule_;
  unsigned resting_credit_ = 0;
  bool idle_ = false;
};

}  // namespace weft

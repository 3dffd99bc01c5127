// Connects a verilated element to the wires. With a shadow and its check, they are wired as in
// weft_omega_pair: two instances of one model share their machine code, which a verilated pair
// would hold twice.
#pragma once

#include <ShadowCheckModel.h>

#include <array>
#include <memory>
#include <utility>

#include "part.hpp"
#include "weft/sim/pins.hpp"
#include "weft/topology/topology.hpp"

namespace weft {

using ElementSlots = std::array<PortSlots, kElementPorts>;

template <typename Model>
struct ElementModels {
  std::unique_ptr<Model> master;
  std::unique_ptr<Model> shadow{};  // this and the check are both there, or neither is
  std::unique_ptr<ShadowCheckModel> check{};
};

template <typename Model>
class ElementPart final : public Part {
 public:
  ElementPart(ElementModels<Model> models, const ElementSlots& slots, ElementPins& pins,
              SkipRule rule)
      : models_{std::move(models)}, slots_{slots}, pins_{pins}, rule_{rule} {
    for (int port = 0; port < kElementPorts; ++port) {
      if (slots[port].tx != kUncabled) resting_credit_ |= unsigned{kCreditNone} << port;
    }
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
      credit |= unsigned{now.credit[slots_[port].tx]} << port;
    }
    const bool resting = data == 0 && control == 0xff && credit == resting_credit_ &&
                         !pins_.reset && !pins_.service_in;
    if (rule_.skip(resting && idle_)) return false;

    const auto clock_element = [&](Model& element, bool reset, bool mismatch) {
      element.rst_i = reset;
      element.mismatch_i = mismatch;
      element.service_i = pins_.service_in;
      element.rx_data_i = data;
      element.rx_control_i = control;
      element.tx_credit_i = credit >> 8U;
      element.tx_credit_n_i = credit & 0xffU;
      clock_model(element);
      return element.idle_o != 0;
    };

    Model& master = *models_.master;
    if (ShadowCheckModel* check = models_.check.get()) {
      const bool reset = check->rst_o;
      const bool mismatch = check->mismatch_o;
      clock_check(*check, master, *models_.shadow);
      const bool master_idle = clock_element(master, reset, mismatch);
      idle_ = clock_element(*models_.shadow, reset, mismatch) && master_idle && check->idle_o;
      pins_.mismatch = check->mismatch_o;
    } else {
      idle_ = clock_element(master, pins_.reset, false);
    }
    pins_.service_out = master.service_o;
    drive(next, master.tx_data_o, master.tx_control_o, master.rx_credit_o << 8U | master.rx_credit_n_o);
    return true;
  }

 private:
  void clock_check(ShadowCheckModel& check, const Model& master, const Model& shadow) const {
    check.rst_i = pins_.reset;
    check.master_control_i = master.tx_control_o;
    check.master_data_i = master.tx_data_o;
    check.master_credit_i = master.rx_credit_o;
    check.master_credit_n_i = master.rx_credit_n_o;
    check.master_service_i = master.service_o;
    check.master_restart_i = master.restart_o;
    check.shadow_control_i = shadow.tx_control_o;
    check.shadow_data_i = shadow.tx_data_o;
    check.shadow_credit_i = shadow.rx_credit_o;
    check.shadow_credit_n_i = shadow.rx_credit_n_o;
    check.shadow_service_i = shadow.service_o;
    check.shadow_restart_i = shadow.restart_o;
    clock_model(check);
  }

  void drive(Wires& next, std::uint64_t data, unsigned control, unsigned credit) const {
    std::uint16_t* const forward = next.forward.data();
    std::uint16_t* const credits = next.credit.data();
#pragma GCC unroll 8
    for (int port = 0; port < kElementPorts; ++port) {
      const auto [rx, tx] = slots_[port];
      if (tx != kUncabled) forward[tx] = (control >> port & 1U) << 8U | (data >> 8 * port & 0xffU);
      if (rx != kUncabled) credits[rx] = credit >> port & kCreditBoth;
    }
  }

  ElementModels<Model> models_;
  ElementSlots slots_;
  ElementPins& pins_;
  SkipRule rule_;
  unsigned resting_credit_ = 0;
  bool idle_ = false;
};

}  // namespace weft

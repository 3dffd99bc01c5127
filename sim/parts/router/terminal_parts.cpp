#include "parts/router/terminal_parts.hpp"

#include <fmt/core.h>

#include "parts/link/node_link.hpp"
#include "parts/router/flit_model.hpp"

namespace weft {
namespace {

constexpr int kRouterSide = 0;  // the wrappers' ports
constexpr int kNodeSide = 1;

class TerminalPart final : public Part {
 public:
  TerminalPart(const NodeSocket& socket, const Routes& routes, TerminalPins& pins)
      : model_{"terminal", fmt::format("node{}", socket.id.value), routes.topology(),
               socket.models},
        slots_{socket.slots},
        reset_{socket.pins.reset},
        pins_{pins},
        rule_{socket.rule} {
    model_->settings[0] = routes.tables()->ordered() ? 1U : 0xffffU;
    socket.pins.link_up = true;  // a router's link is never down
  }

  bool tick(const Wires& now, Wires& next) override {
    if (rule_.skip(apply(now) && *model_->idle != 0)) return false;
    model_->clock();
    model_.drive_link(kRouterSide, next, slots_);
    model_.get(kNodeSide, pins_.receive);
    pins_.send_ready = model_->credits_out[kNodeSide] != 0;
    return true;
  }

  bool still() const override { return rule_.still(); }

  void present(const Wires& now) override {
    apply(now);
    model_->settle();
  }

 private:
  // Returns whether the inputs rest.
  bool apply(const Wires& now) {
    *model_->reset = reset_;
    model_.put(kNodeSide, pins_.send);
    model_->credits_in[kNodeSide] = pins_.receive_ready;
    return model_.apply_link(kRouterSide, now, slots_) && !reset_ && !pins_.send.valid;
  }

  FlitModel model_;
  PortSlots slots_;
  const bool& reset_;
  TerminalPins& pins_;
  SkipRule rule_;
};

class GearboxPart final : public Part {
 public:
  GearboxPart(const NodeSocket& socket, const Topology& topology, PortSlots node_slots,
              const bool& reset)
      : model_{"gearbox", fmt::format("gearbox{}", socket.id.value), topology, socket.models},
        flit_slots_{socket.slots},
        byte_slots_{node_slots.tx, node_slots.rx},
        reset_{reset},
        now_{socket.now},
        rule_{socket.rule} {
    model_->settings[1] = socket.id.value << 16U | (topology.nodes() - 1);
  }

  bool tick(const Wires& now, Wires& next) override {
    if (rule_.skip(apply(now) && *model_->idle != 0)) return false;
    model_->clock();
    model_.drive_link(kRouterSide, next, flit_slots_);
    next.forward[byte_slots_.tx] = *model_->status & 0xffffU;
    next.credit[byte_slots_.rx] = *model_->status >> 16U;
    return true;
  }

  bool still() const override { return rule_.still(); }

  void present(const Wires& now) override {
    apply(now);
    model_->settle();
  }

 private:
  // Returns whether the inputs rest.
  bool apply(const Wires& now) {
    *model_->reset = reset_;
    model_->settings[0] = now.credit[byte_slots_.tx] << 16U | now.forward[byte_slots_.rx];
    model_->settings[2] = static_cast<std::uint32_t>(now_.value);
    return model_.apply_link(kRouterSide, now, flit_slots_) && !reset_ &&
           link_rests(now, byte_slots_);
  }

  FlitModel model_;
  PortSlots flit_slots_;
  PortSlots byte_slots_;
  const bool& reset_;
  const Cycles& now_;
  SkipRule rule_;
};

}  // namespace

std::unique_ptr<Part> make_terminal(const NodeSocket& socket, const Routes& routes,
                                    TerminalPins& pins) {
  return std::make_unique<TerminalPart>(socket, routes, pins);
}

std::unique_ptr<Part> make_gearbox(const NodeSocket& socket, const Routes& routes,
                                   PortSlots node_slots, const bool& reset) {
  if (!routes.tables()->ordered()) {
    throw InputError{"adapters on routers need ordered routes: set RouterRouting::ordered"};
  }
  return std::make_unique<GearboxPart>(socket, routes.topology(), node_slots, reset);
}

}  // namespace weft
